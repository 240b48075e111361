// What a snapshot shows of a page, by what names, and what a reply leaves out.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const open = (html) => browser.open(`<script>log = []</script>${html}`);
const log = () => browser.truth('log');
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1)).join('');

const FLIP = `<style>.card{position:relative;height:40px;transform-style:preserve-3d} .up{transform:rotateY(180deg)}
  .card p{position:absolute;backface-visibility:hidden} .face{transform:rotateY(180deg)}</style>
  <div class=card onclick="classList.toggle('up')"><p>Back<p class=face>Queen</div>`;

test.each([
  [
    'an inert step beside the one that shows',
    `<div style="width:200px;overflow:hidden;display:flex">
    <p style="flex:0 0 200px">Shown</p><div inert style="flex:0 0 200px">Unseen <input></div></div>`,
  ],
  ['the face of a card that lies face down', FLIP.replace('Back', 'Shown').replace('Queen', 'Unseen')],
  ["a canvas's apology", '<canvas>Unseen: no canvas here</canvas><canvas><table><tr><td>Shown</table></canvas>'],
  [
    'clear text, except over a canvas',
    `<canvas></canvas><p style="position:absolute;top:0;color:#0000">Shown</p><p style="color:#0000">Unseen`,
  ],
])('a snapshot leaves out %s', async (_, html) => {
  const { text } = await open(html);
  expect(text).toContain('Shown');
  expect(text).not.toMatch(/Unseen|textbox/);
});

test('a card that is turned over shows its face', async () => {
  await open(FLIP);
  expect((await browser.run('click', '.card', '--expect-text', 'Queen', '--expect-no-text', 'Back')).verdict).toBe(
    'verified',
  );
});

test('what a modal has made inert is folded, and still meets an expectation', async () => {
  const { text } = await open(`<main inert><div id=rows>${times(8, (at) => `<p>Berth ${at}`)}</div></main>
    <div role=dialog><button onclick="rows.append('Berth 9')">Add</button></div>`);
  expect(text).toMatch(/more "Berth 1 … Berth 8" \[ref=e\d+\] 8 lines inert/);
  expect((await browser.run('click', 'button', '--expect-text', 'Berth 9')).verdict).toBe('verified');
});

test.each([
  [
    'a busy card',
    `<div style="cursor:pointer"><h3>Tomatoes</h3>${times(14, (at) => `<span>tag ${at}</span>`)}</div>`,
    'clickable "Tomatoes',
  ],
  [
    'a menu whose role is on its trigger',
    '<div role=menu aria-label=More tabindex=0 aria-expanded=false style="height:20px"><p hidden role=menuitem>Cut</div>',
    'menu "More"',
  ],
  [
    'a divider of panes',
    '<div style="width:6px;height:300px;cursor:col-resize" id=divider onpointerdown=""></div>',
    'draggable "divider"',
  ],
])('%s has a ref that can be clicked', async (_, html, line) => {
  const reply = await open(`${html}<script>onclick = () => log.push('hit')</script>`);
  await browser.run('click', reply.ref(line));
  expect(await log()).toEqual(['hit']);
});

test.each([
  ['<style>button::before{content:"New "}</style><button>berth</button>', 'button "New berth"'],
  ['<style>button::after{content:attr(data-say)}</style><button data-say=Launch></button>', 'button "Launch"'],
  [
    '<style>button::before{content:"\\f101"} button::after{content:"Tip here";position:absolute}</style><button>Go</button>',
    'button "Go"',
  ],
  ['<a href=#><img alt=PDF> Tide table</a>', 'link "PDF Tide table"'],
  ['<a href=#><img alt=Home> Home</a>', 'link "Home"'],
  ['<button><i aria-hidden=true>delete_forever</i> Clear</button>', 'button "Clear"'],
  ['<button><span role=img aria-label=arrow-down></span> Actions</button>', 'button "Actions"'],
  ['<label><input type=checkbox><img alt=Visa></label>', 'checkbox "Visa"'],
  ['<input aria-labelledby=l><p id=l hidden>Port <img alt="of call"></p>', 'textbox "Port of call"'],
  ['<div><div>Port</div><input placeholder="e.g. Oban"></div><p>Next', 'textbox "Port" [ref] placeholder="e.g. Oban"'],
  ['<form><p>Welcome back</p><input placeholder=Email></form>', 'textbox "Email"'],
  ['<input class=wide-field placeholder=Port>', 'textbox "Port"'],
  [
    '<ul role=tree><li role=treeitem aria-expanded=true>Isles<ul role=group><li role=treeitem>Mull</ul></ul>',
    'treeitem "Isles" [ref] expanded',
  ],
])('%s is %s', async (html, line) => {
  expect((await open(html)).text.replace(/=e\d+/g, '')).toContain(line);
});

test('a control is also found by its text alone, and a field by its placeholder', async () => {
  await open(
    `<button onclick="log.push(port.value)"><img alt=Anchor> Moor</button><div><b>Port</b><input id=port placeholder="e.g. Oban"></div>`,
  );
  await browser.run('fill', 'label="e.g. Oban"', 'Wick');
  await browser.run('click', 'role=button[name="Moor"]');
  expect(await log()).toEqual(['Wick']);
});

