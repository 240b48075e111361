import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Harvest } from '../../src/driver/reading/harvest.ts';
import { sheetOf } from '../../src/driver/reading/sheet.ts';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();
const json = async (...argv) => {
  const timeout = argv.includes('--timeout') ? [] : ['--timeout', '40s'];
  return JSON.parse((await browser.run('extract', ...argv, '--json', ...timeout)).text);
};
const titles = ({ rows }) => rows.map(({ title }) => title).join('');
const cards = (names) => [...names].map((name) => `<li class=card><h3>${name}</h3><p>about</p></li>`).join('');
/** A list of a and b, whose button runs `script`, in which `clicks` counts from 1. */
const openList = (script, label = 'Next') =>
  browser.open(`<ul id=list>${cards('ab')}</ul><button id=next>${label}</button><script>
    var clicks = 0; const cards = ${cards};
    next.onclick = async () => { clicks++; ${script} };</script>`);

test('gathers every customer, once', async () => {
  const { customers } = browser.site.records;
  for (let id = 10; id < 32; id++) customers.push({ ...customers[0], id, name: `Name ${id}` });
  await browser.visit('/customers');
  const reply = await json((await browser.run('snapshot')).ref('table'), '--next', 'text=Next');
  expect(reply).toMatchObject({ exit: 0, pages: 3, stopped: 'disabled' });
  expect(reply.columns).toEqual(['Name', 'Email', 'Company', 'Plan', 'Credit limit']);
  expect(reply.rows.map(({ Name }) => Name)).toEqual(customers.map(({ name }) => name).reverse());
});

test('follows links from a ref, past twin pagers, to a last page of one record', async () => {
  const page = (names, link) => `${link}<ul>${cards(names)}</ul>${link}`;
  const last = browser.site.page(page('e', '<span class=disabled><a href="#">Next</a></span>'));
  const second = browser.site.page(page('cd', `<a href="${last}">Next</a>`));
  const opened = await browser.open(page('ab', `<a href="${second}">Next</a>`));
  const reply = await json('--next', opened.ref('link "Next"'));
  expect([titles(reply), reply.stopped, reply.exit]).toEqual(['abcde', 'disabled', 0]);
});

test.each([
  ['loads more', 'list.innerHTML += cards("bc"); if (clicks === 2) next.remove()', 'abbcbc', 'gone', 2],
  ['does nothing', '', 'ab', 'nothing-new', 1],
  ['wraps around', 'list.innerHTML = cards(clicks % 2 ? "cd" : "ab")', 'abcd', 'nothing-new', 2],
  [
    'is slow',
    'list.innerHTML = ""; next.disabled = true; await fetch("/lab/x?delay=3500"); list.innerHTML = cards("cd")',
    'abcd',
    'disabled',
    1,
  ],
])('stops rightly at a pager that %s', async (_, script, names, stopped, clicks) => {
  await openList(script);
  const reply = await json('--next', '#next');
  expect([titles(reply), reply.stopped, reply.exit]).toEqual([names, stopped, 0]);
  expect(await browser.truth('clicks')).toBe(clicks);
});

test('stops at --max-pages, and saves what the reply has no room for', async () => {
  await openList('list.innerHTML = cards([clicks, "x".repeat(12000) + clicks])');
  const reply = await json('--next', '#next', '--max-pages', '3');
  expect(reply).toMatchObject({ exit: 0, pages: 3, stopped: 'max-pages' });
  expect(JSON.parse(readFileSync(reply.path, 'utf8'))).toHaveLength(6);
  expect(await browser.truth('clicks')).toBe(2);
});

test.each([
  ['fails', '/lab/x?status=500', '40s'],
  ['never comes', '/lab/hang', '6s'],
])('keeps its rows and exits non-zero when a page %s', async (_, url, timeout) => {
  await openList(`if (clicks === 1) list.innerHTML = cards("cd"); else await fetch("${url}")`);
  const reply = await json('--next', '#next', '--timeout', timeout);
  expect([titles(reply), reply.stopped]).toEqual(['abcd', 'failed']);
  expect(reply.exit).not.toBe(0);
});

test('clicks nothing that needs approval, and does not take a mistyped pager for the end', async () => {
  await openList('', 'Delete all');
  expect(await json('--next', '#next')).toMatchObject({ exit: 3, ticket: expect.any(String) });
  expect((await browser.run('extract', '--next', '#nxet')).text).toMatch(/incomplete: 2 rows.*nothing matches/);
  expect(await browser.truth('clicks')).toBe(0);
});

const CODES = Array.from({ length: 25 }, (_, at) => `E-${at + 101}`);
const codesOf = ({ rows }) => rows.map(({ Code }) => Code);
const kindsOf = ({ gaps }) => gaps.map(({ kind }) => kind);

