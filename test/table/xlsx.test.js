import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { inline, read, refusalOf, valuesOf, workbook } from './support.js';

const sample = (name) => readFileSync(new URL(`samples/${name}.xlsx`, import.meta.url));
const rows = (...cells) => cells.map((cell) => `<row>${cell}</row>`).join('');

test.each([1900, 1904])('reads a workbook that counts days from %i', async (epoch) => {
  const table = await read(
    sample(`customers-${epoch}`),
    'name zip amount:number joined:date share:number team at phone',
  );
  expect(table.rows.map(({ line, values }) => [line, ...Object.values(values)])).toEqual([
    [4, 'Ada Lovelace', '01234', '1.234', '2031-04-03', '7', 'North', '09:30', '(202) 555-0143'],
    [5, 'Zoë\r\nNg', '90210', '0.3', '1999-12-31', '12.5', 'North', '17:00:05', '555-0143'],
  ]);
  expect(table.notes).toEqual(
    expect.arrayContaining([
      'read the sheet "Customers", of 2',
      'left out line 6 ("Total 1.534") as totals',
      '1 hidden or filtered row is included: line 5',
    ]),
  );
});

test('refuses cells that have no true value, if they are used', async () => {
  const said = await refusalOf(sample('spoiled'), 'card sum ratio');
  for (const what of ['"1.23457E+18" has lost digits', '"=1+1" is a formula without a result', '"#DIV/0!" is a'])
    expect(said).toContain(what);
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