describe('a ref', () => {
  test.each([
    [
      'in a form',
      `<form><textarea oninput="other.textContent = 'Close with note'"></textarea>
      <div><div><button type=button id=other>Close</button><button type=button onclick="log.push('hit')">Note</button></div></div></form>`,
    ],
    [
      'in a row',
      `<textarea oninput="other.textContent = 'Unwatch'"></textarea><ul>
      <li>Mast <button id=other>Watch</button><button onclick="log.push('hit')">Note</button><li>Keel <button>Watch</button><button>Note</button></ul>`,
    ],
  ])("survives its neighbour's new label %s", async (_, html) => {
    const reply = await open(html);
    await browser.run('fill', 'textarea', 'Seen');
    await browser.run('click', reply.ref('button "Note"', 0));
    expect(await log()).toEqual(['hit']);
  });

  test('does not survive a new title that is a button', async () => {
    const reply = await open(`<ul><li>Open <button id=first>Mast</button><button onclick="log.push('hit')">Note</button>
      <li>Shut <button>Keel</button><button>Note</button></ul>`);
    await browser.truth(`first.textContent = 'Boom'`);
    expect((await browser.run('click', reply.ref('button "Note"', 0))).verdict).toBe('blocked');
    expect(await log()).toEqual([]);
  });

  test.each([
    [`class=port onmouseover="className = 'port port-lit'"`, 'clickable "port"'],
    [`title=Port onmouseover="removeAttribute('title')"`, 'clickable "Port"'],
  ])('survives our own pointer: %s', async (attributes, line) => {
    const reply = await open(`<div ${attributes} style="width:30px;height:30px" onclick="log.push('hit')"></div>`);
    await browser.run('click', reply.ref(line));
    expect(await log()).toEqual(['hit']);
  });
});

describe('a reply', () => {
  test.each([
    (name) => `<div>${name}</div><div>At the desk</div><button onclick="take('${name}')">Taken</button>`,
    (name) => `<button onclick="take('${name}')">Taken</button><div>${name}</div>`,
  ])('names the record that went from a list that was drawn anew (%#)', async (row) => {
    await open(`<div id=shelf></div><script>names = ['Scarf', 'Key', 'Case'];
      take = (gone) => (shelf.innerHTML = names.filter((name) => name !== gone).map((name) => '<div>' + (${row})(name) + '</div>').join(''));
      take()</script>`);
    const { text } = await browser.run('click', 'button >> nth=1');
    expect(text).toMatch(/^- button "Taken" in "Key/m);
    expect(text).not.toMatch(/Scarf|Case/);
  });

  test('folds a run of nameless twins, which can be opened', async () => {
    const reply = await open(
      `<svg width=700>${times(60, (at) => `<rect class=day x=${at * 11} width=10 height=10 onclick="log.push(${at})" />`)}</svg><p>Orders`,
    );
    expect(reply.text.split('\n').length).toBeLessThan(9);
    await browser.run('click', (await browser.run('snapshot', reply.ref('more'))).ref('clickable', 7));
    expect(await log()).toEqual([10]);
  });

  test('does not print the last menu again, but what is new in it, and its links still work', async () => {
    const page = (current) =>
      browser.site.page(
        `<nav>${times(9, (at) => `<a href=#${at} ${at === current ? 'aria-current=page' : ''}>Dock ${at}</a>`)}<input aria-label=Find></nav>`,
      );
    await browser.visit(page(1));
    const { text } = await browser.visit(page(2));
    expect(text.match(/^ *(link|textbox) "[^"]+"/gm).map((line) => line.trim())).toEqual([
      'link "Dock 1"',
      'link "Dock 2"',
      'textbox "Find"',
    ]);
    expect(text).toContain('7 lines as before');
    await browser.run('click', 'text=Dock 7');
    expect(await browser.truth('location.hash')).toBe('#7');
    expect((await browser.run('snapshot')).text).toContain('link "Dock 7"');
  });

  test('keeps the button that ends a long new panel', async () => {
    await open(`<button onclick="sheet.hidden = false">Begin</button>
      <div id=sheet hidden>${times(70, (at) => `<input aria-label="Part ${at}">`)}<button>Sign off</button></div>`);
    expect((await browser.run('click', 'text=Begin')).text).toContain('+ button "Sign off"');
  });
});

test.each([
  ['<svg><circle r=9 cx=9 cy=9 fill=green onclick="" /></svg>', 'clickable "green circle"'],
  ['<svg><circle r=9 cx=9 cy=9 id="(-2,1)" onclick="" /></svg>', 'clickable "(-2,1)"'],
  ['<div><p>Tick the first box and then go on.</p><div><input type=checkbox id=first></div></div>', 'checkbox "first"'],
])('a hint for %s is %s', async (html, line) => {
  expect((await open(html)).text).toContain(line);
});

test("a control of another panel is new, although it has a hidden one's name", async () => {
  await open(`<button onclick="a.hidden = true; b.hidden = false">Next</button>
    <p id=a><button>Pick</button></p><p id=b hidden><button onclick="log.push('b')">Pick</button></p>`);
  await browser.run('click', (await browser.run('click', 'text=Next')).ref('+ button "Pick"'));
  expect(await log()).toEqual(['b']);
});

test('a page that is replaced whole is not listed again', async () => {
  await open(`<p>One<p>Two<p><button onclick="document.body.textContent = 'Thanks'">Finish</button>`);
  expect((await browser.run('click', 'button')).text).toContain('+ text "Thanks"\n- everything else\n');
});
