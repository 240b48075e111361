// Reads all of a list that draws or loads its rows and columns as it is scrolled.
import type { Dataset, DatasetEntry, ScrollAxis } from '../../contracts/datasets.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';
import type { FoundDataset } from './datasets.ts';
import type { Gap, ListEnding } from './gaps.ts';
import type { Scroller } from './scroller.ts';
import { type ExtractedSheet, keyColumnsOf, sheetOf } from './sheet.ts';
import { Stitch, sideBySide } from './stitch.ts';

/** A header and margins take about this much of a list's room. */
const FRAME_PX = 150;
/** Pinned columns may cover the rest of the viewport. */
const STEP_ACROSS = 0.7;

/** Whether a list seems to have rows or columns that only scrolling draws. */
export function hidesCells({ rows, room, across }: Dataset): boolean {
  const drawn = rows.reduce((most, { bottom }) => Math.max(most, bottom), 0) - (rows[0]?.top ?? 0);
  return across !== undefined || (rows.length > 0 && room.bottom - room.top - drawn > FRAME_PX);
}

export class Sweep {
  readonly sheet = new Stitch();
  /** The list as it was last read. */
  last: FoundDataset;
  /** How often an endless list grew. */
  loads = 0;
  readonly #scroller: Scroller;
  readonly #across: ScrollAxis | undefined;
  readonly #width: Dataset['width'];
  readonly #drawnColumns = new Set<string>();

  constructor(scroller: Scroller, first: FoundDataset) {
    this.#scroller = scroller;
    this.last = first;
    this.#across = first.across;
    this.#width = first.width;
  }

