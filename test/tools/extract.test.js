import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvCell } from '../../src/text/csv.ts';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser({ sharesTab: true });
const json = async (...argv) => JSON.parse((await browser.run('extract', ...argv, '--json', '--timeout', '30s')).text);
const times = (count, html) => Array.from({ length: count }, (_, at) => html(at + 1)).join('');
const cells = (role, ...texts) => texts.map((text) => `<div role=${role}>${text}</div>`).join('');

test.each([
  ['no thead', '<table><tr><th>A<th>B<tr><th>1<td>2</table>', 'A,B\n1,2'],
  ['no headers', '<table><tr><td>1<td>2<tr><td>3<td>4</table>', 'column 1,column 2\n1,2\n3,4'],
  ['bold headers', '<table><tr><td><b>A</b><td><b>B</b><tr><td>3<td>4</table>', 'A,B\n3,4'],
  ['duplicate and empty headers', '<table><tr><th><th>A<th>A<tr><td>1<td>2<td>3</table>', 'column 1,A,A 2\n1,2,3'],
  [
    'spans',
    '<table><thead><tr><th rowspan=2>N<th colspan=2>Q<tr><th>a<th>b<tbody><tr><td rowspan=2>x<td>1<td>2<tr><td colspan=2>3</table>',
    'N,Q a,Q b\nx,1,2\nx,3,3',
  ],
  [
    'fields and buttons',
    `<table><tr><th><button>Name ▲</button><th>N<th>On<th>Pin<th>Do${times(2, (n) => `<tr><td><button>P${n}</button><td><input value=${n}> <button>+</button><td><input type=checkbox checked><td><input type=password value=hunter2><td><button>Edit</button>`)}</table>`,
    'Name,N,On,Pin\nP1,1,true,\nP2,2,true,',
  ],
  [
    'hidden rows',
    '<table><tr><th>A<th hidden>H<th>B<tr hidden><td>0<td>0<tr><td>1<td hidden>h<td>2</table>',
    'A,B\n1,2',
  ],
  ['a footer', '<table><tr><th>A<th>B<tr><td>1<td>2<tfoot><tr><td>Sum<td>2</table>', 'A,B\n1,2'],
  [
    'a last record that is only a link',
    '<table><tr><th>A<th>B<tr><td>1<td>2<tr><td><a href=/3>3</a><td></table>',
    'A,B\n1,2\n3,',
  ],
  [
    'boxes that select rows',
    '<table><tr><th><input type=checkbox><th>A<tr><td><input type=checkbox><td>1</table>',
    'A\n1',
  ],
  [
    'icons',
    '<table><tr><th>A<th>B<th>C<tr><td><i class="fa fa-fw fa-check"></i><td><svg width=9 height=9 aria-label=Paid></svg><td><a href=/edit><i class=fa-pen></i></a></table>',
    'A,B,C\ncheck,Paid,',
  ],
  [
    'a header in a table of its own',
    '<table><tr><th>A<th>B</table><div><table><tr><td>1<td>2</table></div>',
    'A,B\n1,2',
  ],
  [
    'a row that leaves out a cell',
    `<style>[role=row] { display: grid; grid: auto / repeat(3, 80px) }</style><div role=grid><div role=row>${cells('columnheader', 'A', 'B', 'C')}</div><div role=row>${cells('gridcell', 1)}<div role=gridcell style="grid-column: 3">3</div></div></div>`,
    'A,B,C\n1,,3',
  ],
  ['no rows', '<table><tr><th>A<th>B<tr><td colspan=2>No results</table>', 'A,B'],
  [
    'roles',
    `<div role=grid><div role=row>${cells('columnheader', 'A', 'B')}</div><div><div role=row>${cells('gridcell', 1, 2)}</div></div></div>`,
    'A,B\n1,2',
  ],
  [
    'bare divs',
    `<div><div class="row head"><div>A</div><div>B</div></div>${times(2, (n) => `<div class=row><div>${n}</div><div>x</div></div>`)}</div>`,
    'A,B\n1,x\n2,x',
  ],
  [
    'cards',
    `<nav><ul>${times(9, (n) => `<li><a href=/${n}>Menu</a>`)}</ul></nav><div>${times(2, (n) => `<div class=product><h3><a href=/p${n}>P${n}</a></h3>${n === 2 ? '<span class=badge>New</span>' : ''}<span class="product-price text-lg">$${n}</span><p>Very <b>good</b> one</p><div><a class=tag>a</a> <a class=tag>b</a></div><button>Buy</button></div>`)}</div>`,
    'title,price,text,tag,url,badge\nP1,$1,Very good one,"a, b",ORIGIN/p1,\nP2,$2,Very good one,"a, b",ORIGIN/p2,New',
  ],
  [
    'labelled records',
    `<ul>${times(2, (n) => `<li><dl><dt>Age<dd>${n}</dl><p><b>City:</b> Oslo</p><time>May ${n}</time>`)}</ul>`,
    'Age,City,date\n1,Oslo,May 1\n2,Oslo,May 2',
  ],
  [
    'cards in several rows',
    `<div>${times(2, (r) => `<div class=row>${times(2, (c) => `<div class=card><h3>${r}${c}</h3><p>x</p></div>`)}</div>`)}</div>`,
    'title,text\n11,x\n12,x\n21,x\n22,x',
  ],
  ['a plain list', '<ul><li>a<li>b</ul>', 'text\na\nb'],
  [
    'formulas',
    '<table><tr><th>=A<th>B<tr><td>-5<td>-5+cmd|x<tr><td>@x<td>a,"b"</table>',
    `'=A,B\n-5,'-5+cmd|x\n'@x,"a,""b"""`,
  ],
])('reads %s', async (_, html, csv) => {
  await browser.open(html);
  await browser.run('extract', '--output', 'rows.csv', '--timeout', '30s');
  expect(readFileSync(join(browser.folder, 'rows.csv'), 'utf8')).toBe(
    `${csv.replaceAll('ORIGIN', browser.site.origin)}\n`,
  );
});

