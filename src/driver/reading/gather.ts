// Gathers all of a list: scrolls through each page, turns to the next, and notes what may be missing.
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { labelOf } from '../../contracts/lines.ts';
import type { Target } from '../../contracts/target.ts';
import type { Page } from '../tab/page.ts';
import { type FoundDataset, findAgain } from './datasets.ts';
import { type Gap, isEndOfList, type ListEnding } from './gaps.ts';
import { type ExtractedTable, Harvest } from './harvest.ts';
import { LATE_PAGER_MS, type NextControl, Pagination } from './pager.ts';
import { Scroller } from './scroller.ts';
import { type ExtractedSheet, sheetOf } from './sheet.ts';
import { columnGaps, hidesCells, Sweep } from './sweep.ts';
import { comesAfter, Tally } from './tally.ts';
import { type Turning, turn } from './turn.ts';

/** The time reserved for scrolling back and replying. */
const REPLY_MS = 800;

export interface Gathering extends Turning {
  /** Without it, nothing is clicked. */
  pager: Target | 'automatic' | undefined;
  maxPages: number;
}

export interface Gathered extends ExtractedTable {
  pages: number;
  /** Undefined if there was a pager and it was not followed. */
  ending: ListEnding | undefined;
  gaps: Gap[];
  /** How many records the page says there are. */
  total: number | undefined;
  /** Scrolling made the page send a write. */
  hasWritten: boolean;
}

export function gather(page: Page, first: FoundDataset, gathering: Gathering): Promise<Gathered> {
  return new Gatherer(page, first, gathering).run();
}

class Gatherer {
  readonly #outer: Page;
  readonly #page: Page;
  readonly #gathering: Gathering;
  readonly #pagination: Pagination;
  readonly #harvest = new Harvest();
  readonly #tally = new Tally();
  readonly #gaps = new Map<Gap['kind'], Gap>();
  /** The current page: as it arrived, as it was last read, and its rows until they are in the harvest. */
  #arrived: FoundDataset;
  #dataset: FoundDataset;
  #sheet: ExtractedSheet | undefined;
  #pages = 1;
  #turns = 0;
  #hasWritten = false;

  constructor(page: Page, first: FoundDataset, gathering: Gathering) {
    this.#outer = page;
    this.#page = page.within(page.deadline.reserving(REPLY_MS).left);
    this.#gathering = gathering;
    this.#pagination = new Pagination(gathering.pager === 'automatic' ? undefined : gathering.pager);
    this.#arrived = this.#dataset = { ...first, frame: { ...first.frame, engine: this.#page.engineOf(first.frame) } };
  }

