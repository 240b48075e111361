import fc from 'fast-check';
import { expect, test } from 'vitest';
import { itemsOf } from '../../src/workflows/values.ts';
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

test.each([
  ['2031-03-14T21:30:00.000Z', '21:30'],
  ['2031-03-14 21:30:15.25+01:00', '21:30:15'],
  ['3/14/2031 9:30 PM', '21:30'],
  ['3/14/2031 12:05 a.m.', '00:05'],
  ['March 14, 2031 at 12pm EST', '12:00'],
  ['14.03.2031, 9.30 Uhr', '09:30'],
  ['14. März 2031 um 9 Uhr', '09:00'],
  ['14/03/2031 à 9h30', '09:30'],
  ['2031年3月14日 9時30分', '09:30'],
  ['2031/3/14 下午9:30', '21:30'],
  ['14.03.2031', '00:00'],
])('reads the date and time %j', async (cell, clock) => {
  expect(await valuesOf(column([cell, '']), 'x:datetime')).toEqual([[`2031-03-14T${clock}`], ['']]);
  expect(await dates([cell])).toEqual(['2031-03-14']);
});

test('says what it assumes of a time, and refuses what it cannot', async () => {
  expect((await read(column(['2031-03-14', '2031-03-14T09:30Z']), 'x:datetime')).notes).toEqual([
    '"x" is read as midnight on line 2',
    '"x" is read without its time zones: each time stays as it is written',
  ]);
  for (const [cell, cause] of [
    ['2031-03-14 24:30', 'has a time that no clock shows'],
    ['2031-03-14 9:75', 'has a time that no clock shows'],
    ['09:30', 'is not a date with a time'],
    ['47921,5', 'count of days'],
    ['03/04/2031 9:30', 'could be 2031-04-03T09:30 (--dates dmy) or 2031-03-04T09:30 (--dates mdy)'],
  ])
    expect(await refusalOf(column([cell]), 'x:datetime')).toContain(cause);
});

test('a moment that Intl writes is read with its flag', async () => {
  const orders = {
    mdy: 'en-US',
    dmy: 'en-GB en-IN de-DE fr-FR es-ES pt-BR fi-FI da-DK',
    ymd: 'sv-SE ja-JP zh-TW ko-KR fr-CA',
  };
  const locales = Object.entries(orders).flatMap(([dates, names]) => names.split(' ').map((name) => [name, dates]));
  const reads = async ([locale, dates], seconds) => {
    const moment = new Date(seconds * 1000);
    expect(
      await valuesOf(column([moment.toLocaleString(locale, { timeZone: 'UTC' })]), 'x:datetime', { dates }),
    ).toEqual([[moment.toISOString().replace(/(:00)?\.000Z/, '')]]);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...locales), fc.nat(4e9), reads), { seed: 6, numRuns: 150 });
});

test('reads yes and no as spreadsheets and people write them, and an empty cell as neither', async () => {
  const answers = async (cells) => (await valuesOf(column(cells), 'x:boolean')).flat().join();
  expect(await answers(['TRUE', 'Wahr', 'on', '1', 'Sí', '✓', ''])).toBe('yes,yes,yes,yes,yes,yes,');
  expect(await answers(['FALSCH', 'FAUX', 'Nee', 'Não', 'No.', '0.00'])).toBe('no,no,no,no,no,no');
  expect(await valuesOf('[{"x":true},{"x":false}]', 'x:boolean')).toEqual([['yes'], ['no']]);
  expect(await refusalOf(column(['yes', 'n/a', '2']), 'x:boolean')).toContain(
    'line 3, column "x": "n/a" is neither yes nor no\nline 4, column "x": "2" is neither yes nor no\nWrite yes or no',
  );
});

const lists = async (cells) =>
  (await valuesOf(column(cells.map((cell) => cell.replaceAll('"', '""'))), 'x:list')).map(([list]) => itemsOf(list));

test.each([
  [
    ['a, b,', 'c', ''],
    [['a', 'b'], ['c'], []],
  ],
  [
    ['Lee, Bo; Ng, Zoë', 'Ash, Ann'],
    [['Lee, Bo', 'Ng, Zoë'], ['Ash, Ann']],
  ],
  [['a|b|a'], [['a', 'b']]],
  [['a; b\r\nc'], [['a; b', 'c']]],
  [
    ['["a, b", 12345678901234567890]', '[]', 'c,d'],
    [['a, b', '12345678901234567890'], [], ['c', 'd']],
  ],
  [
    [`['a', "O'Neil", None]`, '{a b,"c,d"}'],
    [
      ['a', "O'Neil"],
      ['a b', 'c,d'],
    ],
  ],
  [
    ['[urgent]', '[a], [b]'],
    [['[urgent]'], ['[a]', '[b]']],
  ],
])('reads the lists %j', async (cells, items) => {
  expect(await lists(cells)).toEqual(items);
});

test('refuses a list whose items cannot be told', async () => {
  expect(await refusalOf(column(['a; b', 'c, d']), 'x:list')).toContain(
    'line 3, column "x": "c, d" may be one item or several, since line 2 has ";" between its items',
  );
  expect(await lists(['a; b', 'c, d;'])).toEqual([['a', 'b'], ['c, d']]);
  expect(await refusalOf('{"x":[{"a":1}]}', 'x:list')).toContain('has an item that is not a text or a number');
});

test('any list of JSON reads back as its items', async () => {
  const item = fc.string({ unit: fc.constantFrom(...`a é,;|"'\\[]{}\n`) }).map((text) => `a${text}z`);
  const readsBack = async (x) => {
    expect(itemsOf((await valuesOf(JSON.stringify({ x }, null, 1), 'x:list'))[0][0])).toEqual(x);
  };
  await fc.assert(fc.asyncProperty(fc.uniqueArray(item), readsBack), { seed: 6 });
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
