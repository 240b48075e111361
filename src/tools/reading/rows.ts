// Rows as JSON or CSV. Any part of them is a valid document.

import type { ExtractedTable } from '../../driver/reading/harvest.ts';
import { csvCell } from '../../text/csv.ts';
import { quote } from '../../text/text.ts';
import { endOfEntries, type LongText } from './excerpt.ts';

export function rowsDocument({ columns, rows, full }: ExtractedTable, format: 'json' | 'csv'): LongText {
  const entriesOf = (row: string[] = []) => columns.map((name, x) => [name, row[x] ?? ''] as const);
  // Not by way of an object, which would move a column such as "2024" to the front.
  const json = (row?: string[]) => `{${entriesOf(row).map(([name, value]) => `${quote(name)}:${quote(value)}`)}}`;
  const csv = (row?: string[]) =>
    entriesOf(row)
      .map(([, value]) => csvCell(value))
      .join();
  const lineOf = format === 'csv' ? csv : json;
  return {
    name: `rows.${format}`,
    unit: 'row',
    length: rows.length,
    overflows: full,
    endOfPart: (from) => endOfEntries(from, rows.length, (at) => lineOf(rows[at])),
    text(from, to) {
      const lines = rows.slice(from, to).map(lineOf);
      if (format === 'csv') return [csv(columns), ...lines].join('\n');
      return lines.length > 0 ? `[\n${lines.join(',\n')}\n]` : '[]';
    },
    data: (from, to) => ({ rows: rows.slice(from, to).map((row) => Object.fromEntries(entriesOf(row))) }),
  };
}
