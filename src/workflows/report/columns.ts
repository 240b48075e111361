// The columns that a CSV report adds to a table. The reader knows them, so that a mended report can be run.
import type { Row } from '../rows.ts';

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
 * The values of a row that a spreadsheet may rewrite, or that only other rows or a flag made clear.
 * With them, a few rows cut from a report still mean what they did.
 */
export function readingsOf({ values, key = '' }: Row): string {
  return [...Object.entries(values), [KEY_READING, key] as const]
    .filter(([, value]) => /^[-+]?\d[\d.-]*$/.test(value))
    .map(([name, value]) => `${name}=${value}`)
    .join(' | ');
}

export function readingsIn(cell: string): Map<string, string> {
  return new Map(cell.split(' | ').map((entry) => entry.split('=', 2) as [string, string]));
}
