// Finds the control that leads to a list's next page: the one that the caller named, or else the list's own.
import type { Pager, PagerControl } from '../../contracts/datasets.ts';
import { labelOf } from '../../contracts/lines.ts';
import type { Target } from '../../contracts/target.ts';
import { type Found, locate, miss, search } from '../locator/locator.ts';
import { NotYet, type Page } from '../tab/page.ts';
import type { FoundDataset, InFrame } from './datasets.ts';

/** A pager may come back a moment after its rows. */
export const LATE_PAGER_MS = 400;

/** `number` is that of the page that it leads to, if it is named by one. */
export type NextControl = InFrame<PagerControl> & { number?: number };

export class Pagination {
  #target: Target | undefined;
  #known: Found | undefined;
  /** For a pager that does not mark its current page. */
  #number = 1;

  constructor(target: Target | undefined) {
    this.#target = target;
  }

  /** Whether it goes by the pager that stands beside the rows. */
  get isAutomatic(): boolean {
    return this.#target === undefined;
  }

  turnedBy({ number }: NextControl): void {
    this.#number = number ?? this.#number + 1;
  }

  /** Nothing if there is no more. */
  async next(page: Page, dataset: FoundDataset): Promise<NextControl | undefined> {
    const target = this.#target;
    const named = target && (await this.#named(page, target));
    if (target && !named) return undefined;
    if (named) {
      const { frame, node, line } = named;
      const isOwn = frame.world === dataset.frame.world;
      const whole = /^(link|button)$/.test(line.role) ? undefined : await frame.engine.pagerIn(node);
      // Use the list's own pager if the target is a page number, or a ref to the whole pager, which a redraw makes
      // stale.
      const isNumber = isOwn && !this.#known && dataset.pager?.pages.some((each) => each.node === node);
      if (isNumber || (whole && target.ref && dataset.pager)) this.#target = undefined;
      this.#known = named;
      if (!whole) return isNumber ? this.next(page, dataset) : named;
      const control = this.#onward(whole);
      return control && { ...control, frame };
    }
    const control = dataset.pager && this.#onward(dataset.pager);
    return control && { ...control, frame: dataset.frame };
  }

  #onward({ pages, current, next }: Pager): (PagerControl & { number?: number }) | undefined {
    const following = pages.find(({ number }) => number === (current ?? this.#number) + 1);
    return current === undefined ? (next ?? following) : (following ?? next);
  }

  /** Nothing if it has gone. One that was never there is a mistake in the target, not the end of the rows. */
  async #named(page: Page, target: Target): Promise<(Found & { spent: boolean }) | undefined> {
    const known = this.#known;
    const look = async () => {
      let found = await search(page, target);
      // A ref ends with its document, and the next page's pager has the same name.
      if (found.stale && known) {
        const { role, name } = known.line;
        found = await search(page, { source: target.source, selectors: [{ by: 'role', role, name }] });
      }
      if (found.stale) throw found.stale;
      // Many pages have the same pager above and below the rows. Any other choice is the locator's to refuse.
      const names = new Set(found.visible.map(({ line }) => labelOf(line)));
      const pager = names.size > 1 || found.count > 2 ? await locate(page, target) : found.visible[0];
      // A frame that was not read hides the pager only if that was in a frame.
      if (!pager && known && found.unread && (known.frame.owner || found.frames[0]?.world.loading))
        throw new NotYet(`the pager was not found, but ${found.unread}`);
      return { found, pager: pager && { ...pager, spent: await pager.frame.engine.isSpent(pager.node) } };
    };
    const patience = page.deadline.within(LATE_PAGER_MS);
    for (;;) {
      const { found, pager } = await page.retry(look);
      if (pager?.spent === false) return pager;
      if (patience.passed && !known && !pager && found.hiddenCount === 0) throw await miss(page, found.frames, target);
      if (patience.passed) return pager;
      await patience.sleep(100);
    }
  }
}
