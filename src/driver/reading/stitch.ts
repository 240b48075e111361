// Joins the overlapping parts that a list shows as it is scrolled.
import type { DatasetColumn } from '../../contracts/datasets.ts';
import { beginsWith, type ExtractedRow, type ExtractedSheet, joinColumns, lengthOf, rowOf } from './sheet.ts';

export class Stitch implements ExtractedSheet {
  columns: DatasetColumn[] = [];
  readonly rows: ExtractedRow[] = [];
  chars = 0;
  /** Two parts did not meet, so there may be rows between them. */
  hasHole = false;

  /** Takes a part from further down, and says how many rows are new. */
  add({ columns, rows }: ExtractedSheet, isVirtual: boolean): number {
    const known = this.rows.length;
    const hasKeptAll = !isVirtual && rows.length >= known && beginsWith(rows, this.rows);
    const start = hasKeptAll ? 0 : this.#startOf(rows);
    this.columns = joinColumns(this.columns, columns);
    if (start + rows.length < known) return 0;
    // The later reading of a row wins: the earlier one may have been a placeholder.
    for (const row of this.rows.splice(start)) this.chars -= lengthOf(row);
    for (const row of rows) {
      this.rows.push(row);
      this.chars += lengthOf(row);
    }
    return this.rows.length - known;
  }

  /** Where a part belongs. Rows may read alike, and positions shift as heights are measured, so it takes both. */
  #startOf(part: ExtractedRow[]): number {
    const [first, last] = [part[0], this.rows.at(-1)];
    if (!first || !last) return this.rows.length;
    const height = first.bottom - first.top;
    const byPosition = this.rows.findLastIndex(({ top }) => top < first.top - height / 2) + 1;
    const overlapAt = (start: number) => this.rows.slice(start, start + part.length);
    if (byPosition === this.rows.length && first.top - last.bottom < height / 2) return byPosition;

    const fits = (start: number) =>
      this.rows[start]?.hash === first.hash && overlapAt(start).every(({ hash }, y) => hash === part[y]?.hash);
    const near = [0, -1, 1, -2, 2].map((away) => byPosition + away).find(fits);
    if (near !== undefined) return near;
    if (beginsWith(part, overlapAt(byPosition))) return byPosition;
    // A list that drops its first rows, and keeps no room for them, moves all the others.
    const anywhere = this.rows.findIndex((_, start) => fits(start));
    if (anywhere >= 0) return anywhere;
    this.hasHole = true;
    return this.rows.length;
  }
}

/** The same rows, with the columns of both readings. */
export function sideBySide(left: ExtractedSheet, right: ExtractedSheet): ExtractedSheet {
  const isLevel = (a: ExtractedRow, b: ExtractedRow | undefined) => b !== undefined && Math.abs(a.top - b.top) < 2;
  // Rows may have another height with other cells. One that has only empty cells in a reading is missing from it.
  const areSame =
    left.rows.length === right.rows.length && left.rows.slice(0, 1).every((row) => isLevel(row, right.rows[0]));
  const rows = [...left.rows];
  for (const [y, row] of right.rows.entries()) {
    const level = left.rows.findIndex((each) => isLevel(each, row));
    const at = level < 0 && areSame ? y : level;
    const known = left.rows[at];
    if (known) rows[at] = rowOf(new Map([...known.cells, ...row.cells]), known);
    else rows.push(row);
  }
  return { columns: joinColumns(left.columns, right.columns), rows: rows.sort((a, b) => a.top - b.top) };
}
