// What every format is read into, and how large it may be.
import type { Advice } from '../../contracts/advice.ts';
import type { BatchCause } from '../../contracts/causes/batches.ts';
import type { About } from '../../contracts/errors.ts';
import { capped } from '../../text/text.ts';
import { type Note, TableError, type TableProblem } from './findings.ts';

export const MAX_TABLE_BYTES = 100_000_000;
export const MAX_ROWS = 200_000;
export const MAX_COLUMNS = 500;
const MAX_CELLS = 5_000_000;
/** The header is among this many of the first lines that hold something. */
export const TOP_LINES = 50;
export const MAX_DETAILS = 12;

/** What a format knows of a cell beside its text. A `number` has a decimal point, whatever its neighbours have. */
export type CellKind = 'number' | 'uncalculated' | 'list';

export interface SheetLine {
  number: number;
  cells: string[];
  kinds?: (CellKind | undefined)[];
  hidden?: boolean;
}

export interface Sheet {
  format: 'csv' | 'xlsx' | 'json';
  /** Those that hold something. In JSON, the first has the keys. */
  lines: SheetLine[];
  delimiter?: string;
  notes: Note[];
}

interface Particulars {
  about?: About;
  details?: Advice[];
  problems?: TableProblem[];
}

export function refusal(
  cause: BatchCause,
  why: Advice,
  next: Advice,
  { about, details = [], problems }: Particulars = {},
): TableError {
  const listed = details.length > 0 && { details: capped(details, MAX_DETAILS) };
  return new TableError(why, { cause, next, ...(about && { about }), ...listed }, problems);
}

export const tooMany = (limit: number, things: string) =>
  refusal(
    things === 'columns' ? 'table-too-wide' : 'table-too-large',
    `it has more than ${limit.toLocaleString('en')} ${things}`,
    things === 'columns' ? 'Delete the columns that are not needed.' : 'Split it into smaller files.',
  );

export const filled = ({ cells }: SheetLine) => cells.filter(Boolean);

export const numbersOf = (lines: SheetLine[]) => lines.map(({ number }) => number);

export function linesNamed(lines: SheetLine[]): string {
  const numbers = numbersOf(lines).map(String);
  return `${lines.length === 1 ? 'line' : 'lines'} ${capped(numbers, 5).join(', ').replace(', …', '')}`;
}

/** Gathers a sheet's lines, and refuses the one that passes a limit. */
export class SheetBuilder {
  readonly lines: SheetLine[] = [];
  #cells = 0;

  add(line: SheetLine): void {
    line.cells = line.cells.map(cleaned);
    const width = line.cells.findLastIndex(Boolean) + 1;
    if (width === 0) return;
    if (width > MAX_COLUMNS) throw tooMany(MAX_COLUMNS, 'columns');
    // The margin is for titles and totals, which cannot be told from rows yet.
    if (this.lines.length >= MAX_ROWS + 2 * TOP_LINES) throw tooMany(MAX_ROWS, 'rows');
    if (line.cells.length > MAX_COLUMNS) line.cells = line.cells.slice(0, MAX_COLUMNS);
    this.#cells += line.cells.length;
    checkCells(this.#cells);
    this.lines.push(line);
  }
}

export function checkCells(count: number): void {
  if (count > MAX_CELLS) throw tooMany(MAX_CELLS, 'cells');
}

/** Fixed-width exports pad with NUL, and macOS keeps an accent apart from its letter. Neither shows. */
function cleaned(cell: string): string {
  if (!/[\0\p{M}]/u.test(cell)) return cell.trim();
  // Not the whole text, since that would also replace the variant ideographs of Japanese names.
  return cell
    .replaceAll('\0', '')
    .replace(/\P{M}\p{M}{1,4}/gu, (letter) => letter.normalize())
    .trim();
}

export function commonest(numbers: number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || a - b)[0]?.[0] ?? 0;
}
