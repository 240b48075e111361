// Whether to look at the server's data again, and where.
import { orNothing } from '../../contracts/errors.ts';
import { dropOldest } from '../../contracts/oldest.ts';
import { originOf } from '../../values/urls.ts';
import { occursIn } from '../requests/matching.ts';
import { fateOf, isMessage } from '../requests/request.ts';
import type { Page } from '../tab/page.ts';
import { isFormForNew, listAbove, mayLoadAgain, routeOf } from './addresses.ts';
import { type LookResult, lookAt } from './fresh-load.ts';
import type { LookTab } from './look-tab.ts';
import type { Reads } from './reads.ts';
import type { Submission } from './submission.ts';
import { type Comparison, type RecordView, showsOldState, slotsOf } from './views.ts';
import type { WriteCase } from './write-case.ts';

/** A list may lag behind its database, and a write whose answer was lost may still be running. */
const LAG_MS = 600;
const MAX_ADDRESSES = 3;
const MAX_LANDINGS = 100;

export function needsLook(
  { recording, demands, hasClaim, claims }: WriteCase,
  comparison: Comparison,
  hasComplaint: boolean,
): boolean {
  const { submission, now } = comparison;
  const isAsked = demands.stored || demands.thorough || demands.lookAt !== undefined;
  const fallbackKeys = submission
    .fallbackKeys(claims)
    .filter((text) => isAsked || submission.inDoubt || now?.of(text).slots.length);
  const hasSomethingToFind = submission.changed.length + fallbackKeys.length + claims.gone.length > 0;
  if (!hasSomethingToFind || submission.stayedInPage || (submission.signsIn && !isAsked)) return false;
  if (isAsked) return true;
  // Many socket protocols send no answer. If the verdict claims nothing, that needs no look.
  if (!hasClaim && submission.writes.every((write) => fateOf(write) === 'open')) return false;
  // If another write succeeded, finding the values would not prove the one in doubt.
  if (submission.inDoubt) return !submission.writes.some((write) => fateOf(write) === 'done' && !isMessage(write));
  // What a field sends as it is filled is often only checked, and not saved.
  if (recording.purpose === 'edit') return submission.isEdit;
  // Skip the look if the server echoed the value into running text, as in a chat: a second connection may close the
  // first. A row or a status message is still checked, since the server can send either without storing anything.
  const { pushed } = recording.tab.network;
  const isSentBack = (key: string) =>
    now?.of(key).content && !now.of(key).slots.length && pushed.some(({ text }) => occursIn(text, key));
  if (!hasComplaint && submission.writes.every(isMessage) && submission.keys.some(isSentBack)) return false;
  const canShow =
    submission.keys.length + fallbackKeys.length > 0 || submission.isEdit || slotsOf(comparison).length > 0;
  return canShow && (hasClaim || hasComplaint);
}

export class SecondLook {
  readonly #tab: LookTab;
  /** Where the last stored write to each route showed. After a lost answer, that is the place to look. */
  readonly #landings = new Map<string, string>();
  /** Sites that allow one tab at a time: they closed the caller's socket when a second look opened another. */
  readonly #singleTab = new Set<string>();

  constructor(tab: LookTab) {
    this.#tab = tab;
  }

  async take(
    given: WriteCase,
    page: Page,
    comparison: Comparison,
    own: RecordView | undefined,
    reads: Reads,
  ): Promise<LookResult[]> {
    const { recording, demands } = given;
    const { submission, from, now } = comparison;
    const [write] = submission.writes;
    const named = demands.lookAt && URL.canParse(demands.lookAt, from) ? new URL(demands.lookAt, from).href : undefined;
    if (write && own && !named && !own.isFresh && submission.keys.length > 0) {
      const withDocument = !submission.inDoubt && submission.keys.some((key) => now?.of(key).slots.length);
      const url = await reads.again(page, write, submission.keys, withDocument).catch(orNothing);
      if (url) return [{ url, shows: 'stored', view: own }];
    }

    const { network } = recording.tab;
    const hadSocket = network.hasSocket;
    if (hadSocket && this.#singleTab.has(originOf(from))) return [];
    const top = own && (await page.top().catch(orNothing));
    const terms = {
      origin: originOf(comparison.at),
      sessionItems: (await top?.engine.sessionItems().catch(orNothing)) ?? [],
      values: submission.keys,
    };
    const looking = { tab: this.#tab, page, comparison, terms, reads, named };
    const addresses = named ? [named] : this.#addressesOf(given, page, comparison, own);
    const looks: LookResult[] =
      own && !named && showsOldState(own, comparison) ? [{ url: own.url, shows: 'old-state' }] : [];
    const isDecided = () => looks.some(({ shows }) => shows === 'stored' || shows === 'altered');
    for (const url of addresses) if (!isDecided()) looks.push(await lookAt(url, looking));

    const isLost = recording.writes('lost').length + recording.writes('open').length > 0;
    const again = looks.find(({ shows }) => shows === 'old-state') ?? (isLost ? looks[0] : undefined);
    if (!isDecided() && again && (again.url === named || mayLoadAgain(again.url))) {
      await page.deadline.sleep(LAG_MS);
      if (!page.deadline.passed) looks.push(await lookAt(again.url, looking));
    }
    if (hadSocket && !network.hasSocket && !recording.tab.navigation.destination) this.#singleTab.add(originOf(from));
    const stored = looks.find(({ shows }) => shows === 'stored');
    if (stored) this.remember(submission, stored.url);
    return looks;
  }

  /** The likeliest first. Pages that the action has not shown are tried only if a miss would leave it in doubt. */
  #addressesOf(
    { recording, demands }: WriteCase,
    page: Page,
    { submission, from, at }: Comparison,
    own: RecordView | undefined,
  ): string[] {
    const isGot = !page.tabs.isEmpty && page.tab.navigation.method === 'GET';
    const wasSeen =
      own?.isFresh && !submission.keys.some((key) => own.showing.of(key).content + own.showing.of(key).messages > 0);
    const current = isGot && !wasSeen && !isFormForNew(at) ? at : undefined;
    const isAtStake = submission.inDoubt || demands.stored || demands.thorough;
    const form =
      recording.method === 'GET' && (submission.isEdit || (isAtStake && !isFormForNew(from))) ? from : undefined;
    const landing = this.#landings.get(routeOf(submission.writes[0]?.exchange.url ?? ''));
    const cameFrom = originOf(recording.cameFrom ?? '') === originOf(from) ? recording.cameFrom : undefined;
    const others = isAtStake ? [demands.likelyAt, listAbove(from), landing, cameFrom] : [];
    const all = [...(submission.isEdit ? [form, current] : [current, form]), ...others];
    return [...new Set(all)]
      .filter((url): url is string => url !== undefined && mayLoadAgain(url))
      .slice(0, MAX_ADDRESSES);
  }

  remember({ writes: [write] }: Submission, url: string): void {
    if (write) dropOldest(this.#landings.set(routeOf(write.exchange.url), url), MAX_LANDINGS);
  }
}
