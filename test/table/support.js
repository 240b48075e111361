import { strToU8, zipSync } from 'fflate';
import { expect } from 'vitest';
import { readTable } from '../../src/batches/table/index.ts';

/** Parameters are given as `name amount:number`. */
export function read(content, spec, options = {}) {
  const parameters = Object.fromEntries(
    spec.split(' ').map((entry) => [entry.split(':')[0], { type: entry.split(':')[1] ?? 'text' }]),
  );
  return readTable(typeof content === 'string' ? Buffer.from(content) : content, 'rows', { parameters, ...options });
}

export const valuesOf = async (...args) => (await read(...args)).rows.map(({ values }) => Object.values(values));

/** All that a refusal says. */
export async function refusalOf(...args) {
  const error = await read(...args).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: 'SurefootError', code: 'usage' });
  return [error.message, ...(error.advice.details ?? []), error.advice.next].join('\n');
}

export const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;

/** A workbook from the XML of its sheets' rows, by their names. */
export function workbook(sheets, parts = {}) {
  const each = (write) => Object.keys(sheets).map(write).join('');
  const files = {
    'xl/workbook.xml': `<workbook><sheets>${each((name, at) => `<sheet name="${name}" r:id="r${at}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<R>${each((_, at) => `<Relationship Id="r${at}" Target="s${at}.xml"/>`)}</R>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, at) => [
        `xl/s${at}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
    ...parts,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])), { level: 1 });
}
