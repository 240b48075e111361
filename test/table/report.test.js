import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reportCsv, reportHtml } from '../../src/workflows/report/index.ts';
import { read, refusalOf, valuesOf } from './support.js';

const reportOf = ({ header, rows }, outcomes = []) => ({
  workflow: 'add',
  file: 'new customers.csv',
  site: 'https://shop.test',
  time: '2031-03-14T09:30:00.000Z',
  header,
  rows: rows.map((row, at) => ({ row, status: 'failed', evidence: [], ...outcomes[at] })),
});
const contentOf = ({ header, rows }) => [header, ...rows.map(({ cells, values, key }) => ({ cells, values, key }))];

test('the CSV has each row with its outcome, and no formula', async () => {
  const table = await read('name;paid\n=1+1;-2,5', 'name paid:number');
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
  ['n;d\n1.234;03/04/31', 'n:number d:date', { decimal: 'comma', dates: 'mdy' }],
  [
    readFileSync(new URL('samples/customers-1900.xlsx', import.meta.url)),
    'zip amount:number joined:date share:number',
    {},
  ],
])('a row cut from a report means what it did, without its neighbours or flags (%#)', async (file, spec, flags) => {
  const { header, rows } = await read(file, spec, flags);
  const first = { header, rows: rows.slice(0, 1) };
  expect(contentOf(await read(reportCsv(reportOf(first)), spec))).toEqual(contentOf(first));
});

test('a mended cell of a report is read as its column was', async () => {
  const csv = reportCsv(
    reportOf(
      await read('n;d\n1.234;03/04/2031\n5.678;05/06/2031', 'n:number d:date', { decimal: 'comma', dates: 'dmy' }),
    ),
  );
  const mended = csv.replace('5.678,05/06', '5.679,07/06');
  expect((await valuesOf(mended, 'n:number d:date'))[1]).toEqual(['5679', '2031-06-07']);
  const [header, , last] = mended.split('\r\n');
  expect(await refusalOf(`${header}\n${last}`, 'n:number')).toContain('--decimal');
});

test('a report whose zeros a spreadsheet took is refused', async () => {
  const csv = reportCsv(reportOf(await read('id,zip\n007,01234', 'zip', { key: 'id' })));
  const said = await refusalOf(csv.replace('007,01234', '7,1234'), 'zip', { key: 'id' });
  for (const what of ['"1234" was "01234"', '"7" was "007"']) expect(said).toContain(what);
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
  const rows = [{ row: { line: 2, cells: [text], values: {} }, status: 'failed', evidence: [text], time: text }];
  const page = reportHtml({ workflow: text, file: text, site: text, time: text, header: [text], rows });
  expect(page).not.toContain('<script');
  expect(page).toContain('&#34;&#62;&#60;script&#62;');
});