/** A table of `codes`, ten to a page. `below` draws what follows the rows, and calls `go(page)` to turn. */
const openPaged = (below, { codes = CODES, row = (code) => `<tr><td>${code}<td>Shelf`, start = 1 } = {}) =>
  browser.open(`<h1>Stock</h1><div id=view></div><script>
    var codes = ${JSON.stringify(codes)};
    const link = (to, label = to) => '<a href="#" onclick="go(' + to + '); return false">' + label + '</a> ';
    function go(page) {
      const rows = page ? codes.slice(page * 10 - 10, page * 10) : codes;
      const pages = Array.from({ length: Math.ceil(codes.length / 10) }, (_, at) => at + 1);
      const numbers = pages.map((n) => (n === page ? '<b class=here>' + n + '</b> ' : link(n))).join('');
      const next = page < pages.length ? link(page + 1, 'Next') : '';
      view.innerHTML = '<table><tr><th>Code<th>Place' + rows.map(${row}).join('') + '</table><div id=pager>'
        + (${below})({ page, pages, numbers, next, link, codes, rows }) + '</div>';
    }
    go(${start});</script>`);

const numbered = ({ numbers }) => numbers;
const withShowAll = ({ page, numbers, link }) => (page ? numbers + link(0, 'Show all') : '');

test.each([
  ['numbers', numbered, ['--all']],
  ['numbers, named by one of them', numbered, ['--next', 'role=link[name="2"]']],
  ['numbers, named as a whole', numbered, ['--next', '#pager']],
  ['numbers before "Show all"', withShowAll, ['--next', '.here + a']],
  [
    '"Show all" after the second page',
    ({ page, link }) => [null, link(2, 'On'), link(0, 'On')][page] ?? '',
    ['--next', 'text=On'],
  ],
  ['numbers that mark no current page', ({ pages, link }) => pages.map((n) => link(n)).join(''), ['--all']],
  ['numbers beside page sizes', ({ numbers, link }) => `${link(9, 10) + link(9, 25)}<br>Page ${numbers}`, ['--all']],
  ['arrows', ({ page, link }) => (page < 3 ? link(3, '»') + link(page + 1, '›') : ''), ['--all']],
  ['only "Next"', ({ next }) => next, ['--all']],
])('reads every page of a pager with %s', async (_, below, argv) => {
  await openPaged(below);
  const reply = await json(...argv);
  expect(reply).toMatchObject({ exit: 0, complete: true, gaps: [], pages: 3 });
  expect(codesOf(reply)).toEqual(CODES);
});

test('clicks no pager unasked, and says that there is one', async () => {
  await openPaged(numbered);
  const { text, exit } = await browser.run('extract', '--timeout', '30s');
  expect(text).toMatch(/incomplete: 10 rows.*\n! link "2" leads to more; --all follows it/);
  expect(exit).toBe(0);
  expect(await browser.truth('document.querySelector(".here").textContent')).toBe('1');
});

test.each([
  ['a row across the table', '<tr><td colspan=2><button onclick="more()">Weitere</button>', ['--next', 'text=Weitere']],
  ['a cell of the last row', '<tr><td><td><a href="#" onclick="more()">Load more</a>', ['--all']],
  ['the footer', '<tfoot><tr><td>Sum<td>7 <button onclick="more()">Show more</button>', ['--all']],
])('takes "Load more" in %s for no record', async (_, last, argv) => {
  await browser.open(`<div id=view></div><script>
    var count = 0;
    function more() {
      count += 10;
      const rows = ${JSON.stringify(CODES)}.slice(0, count).map((code) => '<tr><td>' + code + '<td>' + count + ' s ago');
      view.innerHTML = '<table><tr><th>Code<th>Seen' + rows.join('') + (count < 25 ? ${JSON.stringify(last)} : '') + '</table>';
    }
    more();</script>`);
  const reply = await json(...argv);
  expect([codesOf(reply), reply.complete]).toEqual([CODES, true]);
});

test('takes a last card that says "Load more" for no record', async () => {
  await browser.open(`<ul id=list>${cards('ab')}<li class=card><a href="#" id=more>Load more</a></ul>
    <script>more.onclick = () => (more.parentElement.outerHTML = ${JSON.stringify(cards('cd'))})</script>`);
  const reply = await json('--all');
  expect([titles(reply), reply.rows.length]).toEqual(['abcd', 4]);
});

test.each([
  ['on whole pages, by their numbers', Array(25).fill('E-1'), numbered],
  [
    'on whole pages, by their range',
    Array(25).fill('E-1'),
    ({ page, rows, next }) => `${page * 10 - 9}–${page * 10 - 10 + rows.length} of 25 ${next}`,
  ],
  ['in a run across two pages', CODES.toSpliced(8, 4, 'X', 'X', 'X', 'X'), ({ next }) => next],
  ['in pairs, by the total', CODES.toSpliced(8, 4, 'X', 'Y', 'X', 'Y'), ({ next }) => `25 results ${next}`],
])('counts records that read alike %s', async (_, codes, below) => {
  await openPaged(below, { codes });
  const reply = await json('--all');
  expect([codesOf(reply), reply.complete]).toEqual([codes, true]);
});

