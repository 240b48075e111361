// What there is to choose from in a file, also in one that cannot be read until the user has chosen.
import { isSurefootError } from '../../contracts/errors.ts';
import type { Table } from '../rows.ts';
import { isZip, readSheet } from './formats.ts';
import { settledColumns } from './headers.ts';
import { layOut } from './layout.ts';
import type { Wanted } from './wanted.ts';
import { sheetNamesIn } from './xlsx/workbook.ts';

export interface Outline extends Pick<Table, 'header' | 'columns'> {
  sheets: string[];
}

/** It has as much as can be read; `readTable` says what is wrong. A `table` that was read spares a second reading. */
export function outlineOf(bytes: Uint8Array, wanted: Wanted, table?: Table): Outline {
  const outline: Outline = { sheets: [], header: [], columns: {} };
  try {
    if (isZip(bytes)) outline.sheets = sheetNamesIn(bytes);
    outline.header = (table ?? layOut(readSheet(bytes, wanted), wanted)).header;
    outline.columns = settledColumns(outline.header, wanted);
  } catch (error) {
    if (!isSurefootError(error)) throw error;
  }
  return outline;
}
