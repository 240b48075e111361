import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { inline, read, refusalOf, valuesOf, workbook } from './support.js';

const sample = (name) => readFileSync(new URL(`samples/${name}.xlsx`, import.meta.url));
const rows = (...cells) => cells.map((cell) => `<row>${cell}</row>`).join('');

test.each([1900, 1904])('reads a workbook that counts days from %i', async (epoch) => {
  const table = await read(
    sample(`customers-${epoch}`),
    'name zip amount:number joined:date share:number team at phone',
    { hiddenRows: true },
  );
  expect(table.rows.map(({ line, values }) => [line, ...Object.values(values)])).toEqual([
    [4, 'Ada Lovelace', '01234', '1.234', '2031-04-03', '7', 'North', '09:30', '(202) 555-0143'],
    [5, 'Zoë\r\nNg', '90210', '0.3', '1999-12-31', '12.5', 'North', '17:00:05', '555-0143'],
  ]);
  expect(table.notes).toEqual(
    expect.arrayContaining([
      'read the sheet "Customers", of 2',
      'left out line 6 ("Total 1.534") as totals',
      'included 1 hidden or filtered row (line 5)',
    ]),
  );
});

test('leaves out hidden rows, with whatever is wrong in them, and says how many', async () => {
  const row = (name, paid, hidden = 0) => `<row hidden="${hidden}">${inline(name)}${inline(paid)}</row>`;
  const sheet = (...body) => workbook({ One: [row('name', 'paid'), ...body].join('') });
  const filtered = sheet(row('Ada', 1), row('Ada', 'n/a', 1), row('Bo', 2), row('Cy', 4, 'true'), row('Total', 3));
  const { rows, notes } = await read(filtered, 'name paid:number', { key: 'name' });
  expect(rows.map(({ key }) => key)).toEqual(['Ada', 'Bo']);
  expect(notes).toContain('left out 2 hidden or filtered rows (lines 3, 5); --hidden-rows changes that');
  expect((await valuesOf(filtered, 'name', { hiddenRows: true })).flat()).toEqual(['Ada', 'Ada', 'Bo', 'Cy']);
  expect(await refusalOf(sheet(row('Ada', 1, 1)), 'name')).toContain('or give --hidden-rows');
});

test('refuses cells that have no true value, if they are used', async () => {
  const said = await refusalOf(sample('spoiled'), 'card sum ratio');
  for (const what of [
    '"1.23457E+18" has lost digits',
    '"=1+1" is a formula that was never calculated',
    '"#DIV/0!" is a',
  ])
    expect(said).toContain(what);
});

const AWAITING = {
  'xl/workbook.xml': '<workbook><sheets><sheet name="One" r:id="r0"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>',
};

test.each([
  ['0', '<c/><c><f>A2*1.2</f><v>0</v></c>', '0'],
  ['0 for a shared formula', '<c/><c><f t="shared" si="0"/><v>0</v></c>', '0'],
  ['0 within an array formula', '<c><f t="array" ref="A2:B2">C2:D2</f><v>0</v></c><c><v>0</v></c>', '0'],
  ['an empty text', `${inline('x')}<c t="str"><f>A2</f><v></v></c>`, ''],
])('a result of %s is a placeholder only in a workbook that awaits calculation', async (_, cells, result) => {
  const sheets = { One: rows(inline('a') + inline('b'), cells) };
  expect(await valuesOf(workbook(sheets), 'b')).toEqual([[result]]);
  expect(await refusalOf(workbook(sheets, AWAITING), 'b')).toMatch(
    /line 2, column "b": .* was never calculated\nOpen the workbook in a spreadsheet/,
  );
});

test('a workbook that awaits calculation keeps its plain zeros, and the results that its writer gave', async () => {
  const cells = rows(inline('a'), '<c><f t="array" ref="A2">1+1</f><v>2</v></c>', '<c><v>0</v></c>');
  expect(await valuesOf(workbook({ One: cells }, AWAITING), 'a:number')).toEqual([['2'], ['0']]);
});

test('reads the booleans of a workbook', async () => {
  const cells = rows(inline('a'), '<c t="b"><v>1</v></c>', '<c t="b"><f>1=2</f><v>0</v></c>', '<c><v>0</v></c>');
  expect((await valuesOf(workbook({ One: cells }), 'a:boolean')).flat()).toEqual(['yes', 'no', 'no']);
});

test('any moment reads back to the second from its count of days', async () => {
  const styles = { 'xl/styles.xml': '<styles><cellXfs><xf numFmtId="22"/></cellXfs></styles>' };
  const second = fc.oneof(
    fc.nat(4e9),
    fc.tuple(fc.nat(40_000), fc.constantFrom(0, 86_399)).map(([day, at]) => day * 86_400 + at),
  );
  const readsBack = async (seconds) => {
    const cells = seconds.map((each) => `<c><v>${(25_569 + each / 86_400).toPrecision(15)}</v></c>`);
    expect((await valuesOf(workbook({ One: rows(inline('a'), ...cells) }, styles), 'a:datetime')).flat()).toEqual(
      seconds.map((each) => new Date(each * 1000).toISOString().replace(/(:00)?\.000Z/, '')),
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(second, { minLength: 1 }), readsBack), { seed: 6, numRuns: 50 });
});

test('reads every kind of cell, with or without a namespace prefix', async () => {
  const strings = '<x:sst><x:si><x:t>山田</x:t><x:rPh><x:t>ヤマダ</x:t></x:rPh></x:si></x:sst>';
  const cells = rows(
    inline('a'),
    '<x:c t="s"><x:v>0</x:v></x:c>',
    inline('R&amp;D'),
    '<c t="str"><f>A1</f><v>text</v></c>',
    '<c t="b"><v>1</v></c>',
    '<c t="d"><v>2031-03-14T00:00:00Z</v></c>',
    '<c><v>1E-7</v></c>',
    '<c><v>123456789012345</v></c>',
  );
  const values = await valuesOf(workbook({ One: cells }, { 'xl/sharedStrings.xml': strings }), 'a');
  expect(values.flat()).toEqual(['山田', 'R&D', 'text', 'TRUE', '2031-03-14', '0.0000001', '123456789012345']);
});

test('asks which sheet, if several have the columns', async () => {
  const bytes = workbook({
    May: rows(inline('a'), inline('1')),
    June: rows(inline('a'), inline('2')),
    Form: rows(inline('a')),
  });
  expect(await refusalOf(bytes, 'a')).toContain(
    'several sheets have the columns\n"May"\n"June"\nChoose one with --sheet',
  );
  expect(await valuesOf(bytes, 'a', { sheet: 'june' })).toEqual([['2']]);
  expect(await refusalOf(bytes, 'a', { sheet: 'July' })).toContain('no sheet "July"');
  expect(await refusalOf('a\n1', 'a', { sheet: 'May' })).toContain('not a workbook');
});

test.each([
  ['an old .xls workbook, or one with a password', () => Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['an OpenDocument file', () => zipSync({ 'content.xml': new Uint8Array(1) })],
  ['a Numbers file', () => zipSync({ 'Index/Document.iwa': new Uint8Array(1) })],
  ['damaged or cut short', () => sample('customers-1900').subarray(0, 2500)],
  [
    'damaged or cut short',
    () => workbook({ One: rows(inline('a'), inline('1')) }, { 'xl/s0.xml': '<worksheet><row>' }),
  ],
  ['it unpacks to more than', () => workbook({ One: ' '.repeat(120_000_000) })],
])('refuses a file: %s', async (cause, bytes) => {
  expect(await refusalOf(bytes(), 'a')).toContain(cause);
});
