// What there is to choose from in a file, also in one that cannot be read until the user has chosen.
import { SurefootError } from '../../contracts/errors.ts';
import type { Table } from '../../workflows/rows.ts';
import { isText, isZip, readSheet } from './formats.ts';
import { settledColumns } from './headers.ts';
import { layOut } from './layout.ts';
import { isUnicode } from './text.ts';
import type { TableRequest } from './wanted.ts';
import { sheetNamesIn } from './xlsx/workbook.ts';

export interface TableOutline extends Pick<Table, 'header' | 'columns'> {
  sheets: string[];
  /** It is text, and not Unicode. */
  hasCodePage: boolean;
  hasHiddenRows: boolean;
}

/** It has as much as can be read; `readTable` says what is wrong. A `table` that was read spares a second reading. */
export function outlineOf(bytes: Uint8Array, wanted: TableRequest, table?: Table): TableOutline {
  const outline: TableOutline = {
    sheets: [],
    header: [],
    columns: {},
    hasCodePage: isText(bytes) && !isUnicode(bytes),
    hasHiddenRows: false,
  };
  try {
    if (isZip(bytes)) outline.sheets = sheetNamesIn(bytes);
    const layout = table ?? layOut(readSheet(bytes, wanted), { ...wanted, hiddenRows: true });
    outline.header = layout.header;
    outline.hasHiddenRows = layout.hidden > 0;
    outline.columns = settledColumns(outline.header, wanted);
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
  }
  return outline;
}
