// One column of a table, as its values are read.
import { type Advice, advise } from '../../contracts/advice.ts';
import { quote } from '../../text/text.ts';
import { isRounded } from '../../values/cell-numbers.ts';
import type { CellFlaw, Note, OpenCell } from './findings.ts';
import type { BodyLine } from './layout.ts';
import type { Problems } from './problems.ts';

export interface Column {
  header: string;
  at: number;
  /** The name under which a report keeps its readings. */
  name: string;
  body: BodyLine[];
  problems: Problems;
  notes: Note[];
}

const SPREADSHEET_ERROR =
  /^(#(DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!|NV|WERT!|BEZUG!|ZAHL!)|#{5,})$/;
const KEEP_AS_TEXT = 'Take the values from their source again, into a column that is formatted as text.';
const CALCULATE =
  'Open the workbook in a spreadsheet, let it calculate (Ctrl+Shift+F9 in LibreOffice), and save it again.';

export const cellOf = ({ at }: Column, { cells }: BodyLine) => cells[at] ?? '';

export function complain(
  column: Column,
  line: BodyLine,
  flaw: CellFlaw | OpenCell,
  what: Advice,
  remedy?: Advice,
): void {
  const place = `line ${line.number}, column ${quote(column.header, 40)}`;
  const cell = cellOf(column, line);
  const text = advise`${place}: ${quote(cell, 40)} ${what}`;
  const found = typeof flaw === 'string' ? { kind: flaw } : flaw;
  column.problems.add(column.header, { ...found, line: line.number, column: column.header, cell, text }, remedy);
}

/** The lines whose cell holds a value. A cell that is unusable for any type is reported as a problem. */
export function* soundLines(column: Column, takes?: 'list'): Generator<BodyLine> {
  for (const line of column.body) {
    if (column.problems.isFull(column.header)) return;
    const flaw = flawIn(column, line, takes);
    if (flaw) complain(column, line, ...flaw);
    else if (cellOf(column, line)) yield line;
  }
}

function flawIn(
  column: Column,
  line: BodyLine,
  takes?: 'list',
): [flaw: CellFlaw, what: string, remedy?: string] | undefined {
  const cell = cellOf(column, line);
  const kind = line.kinds?.[column.at];
  const earlier = line.earlier?.get(column.name) ?? '';
  if (kind === 'list' && !takes) return ['is-list', 'is a list', 'Mend the file, or give its parameter the type list.'];
  if (kind === 'uncalculated') return ['uncalculated', 'is a formula that was never calculated', CALCULATE];
  if (SPREADSHEET_ERROR.test(cell)) return ['spreadsheet-error', "is a spreadsheet's error"];
  if (isRounded(cell)) return ['lost-digits', 'has lost digits to a spreadsheet', KEEP_AS_TEXT];
  if (cell.includes('\ufffd')) return ['lost-character', 'has lost a character to a wrong encoding'];
  if (/^[0+]\d+$/.test(earlier) && cell !== earlier && cell === earlier.replace(/^\+?0*(?=\d)/, ''))
    return ['lost-digits', `was ${quote(earlier, 40)} when this report was written`, KEEP_AS_TEXT];
  return undefined;
}
