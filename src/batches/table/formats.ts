// Tells a file's format from its content, since exports are often named for a format that they do not have.
import { advise, flag } from '../../contracts/advice.ts';
import { readCsv } from './csv.ts';
import { readJson } from './json.ts';
import { refusal, type Sheet } from './sheet.ts';
import { SAVE_AS_UTF8, textOf } from './text.ts';
import type { TableRequest } from './wanted.ts';
import { readWorkbook, SAVE_AS_XLSX } from './xlsx/workbook.ts';

const OTHER_FORMATS: [start: RegExp, what: string, next: string][] = [
  [
    /^\xd0\xcf.\xe0/,
    'an old .xls workbook, or one with a password',
    'Open it, remove any password, and save it as .xlsx or as CSV UTF-8.',
  ],
  [/^%PDF-/, 'a PDF', 'Export the table from its source as .xlsx or as CSV.'],
  [/^.\x8b/, 'compressed with gzip', 'Unpack it first.'],
  [/^(\xff\xfe\0\0|\0\0\xfe\xff)/, 'UTF-32 text', SAVE_AS_UTF8],
  [/^\{\\rtf/, 'rich text', 'Save it as plain text.'],
];

const startOf = (bytes: Uint8Array) => String.fromCharCode(...bytes.subarray(0, 8));

export const isZip = (bytes: Uint8Array) => startOf(bytes).startsWith('PK\x03\x04');

export const isText = (bytes: Uint8Array): boolean =>
  !isZip(bytes) && !OTHER_FORMATS.some(([pattern]) => pattern.test(startOf(bytes)));

export function readSheet(bytes: Uint8Array, wanted: TableRequest): Sheet {
  if (isZip(bytes)) return readWorkbook(bytes, wanted);
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(startOf(bytes)));
  if (other) throw refusal('table-format', `it is ${other[1]}`, other[2]);
  if (wanted.sheet !== undefined)
    throw refusal('table-sheet', 'it is not a workbook, so it has no sheets', advise`Leave out ${flag('sheet')}.`);

  const { text, notes } = textOf(bytes, wanted.encoding);
  const top = text.trimStart().slice(0, 1000);
  if (/^<(\?xml|!doctype|html|table|meta|head|body)/i.test(top))
    throw refusal('table-format', 'it is HTML or XML', SAVE_AS_XLSX);
  const sheet = /^(\/\/.*\s+)*(\[\s*)?(\{\s*["}]|\]\s*$)/.test(top) ? readJson(text) : readCsv(text, wanted);
  return { ...sheet, notes: [...notes, ...sheet.notes] };
}
