import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const open = (html) => browser.open(`<script>log = []</script>${html}`);
const log = () => browser.truth('log');
const click = (ref) => browser.run('click', ref, '--yes');
const numbersIn = ({ text }) => [...text.matchAll(/\[ref=e(\d+)\]/g)].map(([, number]) => Number(number));

/** `redraw` replaces the rows, and `recycle` rewrites them in place. */
const list = (
  names,
  row = '<li><span>NAME</span> <button>Delete</button></li>',
) => `<h1>Boats</h1><div id=box></div><script>
  names = ${JSON.stringify(names)};
  redraw = () => void (box.innerHTML = names.map((name) => '${row}'.replaceAll('NAME', name)).join(''));
  recycle = () => [...box.children].forEach((row, at) => names[at] ? (row.querySelector('span').firstChild.data = names[at]) : row.remove());
  box.onclick = ({ target }) => target.matches('button') && log.push(names[[...box.children].findIndex((row) => row.contains(target))]);
  redraw();
</script>`;
const BOATS = ['Tern', 'Skua', 'Auk'];

async function expectStale(ref) {
  const reply = await click(ref);
  expect(reply).toMatchObject({ verdict: 'blocked', exit: 1, text: expect.stringContaining('stale') });
  expect(await log()).toEqual([]);
}

describe('refs', () => {
  test('stay the same between snapshots, and are not reused by a new document', async () => {
    const first = await open(list(BOATS));
    expect(numbersIn(await browser.run('snapshot'))).toEqual(numbersIn(first));
    const second = await browser.run('reload');
    expect(Math.min(...numbersIn(second))).toBeGreaterThan(Math.max(...numbersIn(first)));
    await expectStale(first.ref('Delete'));
  });

  test('that were never given are refused', async () => {
    await open(list(BOATS));
    expect(await click('@e999999')).toMatchObject({ verdict: 'blocked', exit: 1 });
  });
});

describe('a ref holds', () => {
  test('when a button appears in its place', async () => {
    const page = await open(`<input aria-label=Port oninput="wipe.hidden = false">
      <button id=wipe hidden onclick="log.push('wipe')">Wipe</button><button onclick="log.push('look')">Look</button>`);
    await browser.run('fill', page.ref('Port'), 'Oban');
    await click(page.ref('Look'));
    expect(await log()).toEqual(['look']);
  });

  test('when its row moves', async () => {
    const page = await open(list(BOATS));
    await browser.truth('names.push(names.shift()); box.append(box.firstChild)');
    await click(page.ref('Delete'));
    expect(await log()).toEqual(['Tern']);
  });

  test('when a field in its row is edited', async () => {
    const page = await open(list(BOATS, '<li><span>NAME</span> <input aria-label=Fee> <button>Delete</button></li>'));
    await browser.run('fill', page.ref('Fee', 1), '40');
    await click(page.ref('Delete', 1));
    expect(await log()).toEqual(['Skua']);
  });

  test('when a clock ticks in its row', async () => {
    const page = await open(`${list(BOATS, '<li><span>NAME</span> <i>0 s</i> <button>Delete</button></li>')}<script>
      ticks = 0; setInterval(() => { ticks++; for (const i of box.querySelectorAll('i')) i.textContent = ticks + ' s'; }, 100);
    </script>`);
    const from = await browser.truth('ticks');
    await expect.poll(() => browser.truth('ticks'), { timeout: 20_000 }).toBeGreaterThan(from + 8);
    expect(await click(page.ref('Delete', 1))).toMatchObject({ exit: 0 });
    expect(await log()).toEqual(['Skua']);
  });
});

describe('a ref is rebound, and the reply says so,', () => {
  test('when a toolbar is redrawn', async () => {
    const page = await open('<div id=bar><button onclick="log.push(1)">Add boat</button><button>Sort</button></div>');
    await browser.truth(`bar.innerHTML += ''`);
    expect((await click(page.ref('Add boat'))).text).toMatch(/redrawn|rebound|replaced/);
    expect(await log()).toEqual([1]);
  });

  test('when its row is redrawn elsewhere', async () => {
    const page = await open(list(BOATS));
    await browser.truth('names.reverse(); redraw()');
    expect((await click(page.ref('Delete'))).text).toMatch(/redrawn|rebound|replaced/);
    expect(await log()).toEqual(['Tern']);
  });
});

