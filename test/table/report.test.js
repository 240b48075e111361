import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { reportCsv } from '../../src/batches/report/csv.ts';
import { reportHtml } from '../../src/batches/report/page.ts';
import { read, refusalOf, valuesOf } from './support.js';

const reportOf = ({ header, origin, rows }, outcomes = []) => ({
  workflow: 'add',
  file: 'new customers.csv',
  site: 'https://shop.test',
  time: '2031-03-14T09:30:00.000Z',
  header,
  origin,
  rows: rows.map((row, at) => ({ row, status: 'failed', evidence: [], ...outcomes[at] })),
});
const contentOf = ({ header, rows }) => [header, ...rows.map(({ cells, values, key }) => ({ cells, values, key }))];

test('the CSV has each row with its outcome, and no formula', async () => {
  const table = await read('name,paid\n=1+1,"-2,5"', 'name paid:number');
  const outcome = { status: 'verified', evidence: ['@SUM(A1)', 'saved'], onSite: true, time: '2031-03-14T09:30:00Z' };
  expect(reportCsv(reportOf(table, [outcome]))).toBe(
    '\ufeffsurefoot status,name,paid,surefoot line,surefoot lookup,surefoot evidence,surefoot time,surefoot read as\r\n' +
      `verified,'=1+1,"-2,5",2,on the site,'@SUM(A1) | saved,2031-03-14T09:30:00Z,paid=-2.5\r\n`,
  );
});

test('the CSV of any table reads back as that table', async () => {
  const piece = fc.constantFrom(...`=+-@'",;\t\n|# é1`, 'Total', '="1"', 'a');
  const cell = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  const readsBack = async (objects) => {
    const table = await read(JSON.stringify(objects), 'a status');
    expect(contentOf(await read(reportCsv(reportOf(table)), 'a status'))).toEqual(contentOf(table));
  };
  const row = fc.record({ a: cell, status: cell, '=c': cell }).filter(({ a }) => a.trim() !== '');
  await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 1 }), readsBack), {
    seed: 6,
    numRuns: Number(process.env.RUNS ?? 300),
  });
});

test.each([
  ['n;d\n1,234;03/04/2031\n2,5;13/04/2031', 'n:number d:date', {}],
  ['d;y\n03/04/2031 9:30;1\n13/04/2031 9:30;2', 'd:datetime', {}],
  ['l,n\n"Ng, Zoë",1\n"Lee, Bo | Ash, Ann",2', 'l:list n', {}],
  ['n;d\n1.234;03/04/31', 'n:number d:date', { decimal: 'comma', dates: 'mdy' }],
  [
    readFileSync(new URL('samples/customers-1900.xlsx', import.meta.url)),
    'zip amount:number joined:date share:number',
    {},
  ],
])('a row cut from a report means what it did, without its neighbours or flags (%#)', async (file, spec, flags) => {
  const table = await read(file, spec, flags);
  const first = { ...table, rows: table.rows.slice(0, 1) };
  expect(contentOf(await read(reportCsv(reportOf(first)), spec))).toEqual(contentOf(first));
});

test('a mended cell of a report is read as its column was', async () => {
  const csv = reportCsv(
    reportOf(
      await read('n;d\n1.234;03/04/2031\n5.678;05/06/2031', 'n:number d:date', { decimal: 'comma', dates: 'dmy' }),
    ),
  );
  const mended = csv.replace('5.678;05/06', '5.679;07/06');
  expect((await valuesOf(mended, 'n:number d:date'))[1]).toEqual(['5679', '2031-06-07']);
  const [header, , last] = mended.split('\r\n');
  expect(await refusalOf(`${header}\n${last}`, 'n:number')).toContain('--decimal');
});

test('a report whose zeros a spreadsheet took is refused', async () => {
  const csv = reportCsv(reportOf(await read('id,zip\n007,01234', 'zip', { key: 'id' })));
  const said = await refusalOf(csv.replace('007,01234', '7,1234'), 'zip', { key: 'id' });
  for (const what of ['"1234" was "01234"', '"7" was "007"']) expect(said).toContain(what);
});

