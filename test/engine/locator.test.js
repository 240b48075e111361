import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const open = (html) =>
  browser.open(`<script>log = []; onclick = (e) => log.push(e.composedPath()[0].id)</script>${html}`);
const log = () => browser.truth('log');

const PAGE = `<section id=north><h2>North</h2><button id=a>Book</button><button id=b>Book later</button></section>
  <section id=south><h2>South</h2><button id=c>Book</button><button id=d data-kind="x>>y">Next >> page</button></section>
  <label>Skipper: <input id=e></label><input id=f aria-label="Mate"><button id=g>Ada's "boat"</button>
  <button hidden>Refuel</button><button id=h>Refuel</button><p id=i>Sold <b>o</b>ut until the end of the season</p>
  <table><tr><td>Tern<td><button id=j>Edit</button><tr><td>Skua<td><button id=k>Edit</button></table>
  <div id=host><template shadowrootmode=open><button id=l class=inner>Inside</button></template></div>`;

describe('a target', () => {
  test.each([
    ['CSS', { '#b': 'b', 'css=#south button:first-of-type': 'c', '[data-kind="x>>y"]': 'd', '.inner': 'l' }],
    ['XPath', { '//button[.="Book later"]': 'b', '(//button)[3]': 'c', 'xpath=//label/input': 'e' }],
    ['text', { 'text=later': 'b', 'text="Next >> page"': 'd', "text=Ada's": 'g', 'text=refuel': 'h' }],
    ['text that markup splits', { 'text=Sold out': 'i' }],
    ['a label', { 'label=Skipper': 'e', 'label="Mate"': 'f' }],
    ['a role', { 'role=button[name="Book later"]': 'b', 'role=button[name="Ada\'s \\"boat\\""]': 'g' }],
    ['a chain', { '#north >> text=Book': 'a', '#south >> //button[1]': 'c', 'body >> #host >> role=button': 'l' }],
    ['a row and its control', { 'role=row[name="Skua"] >> text=Edit': 'k' }],
  ])('can be %s', async (_, targets) => {
    await open(PAGE);
    for (const target of Object.keys(targets)) expect.soft((await browser.run('click', target)).exit, target).toBe(0);
    expect(await log()).toEqual(Object.values(targets));
  });

  test('can be a ref, alone or as a scope', async () => {
    const page = await open(
      '<fieldset><legend>Fuel</legend><button id=a>Add</button></fieldset><button id=b>Add</button>',
    );
    await browser.run('click', page.ref('button "Add"', 1));
    await browser.run('click', `${page.ref('"Fuel"')} >> text=Add`);
    expect(await log()).toEqual(['b', 'a']);
  });

  test('is waited for', async () => {
    await open('<p>Loading</p>');
    const click = browser.run('click', 'text=Ready');
    await browser.truth(`setTimeout(() => (document.body.innerHTML = '<button id=a>Ready</button>'), 400)`);
    expect((await click).exit).toBe(0);
    expect(await log()).toEqual(['a']);
  });

  test('that is malformed is wrong usage', async () => {
    await open(PAGE);
    for (const target of ['#a >>', 'text=', '@twelve', 'button[id="a"', '//button[', 'role=button[x=1]', '#a >> @e1'])
      expect.soft((await browser.run('click', target)).exit, target).toBe(2);
    expect(await log()).toEqual([]);
  });
});

describe('several matches', () => {
  test.each([
    ['text=Edit', 'Skua', 'k'],
    ['role=button[name="Book"]', 'South', 'c'],
  ])('of %s are refused, and listed with refs and what tells them apart', async (target, record, id) => {
    await open(PAGE);
    const reply = await browser.run('click', target);
    expect(reply).toMatchObject({ verdict: 'blocked', exit: 1 });
    expect(reply.text).toContain('2 elements');
    await browser.run('click', reply.ref(record));
    expect(await log()).toEqual([id]);
  });

  test('are counted when there are too many to list', async () => {
    await open('<button>Pick</button>'.repeat(300));
    const { text } = await browser.run('click', 'button');
    expect(text).toContain('300 elements');
    expect(text.split('\n').length).toBeLessThan(15);
  });
});

describe('a miss', () => {
  test.each([
    ['role=button[name="Refeul"]', 'button "Refuel"'],
    ['label=Skiper', 'textbox "Skipper'],
    ['role=link[name="Book later"]', 'button "Book later"'],
  ])('of %s suggests %s, and does not choose it', async (target, suggestion) => {
    await open(PAGE);
    const reply = await browser.run('click', target, '--timeout', '2s');
    expect(reply).toMatchObject({ verdict: 'blocked', exit: 1 });
    expect(reply.ref(suggestion)).toMatch(/^@e/);
    expect(await log()).toEqual([]);
  });

  test.each([
    ['hidden', '<button hidden>Join</button>'],
    ['disabled', '<button disabled>Join</button>'],
    ['disabled', '<div role=button aria-disabled=true>Join</div>'],
  ])('says that the element is %s: %s', async (why, html) => {
    await open(html);
    const reply = await browser.run('click', 'button, div', '--timeout', '2s');
    expect(reply).toMatchObject({ verdict: 'blocked', text: expect.stringContaining(why) });
    expect(await log()).toEqual([]);
  });

  test('by text says that the text is there but hidden', async () => {
    await open('<p>Menu</p><ul hidden><li><button>Sign out</button></ul>');
    expect((await browser.run('click', 'text=Sign out', '--timeout', '2s')).text).toContain('hidden');
  });
});
