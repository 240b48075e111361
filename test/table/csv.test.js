import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, refusalOf, valuesOf } from './support.js';

const ROWS = [
  ['Ada', 'Leeds'],
  ['Bo', 'York'],
];

test.each([
  ['a sep= line', 'sep=;\nname;city\nAda;Leeds\nBo;York'],
  ['mixed line ends', 'name,city\rAda,Leeds\r\nBo,York\n\x1a'],
  ['padding', 'name , city\n "Ada" , Leeds\nBo\0\0,\t"York"'],
  ['a title', 'Names, by city\n\nname;city\nAda;Leeds\nBo;York'],
  ['empty rows and columns', ',,,\n,name,,city,\n,Ada,,Leeds,\n,,,,\n  \n,Bo,,York,'],
  ['a delimiter after each row', 'name,city\nAda,Leeds,\nBo,York,'],
  ['a repeated header', 'name,city\nAda,Leeds\n\ufeffName,City\nBo,York'],
  ['decorated headers', ' NAME *,City (UK):\nAda,Leeds\nBo,York'],
  ['a Markdown table', '```\n| name | city |\n|---|---|\n| Ada | Leeds |\n| Bo | York |\n```\n'],
  ['units', 'name,city,paid\n,,(€)\nAda,Leeds,1\nBo,York,2'],
  ['totals without a label', 'name,city,paid\nAda,Leeds,1.5\nBo,York,2\n,,3.5'],
  ['subtotals', 'name,city,paid\nAda,Leeds,1\nSubtotal,,1\nBo,York,2'],
  ['a footnote', 'name,city\nAda,Leeds\nBo,York\n\nAll as of March'],
])('reads a file with %s', async (_, text) => {
  expect(await valuesOf(text, 'name city')).toEqual(ROWS);
});

test('names what it leaves out, and counts lines as an editor does', async () => {
  const table = await read('Payments\r\n\r\nname,paid\r\n"A\r\nda",1\r\n\r\nBo,2\r\nTotal,3\r\n* net', 'name');
  expect(table.rows.map(({ line }) => line)).toEqual([4, 7]);
  expect(table.notes).toEqual([
    'passed over line 1 ("Payments"), above the header',
    'left out line 8 ("Total 3") as totals',
    'left out line 9 ("* net") as a footnote',
  ]);
});

test.each([
  ['name,city\nAda,Leeds\nTotal,Paris', ['Ada', 'Total']],
  ['name,city\nAda,Leeds\n\nMary Lee', ['Ada', 'Mary Lee']],
  ['name,city\nAda,Leeds\nThe Very Old Tea Company Ltd,', ['Ada', 'The Very Old Tea Company Ltd']],
  ['name\nSmith, John\n"Lee, Bo"\nTotal', ['Smith, John', 'Lee, Bo', 'Total']],
  ['name,size\n5" nail,1\n"Bo" Lee,2\n="007",3', ['5" nail', '"Bo" Lee', '007']],
  ['name,who\n1,Ada\n2,Bo\n3,', ['1', '2', '3']],
  ['name\nZoe\u0308\n\ufa19', ['Zoë', '\ufa19']],
])('keeps every row of %j', async (text, names) => {
  expect((await valuesOf(text, 'name')).flat()).toEqual(names);
});

test.each([
  ['name,city\nAda,Leeds\nSmith, John,\nBo,York', 'line 3 has 3 cells, and the header has 2'],
  ['name,city\n\n"Ada,Leeds\nBo,York', 'line 3 has a quote that is not closed'],
  ['name,city\n"Ada,Leeds\nBo,"York"\nCy,Hull', 'line 2 has a quote that is not closed'],
  ['Ada,Leeds\nname,city\nZed,York', 'the header is on line 2'],
  ['name,paid\nAda,1\nTotal,7', 'line 3 ("Total 7") looks like totals'],
  ['name,Name\nAda,Bo', '"name" could be "name" (column 1) or "Name" (column 2)'],
  ['name\n', 'a header and no rows'],
  [' \n', 'it is empty'],
  ['<html><table>', 'it is HTML or XML'],
  ['%PDF-1.7', 'it is a PDF'],
])('refuses %j', async (text, cause) => {
  expect(await refusalOf(text, 'name')).toContain(cause);
});