test('takes a record once that a new one has pushed to the next page, and says so', async () => {
  const insertsOne = ({ page, codes, next }) => {
    if (page === 1) codes.unshift('New');
    return next;
  };
  await openPaged(insertsOne, { row: (code) => `<tr><td><a href="/${code}">${code}</a><td>Shelf` });
  const reply = await json('--all');
  expect(codesOf(reply)).toEqual(CODES);
  expect(reply).toMatchObject({ exit: 1, complete: false, gaps: [{ kind: 'repeated', count: 1 }] });
});

test.each([
  ['the page counts more', () => 'Total found: 1,200', {}, { kind: 'total', total: 1200 }],
  [
    'a range counts more',
    ({ page, next }) => `Showing ${page} to 30 of 31 entries ${next}`,
    {},
    { kind: 'total', total: 31 },
  ],
  [
    'a record is deleted meanwhile',
    ({ page, codes, next }) => {
      const below = `${codes.length} records ${next}`;
      if (page === 1) codes.shift();
      return below;
    },
    {},
    { kind: 'changed', from: 25, to: 24 },
  ],
  ['it began on a later page', numbered, { start: 2 }, { kind: 'pages', first: 1 }],
])('is incomplete when %s', async (_, below, options, gap) => {
  await openPaged(below, options);
  const reply = await json('--all');
  expect(reply).toMatchObject({ exit: 1, complete: false, partial: {}, gaps: [gap] });
});

test('fails when a page that the pager lists does not come', async () => {
  await openPaged(({ link }) => `<b>1</b> ${link(1, 2)}`);
  expect(await json('--all')).toMatchObject({ exit: 1, complete: false, stopped: 'failed', length: 10 });
});

test.each(['Total: 300', '12 items', 'Show 50 entries', '1–10 March 2024', 'Page 1 of 1'])(
  'does not take "%s" for a count of records',
  async (text) => {
    await openPaged(`() => '${text}'`, { codes: CODES.slice(0, 10) });
    expect(await json()).toMatchObject({ complete: true, gaps: [] });
  },
);

test('keeps the names of a header that is a table of its own', async () => {
  await browser.open(`<table><tr><th>A<th>B</table><table id=rows><tr><td>1<td>2<tr><td>3<td>4</table>
    <button onclick="rows.innerHTML = '<tr><td>5<td>6'; this.remove()">Next</button>`);
  expect((await json('--all')).rows.map(({ A, B }) => A + B)).toEqual(['12', '34', '56']);
});

test('keeps each field in its column when the next page has them in another order', async () => {
  const card = (title, rest) => `<li class=card><h3>${title}</h3>${rest}</li>`;
  const both = (title) => card(title, '<p>note</p><div>place</div>');
  await browser.open(`<ul id=list>${both('a') + both('b')}</ul>
    <button onclick="list.innerHTML = '${card('c', '<div>place</div>') + both('d')}'; this.remove()">Next</button>`);
  const { rows } = await json('--all');
  expect(rows.map((row) => `${row.text}/${row['text 2']}`)).toEqual([
    'note/place',
    'note/place',
    '/place',
    'note/place',
  ]);
});

test('does not take a pager in a frame that has stopped answering for gone', async () => {
  const address = browser.site.page(`<button onclick="parent.postMessage(1, '*')">Next</button>
    <script>onmessage = () => { for (const end = Date.now() + 20000; Date.now() < end; ); }</script>`);
  const elsewhere = new URL(address, browser.site.origin).href.replace('127.0.0.1', 'localhost');
  await browser.open(`<ul id=list>${cards('ab')}</ul><iframe src="${elsewhere}"></iframe><script>
    onmessage = ({ source }) => { list.innerHTML = ${JSON.stringify(cards('cd'))}; source.postMessage(1, '*'); }</script>`);
  const reply = await json('#list', '--next', 'text=Next', '--timeout', '12s');
  expect(reply).toMatchObject({ complete: false, stopped: 'failed' });
  expect(reply.exit).not.toBe(0);
  expect(kindsOf(await json('--timeout', '8s'))).toEqual(['unread']);
});

test('pages, a growing list and a sliding window all give each row once', () => {
  const sizes = fc.array(fc.integer({ min: 2, max: 9 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(sizes, fc.constantFrom(0, 2, Number.POSITIVE_INFINITY), (steps, kept) => {
      const [harvest, all] = [new Harvest(), []];
      for (const size of steps) {
        const from = Math.max(0, all.length - kept);
        for (let left = size; left > 0; left--) all.push([String(all.length)]);
        harvest.add(
          sheetOf({ columns: [{ key: 'n', label: 'n' }], rows: all.slice(from).map((values) => ({ values })) }),
        );
      }
      expect(harvest.table().rows).toEqual(all);
    }),
    { seed: 1 },
  );
});
