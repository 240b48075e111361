// What a list's pages say about its size, to compare with the rows that were gathered.
import type { Dataset } from '../../contracts/datasets.ts';
import type { Gap } from './gaps.ts';

export class Tally {
  /** How many records the list has, by the last page that said so. */
  total: number | undefined;
  #changed: Gap | undefined;
  /** A total that comes with a range, as in "1–20 of 95", is certain. A bare number may count something else. */
  #isExact = false;
  #highestListed = 0;
  readonly #visited = new Set<number>();

  /**
   * `rows` is how many were read on this page. Without `isTurned` the list grew in place, and its total may grow too.
   */
  note({ total, pager }: Dataset, rows: number, isTurned: boolean): void {
    const isOfThisPage = typeof total === 'object' && total.from === undefined && total.count <= rows;
    if (typeof total === 'object' && !(isOfThisPage && (pager || isTurned))) {
      if (isTurned && this.total !== undefined && total.count !== this.total)
        this.#changed ??= { kind: 'changed', from: this.total, to: total.count };
      this.total = total.count;
      this.#isExact = total.from !== undefined;
    }
    if (pager?.current === undefined) return;
    this.#visited.add(pager.current);
    this.#highestListed = Math.max(pager.current, ...pager.pages.map(({ number }) => number));
  }

  /** The total, unless it has changed on the way. */
  get steadyTotal(): number | undefined {
    return this.#changed ? undefined : this.total;
  }

  gaps(rows: number): Gap[] {
    const { total } = this;
    const gaps = this.#changed ? [this.#changed] : [];
    if (total === rows) return gaps;
    if (total !== undefined && (total > rows || this.#isExact)) return [...gaps, { kind: 'total', total }];
    let first = 1;
    while (this.#visited.has(first)) first++;
    return first <= this.#highestListed ? [...gaps, { kind: 'pages', first }] : gaps;
  }
}

/** Whether the pager, or the range, says that this page comes after that one. */
export function comesAfter(now: Dataset, before: Dataset): boolean {
  const starts = ({ total }: Dataset) => (typeof total === 'object' ? total.from : undefined);
  const isListed = before.pager?.pages.some(({ number }) => number === now.pager?.current) ?? false;
  return (
    (isListed && Number(now.pager?.current) > Number(before.pager?.current)) ||
    Number(starts(now)) > Number(starts(before))
  );
}
