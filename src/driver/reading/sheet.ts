// Rows whose cells are known by their columns' keys, so that those of different readings can be compared and joined.
import type { Dataset, DatasetColumn, Span } from '../../contracts/datasets.ts';

export interface ExtractedRow extends Span {
  /** An empty cell is left out. */
  cells: Map<string, string>;
  /** Equal for rows that read alike. */
  hash: number;
  id?: string | undefined;
}

export interface ExtractedSheet {
  columns: DatasetColumn[];
  rows: ExtractedRow[];
}

export function rowOf(
  cells: Map<string, string>,
  { top, bottom, id }: Omit<ExtractedRow, 'cells' | 'hash'>,
): ExtractedRow {
  const entries = [...cells].sort(([a], [b]) => (a < b ? -1 : 1));
  return { cells, top, bottom, id, hash: fingerprint(JSON.stringify(entries)) };
}

export function sheetOf({ columns, rows }: Pick<Dataset, 'columns' | 'rows'>): ExtractedSheet {
  const cellsOf = (values: string[]) =>
    new Map(columns.flatMap(({ key }, x) => (values[x] ? [[key, values[x]] as const] : [])));
  return { columns, rows: rows.map((entry) => rowOf(cellsOf(entry.values), entry)) };
}

export function joinColumns(known: DatasetColumn[], more: DatasetColumn[]): DatasetColumn[] {
  const keys = new Set(known.map(({ key }) => key));
  return [...known, ...more.filter(({ key }) => !keys.has(key))].sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
}

export const hashOf = (rows: ExtractedRow[]): number => fingerprint(rows.map(({ hash }) => hash).join());

export const lengthOf = ({ cells }: ExtractedRow): number => [...cells.values()].join().length;

/** The columns in which each row has a value of its own. One that only counts the rows tells nothing. */
export function keyColumnsOf(rows: ExtractedRow[]): string[] {
  if (rows.length < 2) return [];
  return [...(rows[0] as ExtractedRow).cells.keys()].filter((key) => {
    const values = rows.map(({ cells }) => cells.get(key));
    const counts = values.every((value, y) => value === String(y + 1));
    return !counts && !values.includes(undefined) && new Set(values).size === rows.length;
  });
}

/** Whether `now` begins with the records of `before`. Those may have changed a little, as "2 minutes ago" does. */
export function beginsWith(now: ExtractedRow[], before: ExtractedRow[]): boolean {
  const unchanged = before.filter(({ hash }, y) => hash === now[y]?.hash).length;
  const stayed = (key: string) => before.every(({ cells }, y) => cells.get(key) === now[y]?.cells.get(key));
  return unchanged > before.length / 2 || keyColumnsOf(before).some(stayed);
}

/** Two 32-bit multiplicative hashes, of which a number holds 53 bits. */
function fingerprint(text: string): number {
  let [low, high] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
