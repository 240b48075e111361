// A file as people save it, read into rows. Whatever could be misread is refused before any row is given out.

import { hintsAmong, inShell } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import type { InputFormat, Row, Table } from '../../workflows/rows.ts';
import { KEY_READING } from '../report/columns.ts';
import { type Column, cellOf } from './column.ts';
import { type Note, problemsOf, TableError, type TableNote } from './findings.ts';
import { readSheet } from './formats.ts';
import { matchColumns } from './headers.ts';
import { layOut } from './layout.ts';
import { listValues } from './lists.ts';
import { Problems } from './problems.ts';
import { linesNamed, MAX_TABLE_BYTES, numbersOf, refusal, type Sheet, type SheetLine, tooMany } from './sheet.ts';
import { booleanValues, type ColumnValues, checkKeys, dateValues, numberValues, textValues } from './values.ts';
import type { TableRequest } from './wanted.ts';

export { MAX_TABLE_BYTES, type TableRequest };

export interface NotedTable extends Table {
  /** Its `notes`, as data. */
  noted: TableNote[];
}

export async function readTable(bytes: Uint8Array, fileName: string, wanted: TableRequest): Promise<NotedTable> {
  try {
    if (bytes.length > MAX_TABLE_BYTES) throw tooMany(MAX_TABLE_BYTES, 'bytes');
    return tableOf(readSheet(bytes, wanted), wanted);
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
    throw new TableError(`cannot read ${quote(fileName)}: ${error.message}`, error.advice, problemsOf(error));
  }
}

function tableOf(sheet: Sheet, wanted: TableRequest): NotedTable {
  const { header, body, ragged, isReport, hidden, ...layout } = layOut(sheet, wanted);
  const notes: Note[] = [...sheet.notes, ...layout.notes];
  const positions = matchColumns(header, wanted);
  if (body.length === 0)
    throw refusal('table-empty', 'it has a header and no rows', 'Give a file with at least one row.');
  const problems = new Problems();
  for (const problem of ragged)
    problems.add('', problem, `Put quotes around a cell that has ${quote(sheet.delimiter ?? '')} in it.`);
  problems.throwAny();

  const columnAt = (at: number, name: string): Column => ({
    header: header[at] ?? '',
    at,
    name,
    body,
    problems,
    notes,
  });
  const read = [...positions.parameters].map(([name, at]) => {
    const column = columnAt(at, name);
    noteEmptyCells(column);
    return { column, values: valuesOf(column, sheet, wanted) };
  });
  let keys: ColumnValues | undefined;
  if (positions.key !== undefined) {
    const column = columnAt(positions.key, KEY_READING);
    // A parameter's value stays the same when a spreadsheet writes its cell another way.
    keys = read.find(({ column: { at } }) => at === column.at)?.values ?? textValues(column);
    checkKeys(column, keys);
  }
  problems.throwAny();

  const rows = body.map(
    (line): Row => ({
      line: line.number,
      cells: line.cells,
      values: Object.fromEntries(read.map(({ column, values }) => [column.name, values.get(line) ?? ''])),
      ...decimalsOf(line),
      ...(keys && { key: keys.get(line) }),
    }),
  );
  const columns = Object.fromEntries(read.map(({ column }) => [column.name, column.header]));
  const origin = { delimiter: reportDelimiter(sheet, header, wanted), isReport };
  const texts = notes.map(({ text }) => text);
  return { header, rows, columns, origin, hidden, noted: notes, notes: texts.map(inShell), hints: hintsAmong(texts) };
}

function valuesOf(column: Column, { delimiter }: Sheet, { parameters, dates, decimal }: TableRequest): ColumnValues {
  const type = parameters[column.name]?.type ?? 'text';
  switch (type) {
    case 'text':
      return textValues(column);
    case 'number':
      // Where the decimal mark is a comma, spreadsheets part cells with something else.
      return numberValues(column, decimal, delimiter === ',' ? 'point' : undefined);
    case 'date':
    case 'datetime':
      return dateValues(column, type, dates);
    case 'boolean':
      return booleanValues(column);
    case 'list':
      return listValues(column);
  }
}

function decimalsOf({ cells, kinds }: SheetLine): Pick<Row, 'decimals'> {
  const decimals = kinds?.flatMap((kind, at) =>
    kind === 'number' && /^-?\d+\.\d+%?$/.test(cells[at] ?? '') ? at : [],
  );
  return decimals?.length ? { decimals } : {};
}

function noteEmptyCells(column: Column): void {
  const { header, body, notes } = column;
  const empty = body.filter((line) => !cellOf(column, line));
  if (empty.length > 0)
    notes.push({
      kind: 'empty-cells',
      column: header,
      lines: numbersOf(empty),
      text: `${quote(header, 40)} is empty on ${linesNamed(empty)}`,
    });
}

/** A spreadsheet splits a .csv at a semicolon where the decimal mark is a comma, and elsewhere at a comma. */
function reportDelimiter({ delimiter }: Sheet, header: string[], { decimal }: TableRequest): InputFormat['delimiter'] {
  if (header.length > 1 && (delimiter === ',' || delimiter === ';')) return delimiter;
  // Where the file does not tell, the spreadsheet is taken to follow the region of this computer.
  const hasDecimalComma = decimal ? decimal === 'comma' : (0.5).toLocaleString().includes(',');
  return hasDecimalComma ? ';' : ',';
}
