// The one way in which each type of parameter is written, between a file and a page. An empty value is '' for all.
import { yesOrNo } from '../values/booleans.ts';
import { isDate, isDateTime } from '../values/days.ts';
import { isNumber } from '../values/numbers.ts';
import type { Parameter } from './rows.ts';

/** A list is a JSON array of its items, so that an item may hold any separator. */
export const listOf = (items: string[]): string => (items.length > 0 ? JSON.stringify(items) : '');
export const itemsOf = (list: string): string[] => (list ? JSON.parse(list) : []);

/** The comma comes last, since an item is likeliest to hold one. */
const SEPARATORS = ['\n', ';', '；', '|', '、', '，', ','];

/** What parts the items in a column's cells. */
export const separatorIn = (cells: string[]): string =>
  SEPARATORS.find((separator) => cells.some((cell) => cell.trim().includes(separator))) ?? ',';

/** Reads a cell that has its items between separators, or as a JSON array. */
export function readList(cell: string, separator = separatorIn([cell])): string {
  const items = (arrayIn(cell) ?? cell.split(separator)).map((item) => item.trim());
  return listOf([...new Set(items.filter(Boolean))]);
}

function arrayIn(cell: string): string[] | undefined {
  try {
    const parsed: unknown = JSON.parse(cell);
    return Array.isArray(parsed) && parsed.every((item) => typeof item !== 'object') ? parsed.map(String) : undefined;
  } catch {
    return undefined;
  }
}

const READERS: Record<Parameter['type'], (text: string) => string | undefined> = {
  text: (text) => text,
  number: (text) => (isNumber(text) ? text : undefined),
  date: (text) => (isDate(text) ? text : undefined),
  datetime(text) {
    const value = text.replace(' ', 'T').replace(/(?<=T\d\d:\d\d):00$/, '');
    return isDateTime(value) ? value : undefined;
  },
  boolean: yesOrNo,
  list: (text) => readList(text),
};

/** A value that was given by itself, as on the command line. Missing if it is not of its type. */
export const readValue = (type: Parameter['type'], text: string): string | undefined => text && READERS[type](text);
