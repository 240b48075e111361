// The columns that a CSV report adds to a table. The reader knows them, so that a mended report can be run.
import type { Row } from '../../workflows/rows.ts';
import { listOf, readList } from '../../workflows/values.ts';

export const REPORT_COLUMNS = {
  status: 'surefoot status',
  line: 'surefoot line',
  lookup: 'surefoot lookup',
  evidence: 'surefoot evidence',
  time: 'surefoot time',
  readings: 'surefoot read as',
};

/** Stands for the key among the readings. No parameter can have this name. */
export const KEY_READING = '(key)';

export const isReportColumn = (header = '') => Object.values(REPORT_COLUMNS).includes(header);

/**
 * How a row's ambiguous cells were read: those that a spreadsheet may rewrite, and those that only other rows or a flag
 * made clear. The report keeps this, so that a few rows cut from it still mean the same.
 */
export function readingsOf({ cells, decimals, values, key = '' }: Row): string {
  // Only the other rows showed that the comma in "Ng, Zoë" is no separator. A spreadsheet may also put a comma into a
  // number.
  const isOneItem = (value: string) =>
    value.startsWith('["') &&
    cells.some((cell, at) => value === listOf([cell]) && (value !== readList(cell) || decimals?.includes(at)));
  return [...Object.entries(values), [KEY_READING, key] as const]
    .filter(([, value]) => /^[-+]?\d[\d.-]*(%|T[\d:]+)?$/.test(value) || isOneItem(value))
    .map(([name, value]) => `${name}=${value}`)
    .join(' | ');
}

export function readingsIn(cell: string): Map<string, string> {
  const entries = cell.matchAll(/([^\s=|]+)=(\["(?:[^"\\]|\\.)*"\]|\S*)/g);
  return new Map(Array.from(entries, ([, name = '', value = '']) => [name, value]));
}
