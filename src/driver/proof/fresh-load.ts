// Loads an address at which a record should show, follows its pager, and says what it shows.
import type { ShieldTerms } from '../../contracts/display.ts';
import { hasCode } from '../../contracts/errors.ts';
import type { FactOf } from '../../contracts/facts.ts';
import { isQuiet } from '../settle/recording.ts';
import { settle } from '../settle/settle.ts';
import type { Page } from '../tab/page.ts';
import type { Showing } from './claims.ts';
import type { Loaded, LookTab } from './look-tab.ts';
import type { Reads } from './reads.ts';
import { alteredIn, type Comparison, type RecordView, showsOldState, showsStored, slotsOf } from './views.ts';

export type LookResult = { url: string } & (
  | { shows: 'old-state' | 'nothing' | 'too-slow' }
  | { shows: 'stored'; view: RecordView }
  | { shows: 'altered'; fact: FactOf<'altered'> }
);

export interface Looking {
  tab: LookTab;
  /** The caller's page. Its deadline bounds all the looks together. */
  page: Page;
  comparison: Comparison;
  terms: ShieldTerms;
  /** What the caller's tab has read. */
  reads: Reads;
  /** The address that the caller named, if any. */
  named: string | undefined;
}

const LOOK_MS = 8000;
/** Less is left after a wait that ran to the deadline. A look begun then would end in time or not by chance. */
const MIN_LOOK_MS = 500;
const CHECK_EVERY_MS = 400;
/** A page may fetch its data only once its images have loaded. */
const LULL_MS = 100;
/** A page that has a socket, or never goes quiet, gives no sign that it has finished loading, so it gets longer. */
const BUSY_LULL_MS = 800;
const MAX_PAGES = 5;

/** A look that fails shows nothing. */
export async function lookAt(url: string, looking: Looking): Promise<LookResult> {
  const { tab, page, terms } = looking;
  if (page.deadline.left < MIN_LOOK_MS) return { url, shows: 'too-slow' };
  try {
    const { deadline } = page;
    const limit = deadline.within(deadline.named ? Math.max(LOOK_MS, deadline.left / 2) : LOOK_MS);
    return await tab.load(url, terms, limit, (loaded) => readList(url, loaded, looking));
  } catch (error) {
    if (!hasCode(error, 'timeout', 'lost', 'refused', 'failed')) throw error;
    return { url, shows: error.code === 'timeout' ? 'too-slow' : 'nothing' };
  }
}

async function readList(url: string, loaded: Loaded, looking: Looking): Promise<LookResult> {
  const { comparison } = looking;
  let first: RecordView | undefined;
  for (let pages = 1; ; pages++) {
    const { view, isStored } = (await settledView(url, loaded, looking)) ?? {};
    if (view && isStored) return { url, shows: 'stored', view };
    if (!view) return { url, shows: 'too-slow' };
    const { status = 200, error } = loaded.page.tab.navigation;
    if (error || (status >= 400 && status !== 404)) return { url, shows: 'nothing' };
    // The write led to this address, and there is nothing there.
    if (status === 404)
      return {
        url,
        shows: url === comparison.at && url !== comparison.from && !looking.named ? 'old-state' : 'nothing',
      };
    first ??= view;
    const fact = pages === 1 && alteredIn(view, comparison);
    if (fact) return { url, shows: 'altered', fact };

    const ifWhole = { ...first, showing: { ...first.showing, paged: false } };
    const wouldShow = showsOldState(ifWhole, comparison);
    const { nextPage } = view.showing;
    if (showsOldState(first, comparison) || (wouldShow && pages > 1 && !nextPage)) return { url, shows: 'old-state' };
    const isWorthIt = wouldShow || comparison.submission.inDoubt || view.isNamed;
    if (!nextPage || pages === MAX_PAGES || !isWorthIt || comparison.submission.keys.length === 0)
      return { url, shows: 'nothing' };
    await nextPage.frame.engine.force(nextPage.node, 'click');
  }
}

/** Returns undefined if the page did not settle in time, since the record may still appear. */
async function settledView(url: string, { page, recording, reads }: Loaded, looking: Looking) {
  const { comparison, named } = looking;
  const { submission, claims } = comparison;
  const slots = slotsOf(comparison);
  const brought = (value: string) =>
    reads.brought(value, 0, (read) => looking.reads.timesBefore(read, value, submission.sentAt));
  let last: { showing: Showing; at: number } | undefined;
  while (!page.deadline.passed) {
    const unfinished = await settle(page, recording, { goals: [], hasClaim: false, patienceMs: CHECK_EVERY_MS });
    if (unfinished.navigating) return undefined;
    const showing = await page.retry(() => claims.ask(page, { slots }));
    if (!showing) return undefined;
    const view: RecordView = { url, showing, isOwn: false, isFresh: true, isNamed: url === named, brought };
    if (String(showing.sample) !== String(last?.showing.sample)) last = { showing, at: performance.now() };
    const stillFor = performance.now() - (last?.at ?? 0);
    const lull = page.tab.network.hasSocket || !isQuiet(unfinished) ? BUSY_LULL_MS : LULL_MS;
    const isSettled = !unfinished.requesting && stillFor >= lull;
    // A list that has not come yet would confirm any deletion.
    const isTooEarly = !isSettled && submission.keys.length === 0;
    const isStored = !isTooEarly && !alteredIn(view, comparison) && (await showsStored(view, comparison));
    if (isStored || isSettled) return { view, isStored };
    await page.deadline.sleep(50);
  }
  return undefined;
}