test('names a missing column, and finds it by --column or by its label', async () => {
  const text = 'Name,E-mail address\nAda,a@x.test';
  expect(await refusalOf(text, 'name email')).toBe(`cannot read "rows": it has no column for "email"
its headers are "Name", "E-mail address"
the nearest to "email" is "E-mail address"
Rename a column, or choose one with --column email=HEADER.`);
  const chosen = await read(text, 'email', { columns: { email: 'e-mail address' } });
  const labelled = await read(text, '', { parameters: { email: { type: 'text', columns: ['Email address *'] } } });
  for (const { columns } of [chosen, labelled]) expect(columns).toEqual({ email: 'E-mail address' });
  expect(await refusalOf(text, 'name', { columns: { nam: 'Name' } })).toContain('"nam", which is not a parameter');
});

test('takes a key by header or by parameter, and refuses those that tell no row apart', async () => {
  const keysOf = async (key) => (await read('ID,Day\n007,14.3.2031', 'day:date', { key })).rows.map((row) => row.key);
  expect([await keysOf('id'), await keysOf('day')]).toEqual([['007'], ['2031-03-14']]);
  expect(await refusalOf('id,name\na,1\n,2\nA,3', 'name', { key: 'id' })).toContain(
    'the key "id" is empty on line 3\nthe key "id" is "a" on lines 2, 4',
  );
  expect(await refusalOf('name\nAda', 'name', { key: 'id' })).toContain('no column for the key "id"');
});

const WINDOWS = { '€': '\x80', '’': '\x92', '“': '\x93', '”': '\x94', '–': '\x96', œ: '\x9c', Š: '\x8a' };
const ENCODINGS = {
  utf8: (text) => Buffer.from(text),
  utf8Bom: (text) => Buffer.from(`\ufeff${text}`),
  utf16le: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  utf16Bare: (text) => Buffer.from(text, 'utf16le'),
  windows: (text) => Buffer.from([...text].map((mark) => WINDOWS[mark] ?? mark).join(''), 'latin1'),
};
const WORDS =
  'José Conceição Größe Þórður cœur O’Neil “so” – 5€ £3 à ¿Qué? Jyväskylä Škoda m² 007 12345678901234567890';

test('any table reads back the same, in any dialect and encoding', async () => {
  const piece = fc.constantFrom(...WORDS.split(' '), ',', ';', '|', '"', '\t', '\n', '\r\n', '\r', "'");
  const cell = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(' ').trim());
  const tables = fc.integer({ min: 1, max: 4 }).chain((width) =>
    fc.array(
      fc.tuple(...Array(width).fill(cell)).filter((row) => row[0] !== ''),
      { minLength: 1 },
    ),
  );
  const dialects = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    end: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
    quoteAll: fc.boolean(),
    title: fc.boolean(),
  });
  const readsBack = async (rows, { delimiter, end, encoding, quoteAll, title }) => {
    const header = ['a', 'b', 'c', 'd'].slice(0, rows[0].length);
    const write = (text) =>
      quoteAll || text.includes(delimiter) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    const lines = [...(title ? [['Export'], []] : []), header, ...rows].map((row) => row.map(write).join(delimiter));
    const options = encoding === 'windows' ? { encoding: 'windows-1252' } : {};
    expect(await valuesOf(ENCODINGS[encoding](lines.join(end)), header.join(' '), options)).toEqual(rows);
  };
  await fc.assert(fc.asyncProperty(tables, dialects, readsBack), { seed: 6, numRuns: Number(process.env.RUNS ?? 400) });
});

test('a long file keeps its cells and its line numbers', async () => {
  const { rows } = await read(`a,b\r\n${'"1\r\n2\n3",é\r\n\r\n'.repeat(20_000)}`, 'a b');
  expect(rows).toHaveLength(20_000);
  expect(rows.find(({ line, cells }, at) => line !== 2 + 4 * at || cells.join() !== '1\r\n2\n3,é')).toBeUndefined();
});

test('refuses a file past a limit', async () => {
  expect(await refusalOf(new Uint8Array(100_000_001), 'a')).toContain('more than 100,000,000 bytes');
  expect(await refusalOf(`a\n${'1\n'.repeat(200_001)}`, 'a')).toContain('more than 200,000 rows');
  expect(await refusalOf(`a\n${'x'.repeat(1_200_000)}`, 'a')).toContain('line 2 is longer than');
  expect(await refusalOf(`a${',b'.repeat(500)}\n1`, 'a')).toContain('more than 500 columns');
});
