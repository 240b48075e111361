import { parse } from 'csv-parse/browser/esm/sync';
import { decodeText } from '../../contracts/encoding.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
import type { Parameter, Table } from '../rows.ts';

export const MAX_TABLE_BYTES = 100_000_000;

export interface Wanted {
  parameters: Record<string, Parameter>;
  key?: string | undefined;
  columns?: Record<string, string> | undefined;
  dates?: 'dmy' | 'mdy' | 'ymd' | undefined;
  decimal?: 'point' | 'comma' | undefined;
  sheet?: string | undefined;
}

export async function readTable(bytes: Uint8Array, fileName: string, wanted: Wanted): Promise<Table> {
  const [header = [], ...records] = parse(decodeText(bytes), { skip_empty_lines: true, trim: true });
  const find = (name: string) => {
    const given = wanted.columns?.[name] ?? name;
    const found = header.find((text) => text.toLowerCase() === given.toLowerCase());
    if (found === undefined) throw new SurefootError('usage', `${quote(fileName)} has no column ${quote(given)}`);
    return found;
  };
  const columns = Object.keys(wanted.parameters).map((name) => [name, find(name)] as const);
  const rows = records.map((cells, index) => ({
    line: index + 2,
    cells,
    values: Object.fromEntries(columns.map(([name, text]) => [name, cells[header.indexOf(text)] ?? ''])),
    key: wanted.key === undefined ? undefined : cells[header.indexOf(find(wanted.key))],
  }));
  return { header, rows, columns: Object.fromEntries(columns), notes: [] };
}