describe('a ref to one of many Delete buttons is stale', () => {
  const plain = '<div><span>NAME</span> <button>Delete</button></div>';
  const card =
    '<div style="height:120px"><h3><span>NAME</span></h3><div><i>Moored</i> <button>Delete</button></div></div>';
  const nested = '<div><span>NAME</span><ul><li>Mooring <button>Delete</button></li></ul></div>';
  const keyed = '<li data-id=NAME>Boat <button>Delete</button></li>';
  const named = '<li><button>Delete <span>NAME</span></button></li>';
  test.each([
    ['when its row is recycled', BOATS, undefined, 'names.shift(); recycle()'],
    ['when its plain row is recycled', BOATS, plain, 'names.shift(); recycle()'],
    ['when its card is recycled', BOATS, card, 'names.shift(); recycle()'],
    ['when the group around its row is recycled', BOATS, nested, 'names.shift(); recycle()'],
    ['when the only row is recycled', ['Tern'], plain, `names = ['Skua']; recycle()`],
    ['when the only card is recycled', ['Tern'], card, `names = ['Skua']; recycle()`],
    ['when only a number in its row changes', ['No. 71', 'No. 72'], undefined, 'names.shift(); recycle()'],
    ['when its own name changes', BOATS, named, 'names.shift(); recycle()'],
    ['when only the key of its row changes', BOATS, keyed, `box.firstChild.dataset.id = 'Gull'`],
    ['when its row is gone and one other is left', ['Tern', 'Skua'], undefined, 'names.shift(); redraw()'],
    ['when it had a twin before a redraw', ['Tern', 'Tern'], undefined, 'names.shift(); redraw()'],
    ['when it has a twin after a redraw', BOATS, undefined, `names.push('Tern'); redraw()`],
  ])('%s', async (_, names, row, change) => {
    const page = await open(list(names, row));
    await browser.truth(change);
    await expectStale(page.ref('button "Delete'));
  });

  test('even after a new snapshot has named the recycled row', async () => {
    const before = await open(list(BOATS));
    await browser.truth('names.shift(); recycle()');
    const after = await browser.run('snapshot');
    await expectStale(before.ref('Delete'));
    await click(after.ref('Delete'));
    expect(await log()).toEqual(['Skua']);
  });
});

describe('the ref of a tool that shows in one row at a time', () => {
  /** Rows too tall to pass for plain ones. The tool is `hidden` in the others, `missing` there, or `moved` along. */
  const rows = (
    how,
  ) => `<div><div><b>Fleet</b> <button aria-label=Scrap>×</button></div><div id=box></div></div><script>
    names = Array.from({ length: 50 }, (_, at) => 'Boat ' + at);
    const make = () => Object.assign(document.createElement('button'), { ariaLabel: 'Scrap', hidden: true });
    const shared = make();
    redraw = () => {
      box.innerHTML = names.map((name) => '<div style="height:70px"><span>' + name + '</span></div>').join('');
      if ('${how}' === 'hidden') for (const row of box.children) row.append(make());
    };
    show = (at) => {
      for (const tool of box.querySelectorAll('button')) '${how}' === 'hidden' ? (tool.hidden = true) : tool.remove();
      const row = box.children[at];
      (row.querySelector('button') ?? row.appendChild('${how}' === 'moved' ? shared : make())).hidden = false;
    };
    box.onclick = ({ target }) => log.push(target.parentElement.firstChild.textContent);
    redraw(); show(45);
  </script>`;
  const refIn = async (how) => {
    await open(rows(how));
    return (await browser.run('wait', '#box button')).ref('Scrap');
  };

  test.each([
    ['hidden', 'redraw(); show(46)'],
    ['hidden', `box.children[45].firstChild.textContent = 'Boat 99'`],
    ['missing', 'show(46)'],
    ['moved', 'show(46)'],
  ])('and is %s elsewhere is stale after %s, even after a new snapshot', async (how, change) => {
    const ref = await refIn(how);
    await browser.truth(change);
    await expectStale(ref);
    await browser.run('snapshot', '--all');
    await expectStale(ref);
  });

  test('is rebound in its own row', async () => {
    const ref = await refIn('missing');
    await browser.truth('redraw(); show(45)');
    await click(ref);
    expect(await log()).toEqual(['Boat 45']);
  });
});
