// Clicks through a pager, and gathers each page's rows.
import { SurefootError } from '../../contracts/errors.ts';
import { labelOf } from '../../contracts/lines.ts';
import type { Target } from '../../contracts/target.ts';
import { plural, quote } from '../../contracts/text.ts';
import { exitCodeOf, type Outcome } from '../../contracts/verdicts.ts';
import { type Found, locate, miss, search } from '../locator.ts';
import type { Page } from '../page.ts';
import { showUrl } from '../requests.ts';
import { datasetsIn, type FoundDataset } from './datasets.ts';
import type { Harvest } from './harvest.ts';

/** How long rows may take to show after a click has settled, and after one whose work was still pending. */
const LATE_ROWS_MS = 1500;
const PENDING_ROWS_MS = 30_000;
/** A pager may come back a moment after its rows. */
const LATE_PAGER_MS = 400;

export interface Paging {
  /** What the caller named, if anything, and what was found there. */
  on: Target | undefined;
  first: FoundDataset;
  next: Target;
  maxPages: number;
  click(ref: string): Promise<Outcome>;
}

/** Why it stopped. */
export interface Ending {
  reason: 'disabled' | 'gone' | 'nothing-new' | 'max-pages' | 'full' | 'failed';
  why: string;
  /** The click, or the read, that went wrong. */
  failure?: Outcome | SurefootError;
}

export async function pageThrough(page: Page, harvest: Harvest, paging: Paging): Promise<Ending> {
  let known: Found | undefined;
  try {
    while (!harvest.full) {
      const pager = await pagerOf(page, paging.next, known);
      if (!pager) return { reason: 'gone', why: 'the pager is gone' };
      const name = labelOf(pager.line);
      if (pager.spent) return { reason: 'disabled', why: `${name} is disabled` };
      if (harvest.pages >= paging.maxPages)
        return {
          reason: 'max-pages',
          why: `that is the limit of ${plural(paging.maxPages, 'page')}, and there is more`,
        };
      known = pager;
      const ending = await turn(page, harvest, paging, pager);
      if (ending) return ending;
    }
    return { reason: 'full', why: 'no more rows fit' };
  } catch (error) {
    if (!(error instanceof SurefootError) || error.code === 'usage') throw error;
    return { reason: 'failed', why: error.message, failure: error };
  }
}

/** Nothing if it has gone. One that was never there is a mistake in the target, not the end of the rows. */
async function pagerOf(page: Page, next: Target, known?: Found): Promise<(Found & { spent: boolean }) | undefined> {
  const look = async () => {
    let found = await search(page, next);
    // A ref ends with its document, and the next page's pager has the same name.
    if (found.stale && known) {
      const { role, name } = known.line;
      found = await search(page, { source: next.source, selectors: [{ by: 'role', role, name }] });
    }
    if (found.stale) throw found.stale;
    // Many pages have the same pager above and below the rows. Any other choice is the locator's to refuse.
    const names = new Set(found.visible.map(({ line }) => labelOf(line)));
    const pager = names.size > 1 || found.count > 2 ? await locate(page, next) : found.visible[0];
    return { found, pager: pager && { ...pager, spent: await pager.frame.engine.isSpent(pager.node) } };
  };
  const patience = page.deadline.within(LATE_PAGER_MS);
  for (;;) {
    const { found, pager } = await page.persist(look);
    if (pager?.spent === false) return pager;
    if (patience.passed && !known && !pager && found.hiddenCount === 0) throw await miss(page, found.frames, next);
    if (patience.passed) return pager;
    await patience.sleep(100);
  }
}

/** Clicks once. Returns nothing if that brought new rows. */
async function turn(page: Page, harvest: Harvest, paging: Paging, pager: Found): Promise<Ending | undefined> {
  const from = page.tab.navigation.url;
  const outcome = await paging.click(`@${page.refs.of(pager.frame.world, pager.line)}`);
  const failed = (why: string): Ending => ({ reason: 'failed', why, failure: outcome });
  if (exitCodeOf(outcome) !== 0) return failed('the click did not go through');

  const isPending = outcome.pending.length > 0;
  let dataset: FoundDataset | undefined;
  const grew = await page.deadline.within(isPending ? PENDING_ROWS_MS : LATE_ROWS_MS).poll(async () => {
    dataset = await page.persist(() => findAgain(page, paging));
    return dataset !== undefined && harvest.add(dataset);
  }, 150);
  if (grew || harvest.full) return undefined;
  if (isPending || page.deadline.passed) return failed('the next page did not arrive in time');
  if (outcome.problems.length > 0 || (page.tab.navigation.status ?? 200) >= 400)
    return failed('the next page failed to load');
  // An empty last page has no list to find. A page at quite another address, such as one to sign in, is not that.
  const { url } = page.tab.navigation;
  if (!dataset && placeOf(url) !== placeOf(from)) return failed(`it led to ${showUrl(url)}, which has no such rows`);
  return { reason: 'nothing-new', why: `${quote(pager.line.name, 60)} brought nothing new` };
}

const placeOf = (url: string) => url.replace(/[?#].*|\d+/g, '');

async function findAgain(page: Page, { on, first }: Paging): Promise<FoundDataset | undefined> {
  const like = { kind: first.kind, columns: first.columns };
  const frames = await page.look();
  // A ref stands for an element with its content, which has just changed, so only a selector is asked again.
  if (on && !on.ref) {
    const [scope] = (await search(page, on)).visible;
    return scope && (await datasetsIn(page, scope, like))[0];
  }
  const frame = frames.find(({ world }) => world === first.frame.world);
  const isThere = frame && (await frame.engine.describe(first.node));
  return (await datasetsIn(page, isThere ? { frame, node: first.node } : { frame: frames[0] }, like))[0];
}