  async run(): Promise<Gathered> {
    const ending = await this.#pageThrough().catch((error): ListEnding => {
      if (!(error instanceof SurefootError) || hasCode(error, 'usage')) throw error;
      if (this.#sheet) this.#take(this.#sheet, false);
      return { reason: 'failed', cause: 'error', error };
    });
    const { repeated, ...table } = this.#harvest.table(this.#tally.steadyTotal);
    const { total } = this.#tally;
    // Unvisited pages are a gap only if the list seemed to have ended.
    const isAtEnd = ending !== undefined && isEndOfList(ending);
    const gaps = this.#tally.gaps(table.rows.length).filter(({ kind }) => isAtEnd || kind !== 'pages');
    if (repeated > 0 && table.rows.length !== total) gaps.push({ kind: 'repeated', count: repeated });
    const saysMore = this.#dataset.total === 'unknown' && this.#pages === 1 && isAtEnd;
    if (saysMore && !this.#dataset.isVirtual) this.#gaps.set('undrawn', { kind: 'undrawn' });
    for (const gap of this.#gaps.values()) if (gap.kind === 'columns' || table.rows.length !== total) gaps.push(gap);
    const full = table.full || ending?.reason === 'full';
    return { ...table, full, pages: this.#pages, ending, gaps, total, hasWritten: this.#hasWritten };
  }

  async #pageThrough(): Promise<ListEnding | undefined> {
    const { pager, maxPages } = this.#gathering;
    let last: { before: FoundDataset; unturned: ListEnding } | undefined;
    for (;;) {
      const { sheet, control, stopped } = await this.#readPage();
      const isNew = this.#take(sheet, last !== undefined && comesAfter(this.#arrived, last.before));
      if (last && !isNew && !stopped) {
        this.#pages--;
        return last.unturned;
      }
      if (stopped) return stopped;
      if (this.#harvest.full || this.#dataset.count > this.#dataset.rows.length) return { reason: 'full' };
      if (!control) return this.#endWithoutPager();
      const name = labelOf(control.line);
      if (control.spent) return { reason: 'disabled', control: name };
      if (!pager) return void this.#gaps.set('pager', { kind: 'pager', control: name });
      if (this.#pages >= maxPages) return { reason: 'max-pages', limit: maxPages };

      const before = this.#arrived;
      const turned = await turn(this.#page, before, control, this.#gathering);
      if ('cause' in turned) return { reason: 'failed', ...turned };
      // If the pager lists the next page by number, not getting there is a failure, not the end of the list.
      const unturned: ListEnding =
        control.number === undefined
          ? { reason: 'nothing-new', control: name }
          : { reason: 'failed', cause: 'not-turned', outcome: turned.outcome };
      if (!turned.dataset?.count) return unturned;
      this.#pagination.turnedBy(control);
      this.#arrived = this.#dataset = turned.dataset;
      last = { before, unturned };
      this.#pages++;
      this.#turns++;
    }
  }

  /** The current page's rows, and the control that leads on from it. */
  async #readPage(): Promise<{
    sheet: ExtractedSheet;
    control?: NextControl | undefined;
    stopped?: ListEnding | undefined;
  }> {
    this.#sheet = sheetOf(this.#dataset);
    const control = await this.#nextControl();
    if (control && !hidesCells(this.#dataset)) {
      for (const gap of columnGaps(this.#dataset.width)) this.#gaps.set(gap.kind, gap);
      return { sheet: sheetOf(this.#dataset), control };
    }

    const { maxPages } = this.#gathering;
    const scroller = new Scroller(this.#page);
    const sweep = new Sweep(scroller, this.#dataset);
    const stopped = await sweep.run(maxPages - this.#pages).finally(() => {
      this.#hasWritten ||= scroller.hasWritten;
      return scroller.end(this.#outer);
    });
    this.#sheet = sweep.sheet;
    this.#dataset = sweep.last;
    this.#pages += sweep.loads;
    if (sweep.loads > 0 && !sweep.last.isVirtual) this.#arrived = sweep.last;
    if (stopped)
      return { sheet: sweep.sheet, stopped: stopped === 'max-pages' ? { reason: stopped, limit: maxPages } : stopped };
    for (const gap of sweep.gaps) this.#gaps.set(gap.kind, gap);
    const mayHaveAnother = sweep.loads > 0 || (!control && this.#pagination.isAutomatic);
    return {
      sheet: sweep.sheet,
      control: mayHaveAnother ? await this.#pagination.next(this.#page, sweep.last) : control,
    };
  }

  async #nextControl(): Promise<NextControl | undefined> {
    const page = this.#page;
    const patience = page.deadline.within(this.#turns > 0 && this.#pagination.isAutomatic ? LATE_PAGER_MS : 0);
    for (;;) {
      const control = await this.#pagination.next(page, this.#dataset);
      if (control?.spent === false || patience.passed) return control;
      await patience.sleep(100);
      const again = await page.retry(() => findAgain(page, this.#dataset, this.#gathering.on));
      if (again?.count) this.#arrived = this.#dataset = again;
    }
  }

  #take(sheet: ExtractedSheet, isAnotherPage: boolean): boolean {
    this.#sheet = undefined;
    const isNew = this.#harvest.add(sheet, isAnotherPage);
    if (isNew) this.#tally.note(this.#dataset, sheet.rows.length, this.#harvest.size > sheet.rows.length);
    return isNew;
  }

  /** The control that was named may have gone while the list's own pager still leads on. */
  #endWithoutPager(): ListEnding {
    const next = this.#dataset.pager?.next;
    if (next && !next.spent) this.#gaps.set('pager', { kind: 'pager', control: labelOf(next.line) });
    return { reason: 'gone', hadPager: this.#turns > 0 };
  }
}
