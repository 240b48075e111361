import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, refusalOf, valuesOf } from './support.js';

const column = (cells, delimiter = ';') =>
  [`x${delimiter}y`, ...cells.map((cell) => `"${cell}"${delimiter}y`)].join('\n');
const numbers = async (cells, options) => (await valuesOf(column(cells), 'x:number', options)).flat();
const dates = async (cells, options) => (await valuesOf(column(cells), 'x:date', options)).flat();

test.each([
  ['$1,234.50', '1234.5'],
  ['1.234,5 €', '1234.5'],
  ['1\u202f234,5', '1234.5'],
  ['CHF 1’234.50', '1234.5'],
  ['12,34,567', '1234567'],
  ['($20.25)', '-20.25'],
  ['-$3', '-3'],
  ['20,25-', '-20.25'],
  ['−7', '-7'],
  ['0,125', '0.125'],
  ['15%', '15'],
  ['1.5E+03', '1500'],
  ['１２', '12'],
  ['007', '007'],
  ['0.30000000000000004', '0.3'],
  ['12345678901234567890.12', '12345678901234567890.12'],
  ['', ''],
])('reads the number %j', async (cell, value) => {
  expect(await numbers([cell])).toEqual([value]);
});

test.each(['n/a', '5k', '1,23,4', '10-12', '1/2', '12 34', '(5', '5²', '$'])('%j is no number', async (cell) => {
  expect(await refusalOf(column([cell]), 'x:number')).toContain('is not a number');
});

test('the column settles the decimal mark, or else the user must', async () => {
  expect(await numbers(['1,234', '2,5'])).toEqual(['1.234', '2.5']);
  expect(await numbers(['1,234', '2.5'])).toEqual(['1234', '2.5']);
  expect(await numbers(['1,234'], { decimal: 'comma' })).toEqual(['1.234']);
  expect(await valuesOf(column(['1,234'], ','), 'x:number')).toEqual([['1234']]);
  expect(await refusalOf(column(['7', '1,234']), 'x:number')).toContain(
    'line 3, column "x": "1,234" could be 1234 (--decimal point) or 1.234 (--decimal comma)',
  );
  expect(await refusalOf(column(['2.5', '2,5']), 'x:number')).toContain('another way than "2.5" on line 2');
  expect(await refusalOf(column(['2.5']), 'x:number', { decimal: 'comma' })).toContain('than --decimal comma');
});

test('a unit is dropped only if the whole column can have it', async () => {
  expect(await valuesOf('Weight (kg)\n12 kg\n13', 'weight:number')).toEqual([['12'], ['13']]);
  for (const cells of [
    ['$5', '€5'],
    ['15%', '0.15'],
    ['0.15', '15%'],
  ])
    expect(await refusalOf(column(cells), 'x:number')).toContain('has another unit than line 2');
});

test.each([
  '2031-03-14',
  '2031/3/14',
  '14.03.2031',
  '3/14/2031 9:30 PM',
  '20310314',
  '14-Mar-2031',
  '14. März 2031',
  'Friday, March 14th, 2031',
  '14 de marzo de 2031',
  '2031年3月14日',
  '2031-03-14T23:30:00.000-05:00',
])('reads the date %j', async (cell) => {
  expect(await dates([cell])).toEqual(['2031-03-14']);
});

test('the column settles the order of day and month, or else the user must', async () => {
  const { rows, notes } = await read(column(['03/04/2031', '13/04/2031']), 'x:date');
  expect([rows[0].values.x, ...notes]).toEqual(['2031-04-03', '"x" is read day first, like "13/04/2031" on line 3']);
  expect(await dates(['03/04/2031', '2031-01-02'], { dates: 'mdy' })).toEqual(['2031-03-04', '2031-01-02']);
  expect(await refusalOf(column(['2031-01-13', '03/04/2031']), 'x:date')).toContain(
    'line 3, column "x": "03/04/2031" could be 2031-04-03 (--dates dmy) or 2031-03-04 (--dates mdy)',
  );
  expect(await refusalOf(column(['13/04/65']), 'x:date')).toContain('1965-04-13 (--dates dmy) or 2065-04-13');
  expect(await dates(['13/04/65', '13/04/31'], { dates: 'dmy' })).toEqual(['1965-04-13', '2031-04-13']);
});

test('what Intl writes is read rightly or refused, and always read with its flag', async () => {
  const locales = {
    'en-US': 'point mdy',
    'en-IN': 'point dmy',
    'de-DE': 'comma dmy',
    'fr-FR': 'comma dmy',
    'de-CH': 'point dmy',
    'pt-BR': 'comma dmy',
    'sv-SE': 'comma ymd',
  };
  const row = fc.tuple(fc.integer({ min: -2e9, max: 2e9 }), fc.integer({ min: -9000, max: 30_000 }));
  const reads = async (locale, rows) => {
    const [decimal, dates] = locales[locale].split(' ');
    const typed = rows.map(([amount, day]) => [amount / 1000, new Date(day * 864e5)]);
    const lines = typed.map(
      ([n, d]) => `${n.toLocaleString(locale)};${d.toLocaleDateString(locale, { timeZone: 'UTC' })}`,
    );
    const file = [`n;d\n${lines.join('\n')}`, 'n:number d:date'];
    const truth = typed.map(([n, d]) => [String(n), d.toISOString().slice(0, 10)]);
    expect(await valuesOf(...file, { decimal, dates })).toEqual(truth);
    await valuesOf(...file).then(
      (values) => expect(values).toEqual(truth),
      ({ advice }) => expect(advice.next).toMatch(/^Say which/),
    );
  };
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(locales)), fc.array(row, { minLength: 1, maxLength: 4 }), reads),
    { seed: 6, numRuns: Number(process.env.RUNS ?? 300) },
  );
});

test('bad cells of every column are named at once, within bounds', async () => {
  const said = await refusalOf(
    `n,d,t\n${'x,,\n'.repeat(500)}1,31/02/2031,1.23457E+15\n1,47921,#N/A`,
    'n:number d:date t',
  );
  expect(said).toContain('at least 204 problems');
  for (const what of ['is not a date', 'count of days', '"1.23457E+15" has lost digits', "spreadsheet's error"])
    expect(said).toContain(what);
  expect(said.split('\n')).toHaveLength(15);
});
