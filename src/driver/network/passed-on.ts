// A request that a service worker passes on pauses under another id than the page's own, and either may be heard of first.
import type { Exchange } from '../requests/exchange.ts';
import type { Tab } from '../tab/tab.ts';

/** By then, a request that no page has told of is the worker's own. */
const ANNOUNCE_MS = 2000;
/** A renderer's clock and ours may differ a little. */
const DRIFT_MS = 50;

interface Awaited {
  tab: Tab;
  pausedAt: number;
  isMeant(leg: Exchange): boolean;
  take(leg: Exchange): void;
}

export class PassedOn {
  #awaited: Awaited[] = [];

  /** Gives `take` the page's own request, now or when it is announced. */
  find(tab: Tab, isMeant: Awaited['isMeant'], take: Awaited['take']): void {
    const leg = tab.network.inFlight.findLast(isMeant);
    if (leg) take(leg);
    else this.#awaited = [...this.#recent(), { tab, pausedAt: Date.now(), isMeant, take }];
  }

  /** `sentAt` is when the page made the request, which cannot be after it paused. */
  announced(tab: Tab, leg: Exchange, sentAt: number): void {
    const match = this.#recent().find(
      (each) => each.tab === tab && sentAt <= each.pausedAt + DRIFT_MS && each.isMeant(leg),
    );
    this.#awaited = this.#awaited.filter((each) => each !== match);
    match?.take(leg);
  }

  #recent(): Awaited[] {
    return this.#awaited.filter(({ pausedAt }) => Date.now() - pausedAt < ANNOUNCE_MS);
  }
}