  /** Says why it stopped, if that was short of the end. The rows so far are kept in any case. */
  async run(maxLoads: number): Promise<'max-pages' | ListEnding | undefined> {
    try {
      const stopped = (await this.#toStart(maxLoads)) ?? (await this.#toEnd(maxLoads));
      const requests = this.#scroller.failures;
      return stopped ?? (requests.length > 0 ? { reason: 'failed', cause: 'request', requests } : undefined);
    } catch (error) {
      if (!(error instanceof SurefootError)) throw error;
      return { reason: 'failed', cause: 'error', error };
    } finally {
      if (this.sheet.rows.length === 0) this.sheet.add(sheetOf(this.last), this.last.isVirtual);
    }
  }

  /** What scrolling did not bring. */
  get gaps(): Gap[] {
    const { isVirtual, room, down } = this.last;
    const endsShort = isVirtual && room.bottom - (this.sheet.rows.at(-1)?.bottom ?? 0) > down.viewport;
    return [
      ...(this.sheet.hasHole || endsShort ? [{ kind: 'undrawn' } as const] : []),
      ...columnGaps(this.#width && { ...this.#width, drawn: [...this.#drawnColumns] }),
    ];
  }

  /** A list of messages may load earlier ones at its top, and push the viewport down again. */
  async #toStart(maxLoads: number): Promise<'max-pages' | undefined> {
    for (;;) {
      const { down, room, count } = this.last;
      const start = Math.max(0, room.top - down.viewport / 4);
      if (down.position <= start + 1 && !this.#across?.position) return undefined;
      this.last = (await this.#scrollDown(Math.min(start, down.position))) ?? this.last;
      if (this.last.isVirtual || this.last.count <= count) return undefined;
      if (++this.loads >= maxLoads) return 'max-pages';
    }
  }

  async #toEnd(maxLoads: number): Promise<'max-pages' | ListEnding | undefined> {
    const { sheet } = this;
    let fresh = sheet.add(await this.#band(), this.last.isVirtual);
    let [hasMoved, wentToEnd] = [true, false];
    while (fresh > 0 || !wentToEnd) {
      if (sheet.chars > MAX_DOCUMENT_CHARS || this.last.count > this.last.rows.length) return { reason: 'full' };
      const before = this.last;
      const { position, max, viewport } = before.down;
      const tail = sheet.rows.at(-1)?.bottom ?? 0;
      const hasRoom = before.isVirtual && before.room.bottom - tail > viewport / 3;
      // The last row stays in view, so that two readings overlap.
      let to = fresh > 0 ? Math.min(Math.max(0, tail - viewport / 3), max) : position;
      if (Math.abs(to - position) <= 1) {
        if (position >= max - 1) break;
        to = hasRoom && hasMoved && fillsViewport(before) ? Math.min(position + viewport / 2, max) : max;
      }
      wentToEnd = to >= max;

      const now = await this.#scrollDown(to);
      if (!now) break;
      this.last = now;
      hasMoved = now.down.position !== position;
      const known = sheet.rows.length;
      fresh = sheet.add(await this.#band(), this.last.isVirtual);
      const isLoad = fresh > 0 && (now.isVirtual ? !hasRoom && now.room.bottom > before.room.bottom + 1 : true);
      if (isLoad && this.loads >= maxLoads) {
        sheet.rows.length = known;
        return 'max-pages';
      }
      if (isLoad) this.loads++;
    }
    return undefined;
  }

  async #scrollDown(position: number): Promise<FoundDataset | undefined> {
    const before = this.last;
    if (this.#across) await this.#scroller.scroll(before, 'across', this.#across, 0);
    await this.#scroller.scroll(before, 'down', before.down, position);
    const keys = keyColumnsOf(sheetOf(before).rows);
    // Placeholders read alike where real rows differ. At its end, a list may be about to load more.
    const isFinal = (now: FoundDataset) => {
      const [one, other] = sheetOf({ ...now, rows: now.rows.slice(-2) }).rows.map(({ cells }) => cells);
      const differs = (key: string) => one?.has(key) && other?.has(key) && one.get(key) !== other.get(key);
      return now.room.bottom - (now.rows.at(-1)?.bottom ?? 0) > now.down.viewport && keys.every(differs);
    };
    const now = await this.#scroller.read(
      { ...before, across: this.#across },
      { isDrawn: fillsViewport, isFinal: before.isVirtual && keys.length > 0 ? isFinal : undefined },
    );
    return now?.rows.length ? now : undefined;
  }

  /** The rows that are drawn now, with all their columns. */
  async #band(): Promise<ExtractedSheet> {
    const take = (dataset: Dataset) => {
      for (const key of dataset.width?.drawn ?? []) this.#drawnColumns.add(key);
      return sheetOf({ ...dataset, rows: nearViewport(dataset) });
    };
    let band = take(this.last);
    const across = this.#across;
    let shown: FoundDataset = this.last;
    for (let x = 0; across && x < across.max; ) {
      x = Math.min(x + across.viewport * STEP_ACROSS, across.max);
      await this.#scroller.scroll(this.last, 'across', across, x);
      const filled = filledColumnsOf(shown);
      const isFinal = (now: FoundDataset) => filledColumnsOf(now) !== filled;
      const now = await this.#scroller.read({ ...this.last, across }, { isDrawn: () => true, isFinal });
      if (!now) this.sheet.hasHole = true;
      else band = sideBySide(band, take(now));
      shown = now ?? shown;
    }
    return band;
  }
}

export function columnGaps(width: Dataset['width']): Gap[] {
  if (!width || width.drawn.length >= (width.total ?? Number.POSITIVE_INFINITY)) return [];
  return [{ kind: 'columns', read: width.drawn.length, total: width.total }];
}

function filledColumnsOf({ columns, rows }: Dataset): string {
  return columns.flatMap(({ key }, x) => (rows.at(-1)?.values[x] ? key : [])).join();
}

/** Whether the rows reach as far as the viewport, or the list, does. */
function fillsViewport(dataset: Dataset): boolean {
  const { room, down, isVirtual } = dataset;
  const rows = nearViewport(dataset);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return false;
  const [top, bottom] = [Math.max(room.top, down.position), Math.min(room.bottom, down.position + down.viewport)];
  return !isVirtual || (first.top <= top + down.viewport / 2 && last.bottom >= bottom - down.viewport / 3);
}

/** A virtual list may keep a row that is far away, such as the one that has the focus. */
function nearViewport({ rows, down, isVirtual }: Dataset): DatasetEntry[] {
  const shows = ({ top, bottom }: DatasetEntry) => bottom > down.position && top < down.position + down.viewport;
  let [from, to] = [rows.findIndex(shows), rows.findLastIndex(shows)];
  if (!isVirtual || from < 0) return rows;
  const meet = (upper?: DatasetEntry, lower?: DatasetEntry) =>
    upper && lower && lower.top - upper.bottom < (lower.bottom - lower.top) / 2;
  while (meet(rows[from - 1], rows[from])) from--;
  while (meet(rows[to], rows[to + 1])) to++;
  return rows.slice(from, to + 1);
}
