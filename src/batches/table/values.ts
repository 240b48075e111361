// A column's cells as the values of a parameter. An empty cell has none.

import { type Advice, advise, flag, joined } from '../../contracts/advice.ts';
import { quote } from '../../text/text.ts';
import { yesOrNo } from '../../values/booleans.ts';
import { PIVOT_YEAR, readDate, type WrittenDate } from '../../values/cell-dates.ts';
import { readNumber } from '../../values/cell-numbers.ts';
import { type Column, cellOf, complain, soundLines } from './column.ts';
import { type Readings, settle } from './convention.ts';
import type { OpenCell } from './findings.ts';
import type { BodyLine } from './layout.ts';
import type { Problem } from './problems.ts';
import { linesNamed, numbersOf, type SheetLine } from './sheet.ts';
import { DATE_ORDERS, type TableRequest } from './wanted.ts';

export type ColumnValues = Map<BodyLine, string>;

export function textValues(column: Column): ColumnValues {
  const values: ColumnValues = new Map();
  for (const line of soundLines(column)) {
    const [cell, earlier] = [cellOf(column, line), line.earlier?.get(column.name)];
    // A report writes a workbook's numbers with the decimal mark of the spreadsheet that will open it.
    values.set(line, earlier?.replace('.', ',') === cell ? earlier : cell);
  }
  return values;
}

export function booleanValues(column: Column): ColumnValues {
  const values: ColumnValues = new Map();
  for (const line of soundLines(column)) {
    const answer = yesOrNo(cellOf(column, line));
    if (answer) values.set(line, answer);
    else complain(column, line, 'not-yes-or-no', 'is neither yes nor no', 'Write yes or no, or leave the cell empty.');
  }
  return values;
}

export function numberValues(
  column: Column,
  given: TableRequest['decimal'],
  usual: TableRequest['decimal'],
): ColumnValues {
  const cells = new Map<BodyLine, Readings>();
  let first: { unit: string; line: number } | undefined;
  for (const line of soundLines(column)) {
    const number = readNumber(cellOf(column, line), column.header);
    if (!number) {
      complain(column, line, 'not-number', 'is not a number');
      continue;
    }
    const { unit, readings } = number;
    if (!first || (!first.unit && unit && unit !== '%')) first = { unit, line: line.number };
    // An amount may lack its currency, but a bare 0.15 among percentages is ambiguous.
    if (unit !== first.unit && (unit || first.unit === '%'))
      complain(
        column,
        line,
        'written-otherwise',
        `has another unit than line ${first.line}`,
        'Write the whole column in one way.',
      );
    const isExact = line.kinds?.[column.at] === 'number';
    cells.set(line, isExact ? { point: readings.point, comma: readings.point } : readings);
  }
  if (first?.unit)
    column.notes.push({
      kind: 'without-unit',
      column: column.header,
      unit: first.unit,
      text: `${quote(column.header, 40)} is read without its ${quote(first.unit)}`,
    });
  const names = { point: 'with a decimal point', comma: 'with a decimal comma' };
  return settle(column, cells, { flag: 'decimal', names, given, usual });
}

export function dateValues(column: Column, type: 'date' | 'datetime', given: TableRequest['dates']): ColumnValues {
  const cells = new Map<BodyLine, Readings>();
  let short: BodyLine | undefined;
  const dates = new Map<BodyLine, WrittenDate>();
  for (const line of soundLines(column)) {
    const cell = cellOf(column, line);
    const date = readDate(cell);
    if (!date) {
      if (/^\d{5}([.,]\d+)?$/.test(cell))
        complain(
          column,
          line,
          'day-count',
          "is a spreadsheet's count of days",
          'Format the column as dates, and save it again.',
        );
      else complain(column, line, 'not-date', type === 'date' ? 'is not a date' : 'is not a date with a time');
      continue;
    }
    const readings = type === 'date' ? date.readings : withTime(column, line, date);
    if (!readings) continue;
    dates.set(line, date);
    cells.set(line, readings);
    if (date.shortYear && !Object.values(readings).includes(line.earlier?.get(column.name) ?? '')) short ??= line;
  }

  const name = quote(column.header, 40);
  const century = `two-digit years run from ${1900 + PIVOT_YEAR} to ${1999 + PIVOT_YEAR}`;
  if (short && !given) {
    complain(
      column,
      short,
      shortYear(cells.get(short) ?? {}),
      advise`has a two-digit year: ${meaningsOf(cells.get(short) ?? {})}`,
      advise`Write years in full, or give ${flag('dates')}: then ${century}.`,
    );
    return new Map();
  }
  if (short) column.notes.push({ kind: 'century', column: column.header, text: `in ${name}, ${century}` });
  noteTimes(column, type, dates);
  const names = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };
  return settle(column, cells, { flag: 'dates', names, given });
}

