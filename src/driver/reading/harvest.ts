// The rows of several pages, each record taken once.
import { type DatasetColumn, distinct } from '../../contracts/datasets.ts';
import { MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';
import { beginsWith, type ExtractedRow, type ExtractedSheet, hashOf, joinColumns, lengthOf } from './sheet.ts';

export interface ExtractedTable {
  columns: string[];
  rows: string[][];
  /** There were more rows than a document may hold. */
  full: boolean;
}

export class Harvest {
  full = false;
  #columns: DatasetColumn[] = [];
  #chars = 0;
  readonly #rows: ExtractedRow[] = [];
  /** Those of `#rows` that an earlier page seems to have had. */
  readonly #repeats = new Map<ExtractedRow, 'same-id' | 'overlap'>();
  #last: ExtractedRow[] = [];
  readonly #pages = new Set<number>();
  readonly #records = new Set<string>();

  get size(): number {
    return this.#rows.length;
  }

  /**
   * Adds the new rows, and returns whether there were any. `isAnotherPage`: the pager says so, even if they read alike.
   */
  add({ columns, rows }: ExtractedSheet, isAnotherPage = false): boolean {
    const grown = this.#grownBy(rows);
    const fresh = grown ?? (this.#pages.has(hashOf(rows)) && !isAnotherPage ? [] : rows);
    const records = recordsOf(rows);
    const overlap = grown ? 0 : overlapOf(this.#last, rows);
    const isKnown = (row: ExtractedRow) => this.#records.has(records.get(row) ?? '');
    if (this.#pages.size > 0 && fresh.every(isKnown)) return false;

    this.#columns = joinColumns(this.#columns, columns);
    for (const [y, row] of fresh.entries()) {
      this.#chars += lengthOf(row);
      this.full ||= this.#chars > MAX_DOCUMENT_CHARS;
      if (this.full) break;
      this.#rows.push(row);
      if (isKnown(row)) this.#repeats.set(row, 'same-id');
      else if (y < overlap && !records.has(row)) this.#repeats.set(row, 'overlap');
    }
    for (const record of records.values()) this.#records.add(record);
    this.#last = rows;
    this.#pages.add(hashOf(rows));
    return true;
  }

  /** `total` is how many records the page says there are, which tells an overlap from records that read alike. */
  table(total?: number): ExtractedTable & { repeated: number } {
    const unlessSameId = this.#rows.filter((row) => this.#repeats.get(row) !== 'same-id');
    const rows = unlessSameId.length === total ? unlessSameId : this.#rows.filter((row) => !this.#repeats.has(row));
    return {
      columns: distinct(this.#columns.map(({ label }) => label)),
      rows: rows.map(({ cells }) => this.#columns.map(({ key }) => cells.get(key) ?? '')),
      full: this.full,
      repeated: this.#rows.length - rows.length,
    };
  }

  /** The new rows of a list that has kept its old ones: after "Load more", or after "Show all" in any order. */
  #grownBy(rows: ExtractedRow[]): ExtractedRow[] | undefined {
    if (this.#last.length === 0 || rows.length <= this.#last.length) return undefined;
    const unmatched = new Map<number, number>();
    const taken = this.#rows.filter((row) => !this.#repeats.has(row));
    for (const { hash } of taken) unmatched.set(hash, (unmatched.get(hash) ?? 0) + 1);
    const rest = rows.filter(({ hash }) => {
      const left = unmatched.get(hash) ?? 0;
      unmatched.set(hash, left - 1);
      return left <= 0;
    });
    if (rest.length === rows.length - taken.length) return rest;
    const kept = [taken, this.#last].find((before) => before.length <= rows.length && beginsWith(rows, before));
    return kept && rows.slice(kept.length);
  }
}

/** What each row's record is known by, if the markup tells all those of a page apart. */
function recordsOf(rows: ExtractedRow[]): Map<ExtractedRow, string> {
  const ids = new Set(rows.map(({ id }) => id));
  if (ids.has(undefined) || ids.size < rows.length) return new Map();
  return new Map(rows.map((row) => [row, `${row.id} ${row.hash}`]));
}

/** How many rows end one page and begin the next. One, or a run of equal ones, may well be records that read alike. */
function overlapOf(before: ExtractedRow[], now: ExtractedRow[]): number {
  for (let size = Math.min(before.length, now.length - 1); size >= 2; size--) {
    const start = before.length - size;
    if (before[start]?.hash !== now[0]?.hash) continue;
    const tail = before.slice(start).map(({ hash }) => hash);
    if (tail.every((hash, y) => hash === now[y]?.hash)) return new Set(tail).size > 1 ? size : 0;
  }
  return 0;
}
