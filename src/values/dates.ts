// One date, as a caller gives it and as a field shows it.
import { monthIn } from '../lexicon/months.ts';
import { type Day, isoOf, validDay } from './days.ts';

/** How a field writes its dates, such as DD/MM/YYYY. */
export interface DateFormat {
  order: ('year' | 'month' | 'day')[];
  separator: string;
}

const NUMERIC = /^(\d{1,4})\s?([-/.年])\s?(\d{1,2})\s?[-/.月]\s?(\d{1,4})日?$/;

/** Reads a date in any usual writing. Without a format, 03/04/2031 is ambiguous. */
export function parseDate(source: string, format?: DateFormat): Day | 'ambiguous' | undefined {
  const text = source.trim();
  const [, first, , second, third] = NUMERIC.exec(text) ?? [];
  if (!first) {
    const month = text
      .match(/\p{L}{3,}/gu)
      ?.map((word) => monthIn(word))
      .findLast(Boolean);
    const numbers = text.match(/\d+/g)?.map(Number) ?? [];
    return month && numbers.length === 2 ? validDay(Math.max(...numbers), month, Math.min(...numbers)) : undefined;
  }
  const [a, b, c] = [Number(first), Number(second), Number(third)];
  if (first.length === 4) return validDay(a, b, c);
  const [dayFirst, monthFirst] = [validDay(c, b, a), validDay(c, a, b)];
  if (format?.order[0] === 'day') return dayFirst;
  if (format?.order[0] === 'month') return monthFirst;
  return dayFirst && monthFirst && a !== b ? 'ambiguous' : (dayFirst ?? monthFirst);
}

/** The ends of `A to B`, `A..B` or `A – B`; any other text is alone. */
export function splitRange(text: string): string[] {
  return text.split(/\s+(?:to|[-–—~→])\s+|\.\./).map((end) => end.trim());
}

/** From a pattern such as DD/MM/YYYY, or from a date that can be read only one way. */
export function formatIn(text: string): DateFormat | undefined {
  const pattern = /\b(d{1,2}|m{1,2}|y{4})([-/.])(d{1,2}|m{1,2})\2(d{1,2}|y{4})\b/i.exec(text);
  const names = { d: 'day', m: 'month', y: 'year' } as const;
  if (pattern) {
    const order = [1, 3, 4].map((at) => names[pattern[at]?.[0]?.toLowerCase() as 'd' | 'm' | 'y']);
    return new Set(order).size === 3 ? { order, separator: pattern[2] as string } : undefined;
  }
  const [, first = '', separator = '', second, third = ''] = NUMERIC.exec(text.trim()) ?? [];
  if (separator === '年') return undefined;
  if (first.length === 4) return { order: ['year', 'month', 'day'], separator };
  if (third.length !== 4) return undefined;
  if (Number(first) > 12) return { order: ['day', 'month', 'year'], separator };
  return Number(second) > 12 ? { order: ['month', 'day', 'year'], separator } : undefined;
}

export function writeDate(date: Day, { order, separator }: DateFormat): string {
  return order.map((part) => String(date[part]).padStart(2, '0')).join(separator);
}

/** Whether a text writes this date. With no format, either order will do, except that dots put the day first. */
export function showsDate(text: string, date: Day, format?: DateFormat): boolean {
  // A field for both gives the day a time of its own.
  const withCentury = text
    .replace(/,?[T\s]\s*\d{1,2}:\d\d(:\d\d)?( ?[ap]m)?$/i, '')
    .replace(/^(\d{1,2}[-/.]\d{1,2}[-/.])(\d\d)$/, (_, start, year) => start + String(date.year).slice(0, 2) + year);
  const either: DateFormat[] = [
    { order: ['day', 'month', 'year'], separator: '/' },
    { order: ['month', 'day', 'year'], separator: '/' },
  ];
  return (format ? [format] : either.slice(0, text.includes('.') ? 1 : 2)).some((each) => {
    const shown = parseDate(withCentury, each);
    return typeof shown === 'object' && isoOf(shown) === isoOf(date);
  });
}