function withTime(column: Column, line: BodyLine, { readings, time }: WrittenDate): Readings | undefined {
  const clock = time ? time.clock : '00:00';
  if (!clock) return void complain(column, line, 'not-time', 'has a time that no clock shows');
  const timed = Object.fromEntries(Object.entries(readings).map(([order, day]) => [order, day && `${day}T${clock}`]));
  // A spreadsheet saves only what it shows, and it shows no seconds unless it is told to.
  const earlier = line.earlier?.get(column.name) ?? '';
  if (!Object.values(timed).some((value) => value && earlier.startsWith(`${value}:`))) return timed;
  return void complain(
    column,
    line,
    'lost-digits',
    `was ${earlier} when this report was written`,
    'Format the column with seconds, and save it again.',
  );
}

function noteTimes({ header, notes }: Column, type: 'date' | 'datetime', dates: Map<BodyLine, WrittenDate>): void {
  const name = quote(header, 40);
  const where = (holds: (date: WrittenDate) => unknown) =>
    [...dates].flatMap(([line, date]) => (holds(date) ? line : []));
  if (type === 'date') {
    if (where(({ time }) => time && time.clock !== '00:00').length > 0)
      notes.push({ kind: 'without-times', column: header, text: `${name} is read without its times of day` });
    return;
  }
  const untimed = where(({ time }) => !time);
  if (untimed.length > 0)
    notes.push({
      kind: 'midnight',
      column: header,
      lines: numbersOf(untimed),
      text: `${name} is read as midnight on ${linesNamed(untimed)}`,
    });
  if (where(({ time }) => time?.hasZone).length > 0)
    notes.push({
      kind: 'without-zones',
      column: header,
      text: `${name} is read without its time zones: each time stays as it is written`,
    });
}

const shortYear = (readings: Readings): OpenCell => ({
  kind: 'short-year',
  readings: Object.entries(readings).filter((entry): entry is [string, string] => Boolean(entry[1])),
});

function meaningsOf(readings: Readings): Advice {
  const orders = DATE_ORDERS.filter((order) => readings[order]);
  const meanings = orders.map((order) => advise`${readings[order] as string} (${flag('dates', order)})`);
  const otherCentury = readings[orders[0] as string]?.replace(/^\d\d/, (century) => (century === '19' ? '20' : '19'));
  return advise`it could be ${joined([...meanings, ...(orders.length === 1 && otherCentury ? [otherCentury] : [])], ' or ')}`;
}

/** Rows with one key would count as one row, and the second would never be sent. */
export function checkKeys(column: Column, keys: ColumnValues): void {
  const name = `the key ${quote(column.header, 40)}`;
  const complain = (problem: Problem) => column.problems.add(name, problem, 'Give every row a key of its own.');
  const empty = column.body.filter((line) => !cellOf(column, line));
  if (empty.length > 0)
    complain({
      kind: 'key-empty',
      column: column.header,
      lines: numbersOf(empty),
      text: `${name} is empty on ${linesNamed(empty)}`,
    });

  const seen = new Map<string, { key: string; lines: SheetLine[] }>();
  for (const [line, key] of keys) {
    const same = seen.get(key.toLowerCase());
    if (same) same.lines.push(line);
    else seen.set(key.toLowerCase(), { key, lines: [line] });
  }
  for (const { key, lines } of seen.values())
    if (lines.length > 1)
      complain({
        kind: 'key-twice',
        column: column.header,
        key,
        lines: numbersOf(lines),
        text: `${name} is ${quote(key, 40)} on ${linesNamed(lines)}`,
      });
}
