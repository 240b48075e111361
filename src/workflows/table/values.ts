// A column's cells as the values of a parameter. An empty cell has none.
import { quote } from '../../contracts/text.ts';
import { type Column, cellOf, complain, soundLines } from './column.ts';
import { type Readings, settle } from './convention.ts';
import { dateReader, PIVOT_YEAR } from './dates.ts';
import type { BodyLine } from './layout.ts';
import { readNumber } from './numbers.ts';
import { DATE_ORDERS, type Wanted } from './wanted.ts';

export type Values = Map<BodyLine, string>;

export function textValues(column: Column): Values {
  return new Map(Array.from(soundLines(column), (line) => [line, cellOf(column, line)]));
}

export function numberValues(column: Column, given: Wanted['decimal'], usual: Wanted['decimal']): Values {
  const cells = new Map<BodyLine, Readings>();
  let first: { unit: string; line: number } | undefined;
  for (const line of soundLines(column)) {
    const number = readNumber(cellOf(column, line), column.header);
    if (!number) {
      complain(column, line, 'is not a number');
      continue;
    }
    const { unit, readings } = number;
    if (!first || (!first.unit && unit && unit !== '%')) first = { unit, line: line.number };
    // A sum without its currency is plain enough, but 0.15 among percentages is not.
    if (unit !== first.unit && (unit || first.unit === '%'))
      complain(column, line, `has another unit than line ${first.line}`, 'Write the whole column in one way.');
    const isExact = line.kinds?.[column.at] === 'number';
    cells.set(line, isExact ? { point: readings.point, comma: readings.point } : readings);
  }
  if (first?.unit) column.notes.push(`${quote(column.header, 40)} is read without its ${quote(first.unit)}`);
  const names = { point: 'with a decimal point', comma: 'with a decimal comma' };
  return settle(column, cells, { flag: '--decimal', names, given, usual });
}

export function dateValues(column: Column, given: Wanted['dates']): Values {
  const readDate = dateReader();
  const cells = new Map<BodyLine, Readings>();
  let short: BodyLine | undefined;
  let timed = false;
  for (const line of soundLines(column)) {
    const cell = cellOf(column, line);
    const date = readDate(cell);
    if (date) cells.set(line, date.readings);
    else if (/^\d{5}(\.\d+)?$/.test(cell))
      complain(column, line, "is a spreadsheet's count of days", 'Format the column as dates, and save it again.');
    else complain(column, line, 'is not a date');
    if (date?.shortYear && !Object.values(date.readings).includes(line.earlier?.get(column.name) ?? '')) short ??= line;
    timed ||= date?.hasTime ?? false;
  }

  const name = quote(column.header, 40);
  const century = `two-digit years run from ${1900 + PIVOT_YEAR} to ${1999 + PIVOT_YEAR}`;
  if (short && !given) {
    complain(
      column,
      short,
      `has a two-digit year: ${meaningsOf(cells.get(short) ?? {})}`,
      `Write years in full, or give --dates: then ${century}.`,
    );
    return new Map();
  }
  if (short) column.notes.push(`in ${name}, ${century}`);
  if (timed) column.notes.push(`${name} is read without its times of day`);
  const names = { dmy: 'day first', mdy: 'month first', ymd: 'year first' };
  return settle(column, cells, { flag: '--dates', names, given });
}

function meaningsOf(readings: Readings): string {
  const orders = DATE_ORDERS.filter((order) => readings[order]);
  const meanings = orders.map((order) => `${readings[order]} (--dates ${order})`);
  const otherCentury = readings[orders[0] as string]?.replace(/^\d\d/, (century) => (century === '19' ? '20' : '19'));
  return `it could be ${[...meanings, ...(orders.length === 1 ? [otherCentury] : [])].join(' or ')}`;
}
