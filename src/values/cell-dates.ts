// A date in a table's cell, with each reading that its neighbours may choose from.
import { monthIn } from '../lexicon/months.ts';
import { isoOf, validDay } from './days.ts';
import { splitTime, type WrittenTime } from './times.ts';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';

export interface WrittenDate {
  /** In ISO form, for each order in which it is a day. */
  readings: Partial<Record<DateOrder, string | undefined>>;
  shortYear: boolean;
  time: WrittenTime | undefined;
}

const MAX_CHARS = 80;
/** Two-digit years below this are in the 2000s, as in Windows. */
export const PIVOT_YEAR = 50;
const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?\b/i;

export function readDate(cell: string): WrittenDate | undefined {
  if (cell.length > MAX_CHARS) return undefined;
  const { day: text, time } = splitTime(cell.normalize('NFKC'));
  const parts = text
    .replace(WEEKDAY, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/(?<=\d)(st|nd|rd|th|er)\b| (de|of)(?= )/gi, '')
    .match(/\d+|[^\d\s.,/\-年月日]+/g);
  if (parts?.length !== 3) return undefined;
  const named = parts.findIndex((part) => /\D/.test(part));
  const dayIn = (order: DateOrder) => {
    const [day = '', month = '', year = ''] = [...'dmy'].map((letter) => parts[order.indexOf(letter)]);
    if (!/^\d\d?$/.test(day) || !/^(\d\d|[1-9]\d{3})$/.test(year)) return undefined;
    return isoDay(year, named < 0 ? (month.length > 2 ? undefined : Number(month)) : monthIn(month), Number(day));
  };
  const readings = { dmy: dayIn('dmy'), mdy: dayIn('mdy'), ymd: dayIn('ymd') };
  const some = readings.dmy ?? readings.mdy ?? readings.ymd;
  if (!some) return undefined;
  const shortYear = !parts.some((part) => /^\d{4}$/.test(part));
  // 2031-03-14 and 14 March 2031 mean the same everywhere, so they say nothing of their neighbours.
  const isPlain = !shortYear && (named >= 0 || readings.ymd);
  return { readings: isPlain ? { dmy: some, mdy: some, ymd: some } : readings, shortYear, time };
}

function isoDay(written: string, month: number | undefined, day: number): string | undefined {
  if (!month) return undefined;
  const year = Number(written) + (written.length > 2 ? 0 : Number(written) < PIVOT_YEAR ? 2000 : 1900);
  const date = validDay(year, month, day);
  return date && isoOf(date);
}
