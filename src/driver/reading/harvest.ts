// The rows of several pages, each taken once.
import { type Dataset, MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';

/** One row at the end of a page and the start of the next may be two records that read alike. More is an overlap. */
const MIN_OVERLAP = 2;

export class Harvest {
  readonly columns: string[] = [];
  /** A row is shorter than `columns` if later pages brought more of those. */
  readonly rows: string[][] = [];
  pages = 0;
  /** There were more rows than a document may hold. */
  full = false;
  #chars = 0;
  /** The rows that the page showed last time, and those of each page so far, as fingerprints. */
  #last: number[] = [];
  readonly #pages = new Set<number>();

  /** Takes the rows that are new, and says whether there were any. */
  add({ columns, rows, count }: Pick<Dataset, 'columns' | 'rows' | 'count'>): boolean {
    const prints = rows.map((row) =>
      fingerprint(JSON.stringify(row.flatMap((value, x) => (value ? [columns[x], value] : [])))),
    );
    const whole = fingerprint(prints.join());
    const fresh = this.#pages.has(whole) ? [] : rows.slice(repeated(this.#last, prints));
    this.full ||= count > rows.length;
    if (fresh.length === 0 && this.pages > 0) return false;

    this.columns.push(...columns.filter((name) => !this.columns.includes(name)));
    const places = this.columns.map((name) => columns.indexOf(name));
    for (const row of fresh) {
      this.#chars += row.join().length;
      if (this.#chars > MAX_DOCUMENT_CHARS) this.full = true;
      else this.rows.push(places.map((x) => row[x] ?? ''));
    }
    this.#last = prints;
    this.#pages.add(whole);
    this.pages++;
    return true;
  }
}

/** How many of the first rows were there before: "load more" keeps them all, and a sliding window the last ones. */
function repeated(before: number[], now: number[]): number {
  // A row that has stayed may still have changed, as "2 minutes ago" does.
  const stayed = before.filter((print, y) => print === now[y]).length;
  if (now.length > before.length && stayed > before.length / 2) return before.length;
  for (let size = Math.min(before.length, now.length); size >= MIN_OVERLAP; size--) {
    const start = before.length - size;
    if (before[start] === now[0] && before.slice(start).every((print, y) => print === now[y])) return size;
  }
  return 0;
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
