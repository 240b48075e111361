// A batch's rows as the table reader takes them, from a file or from a program.

import type { TableFile } from '../../../batches/plan.ts';
import { MAX_TABLE_BYTES } from '../../../batches/table/index.ts';
import { messageOf, usageError } from '../../../contracts/errors.ts';
import type { FilesPort } from '../../../contracts/ports.ts';
import { quote } from '../../../text/text.ts';
import type { BatchRequest } from './request.ts';

const CELLS = 'A cell is a text, a number, true or false, a list of texts, or null.';

export async function readSource(source: BatchRequest['source'], files: FilesPort): Promise<TableFile> {
  if (typeof source === 'string') return { name: source, bytes: await files.read(source, MAX_TABLE_BYTES) };
  if (source.length === 0) throw usageError('the list of rows is empty', 'Give at least one row.');
  // As JSON Lines, so that a row's line is its place in the list.
  return { name: 'rows', bytes: new TextEncoder().encode(source.map(lineOf).join('\n')) };
}

function lineOf(row: object, at: number): string {
  const refuse = (flaw: string, next: string) => usageError(`row ${at + 1} ${flaw}`, next);
  if (typeof row !== 'object' || row === null || Array.isArray(row))
    throw refuse('is not an object', 'Give each row as an object, with a key for each column.');
  for (const [key, cell] of Object.entries(row)) {
    // JSON would write a date as it is in UTC, which may be another day, and NaN as an empty cell.
    if (cell instanceof Date)
      throw refuse(`has a Date in ${quote(key, 60)}`, 'Give it as a text, such as 2031-03-14 or 2031-03-14T09:30.');
    if (typeof cell === 'number' && !Number.isFinite(cell)) throw refuse(`has ${cell} in ${quote(key, 60)}`, CELLS);
  }
  try {
    return JSON.stringify(row, (_, cell) => (cell === undefined ? null : cell));
  } catch (error) {
    throw refuse(`is not JSON: ${messageOf(error)}`, CELLS);
  }
}