test('a cell is never a formula, and a number stays one', () => {
  const sign = fc.constantFrom('=', '+', '-', '@', ' =', '\t');
  fc.assert(
    fc.property(sign, fc.string(), fc.double({ noNaN: true, noDefaultInfinity: true }), (start, rest, number) => {
      expect(csvCell(`${start}${rest}SUM(A1)`)).toMatch(/^"?'/);
      expect(csvCell(String(number))).toBe(String(number));
    }),
    { seed: 1 },
  );
});

test('takes the best candidate, in a frame too, and names the others by refs that work', async () => {
  const inner = browser.site.page(`<table><tr><th>A<th>2024${times(5, (n) => `<tr><td>${n}<td>x`)}</table>`);
  await browser.open(`<table><tr><th>C<th>D<tr><td>c<td>d</table><iframe src="${inner}"></iframe>`);
  const reply = await browser.run('extract');
  expect(reply.text).toContain('[\n{"A":"1","2024":"x"},\n');
  expect(await json(reply.ref('also'))).toMatchObject({ columns: ['C', 'D'], rows: [{ C: 'c', D: 'd' }] });
  expect((await browser.run('extract', 'iframe', '--format', 'csv')).text).toContain('A,2024\n1,x\n');
});

test('cuts between rows, and goes on from there', async () => {
  await browser.open(`<table><tr><th>N<th>Text${times(400, (n) => `<tr><td>${n}<td>${'word '.repeat(12)}`)}</table>`);
  const first = await json();
  const second = await json('--offset', String(first.nextOffset));
  expect([...first.rows, ...second.rows].map(({ N }) => Number(N))).toEqual(
    Array.from({ length: 400 }, (_, at) => at + 1),
  );
});

test('says when only a part of the rows is drawn', async () => {
  const rows = times(3, (n) => `<div role=row>${cells('gridcell', n, 'x')}</div>`);
  await browser.open(
    `<div role=grid aria-rowcount=101><div role=row>${cells('columnheader', 'A', 'B')}</div>${rows}</div>`,
  );
  expect((await browser.run('extract')).text).toContain('only 3 of its 100 rows');
  const list = (style) =>
    `<div style="height:50px;overflow:auto"><ul style="${style}">${times(9, (n) => `<li>${n}`)}</ul></div>`;
  await browser.open(list('height:9000px'));
  expect((await browser.run('extract')).text).toContain('only some of its rows');
  await browser.open(list(''));
  expect((await json()).partial).toBeUndefined();
});

test('says when there are more columns than it read', async () => {
  await browser.open(`<div role=grid aria-colcount=9><div role=row>${cells('columnheader', 'A', 'B')}</div></div>`);
  expect(await json()).toMatchObject({ complete: false, gaps: [{ kind: 'columns', read: 2, total: 9 }] });
  await browser.open(`<table><tr>${times(502, (n) => `<th>${n}`)}<tr>${times(502, () => '<td>x')}</table>`);
  expect(await json()).toMatchObject({ complete: false, gaps: [{ kind: 'columns', read: 500, total: 502 }] });
});

test('says so when there are no rows', async () => {
  await browser.open('<p>Only prose.</p>');
  expect(await json()).toMatchObject({ exit: 1, error: { message: 'the page has no table, and no list of records' } });
});