test('a report whose seconds a spreadsheet took is refused', async () => {
  const csv = reportCsv(reportOf(await read('at\n2031-03-14 09:30:15', 'at:datetime')));
  expect(await refusalOf(csv.replace('2031-03-14 09:30:15', '3/14/2031 9:30'), 'at:datetime')).toContain(
    'was 2031-03-14T09:30:15 when this report was written',
  );
});

test.each([
  ['a;b\n1;2', {}, ';'],
  ['a,b\n1,2', { decimal: 'comma' }, ','],
  ['a\tb\n1\t2', { decimal: 'comma' }, ';'],
  ['a\tb\n1\t2', { decimal: 'point' }, ','],
  ['a\n1', { decimal: 'comma' }, ';'],
])('the CSV for %j and %j opens in the same spreadsheet', async (file, flags, delimiter) => {
  expect(reportCsv(reportOf(await read(file, 'a', flags)))).toMatch(new RegExp(`^\ufeffsurefoot status${delimiter}a`));
});

test("where the file does not tell, the CSV follows the computer's region", async () => {
  const region = vi.spyOn(Number.prototype, 'toLocaleString').mockImplementation(function () {
    return new Intl.NumberFormat('de-DE').format(this);
  });
  onTestFinished(() => region.mockRestore());
  expect(reportCsv(reportOf(await read('{"a":1.5}', 'a')))).toContain('\nfailed;"1,5";');
});

test('numbers get the decimal comma beside semicolons, texts do not, and each reads back', async () => {
  const spec = 'n:number size tags:list version';
  const table = await read('{"n":1.234,"size":2.5,"tags":3.5,"version":"1.10"}', spec, { decimal: 'comma' });
  const csv = reportCsv(reportOf(table));
  expect(csv).toContain('\nfailed;"1,234";"2,5";"3,5";1.10;');
  expect((await read(csv, spec)).rows[0].values).toEqual(table.rows[0].values);
});

test("what steps have read becomes columns of both reports, and the next batch's input", async () => {
  const outcomes = [{ read: { number: '007', name: '=Ada' } }, {}];
  const report = reportOf(await read('Name,city\nada,Leeds\nbo,York', 'name'), outcomes);
  const next = await read(reportCsv(report), 'name number');
  expect(contentOf(next)).toEqual([
    ['Name', 'city', 'number', 'name (read)'],
    { cells: ['ada', 'Leeds', '007', '=Ada'], values: { name: 'ada', number: '007' } },
    { cells: ['bo', 'York', '', ''], values: { name: 'bo', number: '' } },
  ]);
  expect(reportCsv(report)).toContain(",'=Ada,");
  expect(reportHtml(report)).toMatch(/>number<th scope="col">name \(read\)\n.*<td>007<td>=Ada/);

  const again = await read(reportCsv(reportOf(next, [outcomes[0], { read: { number: '008', name: 'Bo' } }])), 'name');
  expect([again.header, again.rows[1].cells]).toEqual([next.header, ['bo', 'York', '008', 'Bo']]);
  const other = await read(reportCsv(reportOf(next, [{ read: { city: 'LEEDS' } }])), 'city');
  expect([other.header.at(-1), other.rows[0].values.city]).toEqual(['city (read)', 'Leeds']);
});

test('the page counts first, says what to do, and marks a row that the lookup missed', async () => {
  const outcomes = [{ status: 'verified' }, { status: 'verified', onSite: false }, { status: 'in-doubt' }, {}];
  const page = reportHtml(reportOf(await read('a\n1\n2\n3\n4', 'a'), outcomes));
  expect(page).toContain('<h1>add: 1 of 4 rows done, 3 need attention</h1>');
  expect(page).toContain('surefoot batch doubts add');
  expect(page).toContain('surefoot batch add &#39;new customers.csv&#39; --retry-failed');
  expect(page.match(/(?<=<tr class=")[^"]*/g)).toEqual([
    'verified',
    'verified attention',
    'in-doubt attention',
    'failed attention',
  ]);
});

test('no text becomes markup', () => {
  const text = '"><script>';
  const rows = [
    {
      row: { line: 2, cells: [text], values: {} },
      status: 'failed',
      evidence: [text],
      time: text,
      read: { [text]: text },
    },
  ];
  const page = reportHtml({ workflow: text, file: text, site: text, time: text, header: [text], origin: {}, rows });
  expect(page).not.toContain('<script');
  expect(page).toContain('&#34;&#62;&#60;script&#62;');
});
