// Finds the table in a sheet: what is above it, beside it and below it is named, and left out.
import { advise, flag } from '../../contracts/advice.ts';
import { unguardCell } from '../../text/csv.ts';
import { plural, quote } from '../../text/text.ts';
import { isReportColumn, REPORT_COLUMNS, readingsIn } from '../report/columns.ts';
import type { Note } from './findings.ts';
import { withoutFooter } from './footer.ts';
import { findHeader, fold } from './headers.ts';
import type { Problem } from './problems.ts';
import {
  checkCells,
  commonest,
  filled,
  linesNamed,
  MAX_ROWS,
  numbersOf,
  refusal,
  type Sheet,
  type SheetLine,
  tooMany,
} from './sheet.ts';
import type { TableRequest } from './wanted.ts';

const RULE_OR_UNIT = /^(:?[-=]{3}[-=+:]*|[([]?([-%\p{Sc}]|kg|km|cm|mm|ml|USD|EUR|GBP)[)\]]?)$/u;

export interface BodyLine extends SheetLine {
  /** In a report: how its values were read when it was written. */
  earlier?: Map<string, string>;
}

export interface SheetLayout {
  header: string[];
  /** Each has one cell for each header. */
  body: BodyLine[];
  /** Lines whose cells cannot be told apart. */
  ragged: Problem[];
  isReport: boolean;
  /** How many rows are hidden, whether or not they are in the body. */
  hidden: number;
  notes: Note[];
}

export function layOut({ lines, format }: Sheet, wanted: TableRequest): SheetLayout {
  const { at, matches } = format === 'json' ? { at: 0, matches: 0 } : findHeader(lines, wanted);
  const head = lines[at];
  if (!head?.cells.length)
    throw refusal('table-empty', 'it is empty', 'Give a file with a header and at least one row.');
  const notes: Note[] = [];
  if (at > 0) {
    if (matches > 0) checkAbove(head, lines[at - 1] as SheetLine);
    const above = lines.slice(0, at);
    notes.push({ kind: 'title', lines: numbersOf(above), text: `passed over ${excerptOf(above)}, above the header` });
  }

  const isReport = head.cells.includes(REPORT_COLUMNS.status);
  let body = lines.slice(at + 1);
  if (format !== 'json' && !isReport) body = withoutFooter(withoutRepeats(body, head, notes), head, notes);
  if (body.length > MAX_ROWS) throw tooMany(MAX_ROWS, 'rows');
  const ragged = format === 'csv' ? raggedLines(body, head, notes) : [];
  const hidden = body.filter((line) => line.hidden).length;
  body = withoutHidden(body, wanted, notes);
  if (isReport) notes.push({ kind: 'is-report', text: 'it is a report, so its "surefoot" columns are left out' });

  const used = new Set<number>();
  for (const { cells } of [head, ...body]) for (const [column, cell] of cells.entries()) if (cell) used.add(column);
  const kept = [...used].filter((column) => !isReport || !isReportColumn(head.cells[column])).sort((a, b) => a - b);
  checkCells(kept.length * body.length);
  const cellsOf = ({ cells }: SheetLine) =>
    kept.map((column) => (isReport ? unguardCell(cells[column] ?? '') : (cells[column] ?? '')));
  const readings = isReport ? head.cells.indexOf(REPORT_COLUMNS.readings) : -1;
  const aligned = body.map(
    (line): BodyLine => ({
      number: line.number,
      cells: cellsOf(line),
      ...(line.kinds && { kinds: kept.map((column) => line.kinds?.[column]) }),
      ...(readings >= 0 && { earlier: readingsIn(line.cells[readings] ?? '') }),
    }),
  );
  // A row of a report whose own cells were cleared is gone, like any empty row.
  return {
    header: cellsOf(head),
    body: aligned.filter(({ cells }) => cells.some(Boolean)),
    ragged,
    isReport,
    hidden,
    notes,
  };
}

const excerptOf = (lines: SheetLine[]) =>
  `${linesNamed(lines)} (${quote(filled(lines[0] as SheetLine).join(' '), 50)})`;

/** Sorting a file can take its header along, and the rows above it must not pass for a title. */
function checkAbove(head: SheetLine, above: SheetLine): void {
  const cells = filled(above);
  const isFull = cells.length >= Math.max(2, filled(head).length);
  if (isFull && above.number === head.number - 1 && !/^# |:$/.test(cells[0] ?? ''))
    throw refusal(
      'table-row-above-header',
      `the header is on line ${head.number}, and ${excerptOf([above])} above it looks like a row`,
      'Move the header above all rows, or put an empty line between it and a title.',
      { about: { line: above.number } },
    );
}

/** A person who filters a sheet means the rows that show. */
function withoutHidden(body: SheetLine[], { hiddenRows }: TableRequest, notes: Note[]): SheetLine[] {
  const hidden = body.filter((line) => line.hidden);
  if (hidden.length === 0) return body;
  const rows = `${plural(hidden.length, 'hidden or filtered row')} (${linesNamed(hidden)})`;
  if (hiddenRows) {
    notes.push({ kind: 'hidden-included', lines: numbersOf(hidden), text: `included ${rows}` });
    return body;
  }
  if (hidden.length === body.length)
    throw refusal(
      'table-hidden',
      'all its rows are hidden or filtered out',
      advise`Show some of them, or give ${flag('hidden-rows')}.`,
    );
  notes.push({
    kind: 'hidden-left-out',
    lines: numbersOf(hidden),
    text: advise`left out ${rows}; ${flag('hidden-rows')} changes that`,
  });
  return body.filter((line) => !line.hidden);
}

/** Joined exports repeat their header, and tables for reading have a rule or units under it. */
function withoutRepeats(body: SheetLine[], head: SheetLine, notes: Note[]): SheetLine[] {
  const names = head.cells.map(fold);
  const isRepeat = ({ cells }: SheetLine) =>
    names.length > 1 ? names.every((name, at) => fold(cells[at] ?? '') === name) : cells[0] === head.cells[0];
  const isSubheader = (line: SheetLine) =>
    line === body[0] &&
    (names.length > 1 || line.cells[0]?.startsWith('---')) &&
    filled(line).every((cell) => RULE_OR_UNIT.test(cell));
  const repeats = new Set(body.filter((line) => isRepeat(line) || isSubheader(line)));
  if (repeats.size > 0)
    notes.push({
      kind: 'header-again',
      lines: numbersOf([...repeats]),
      text: `passed over ${excerptOf([...repeats])}, as part of the header`,
    });
  return body.filter((line) => !repeats.has(line));
}

/** One delimiter too many moves every later cell, even if the last of them is empty. */
function raggedLines(body: SheetLine[], head: SheetLine, notes: Note[]): Problem[] {
  const width = head.cells.length;
  const short = body.filter(({ cells }) => cells.length <= head.cells.findLastIndex(Boolean));
  if (short.length > 0)
    notes.push({
      kind: 'short-lines',
      lines: numbersOf(short),
      text: `the last cells of ${linesNamed(short)} are missing, and count as empty`,
    });
  const usual = Math.max(width, commonest(body.map(({ cells }) => cells.length)));
  return body
    .filter(({ cells }) => cells.length > usual || cells.findLastIndex(Boolean) >= width)
    .map(({ number, cells }) => ({
      kind: 'ragged',
      line: number,
      text: `line ${number} has ${cells.length} cells, and the header has ${width}`,
    }));
}
