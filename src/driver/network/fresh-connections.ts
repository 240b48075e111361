// Chrome sends a request again if its connection had been used before and closes without an answer, and tells nobody.
// It does not do so on a new connection. So each write waits until the idle connections are closed.
import type { Protocol } from 'devtools-protocol';
import { Deadline } from '../../contracts/deadline.ts';
import type { BrowserPort } from '../../contracts/ports.ts';
import type { Decision, Interceptor, Paused } from '../debug/pauses.ts';
import type { Tab } from '../tab.ts';
import { originOf } from '../urls.ts';
import { isGraphqlQuery, isSafeMethod } from './request.ts';

/** A request that ends while the write is connecting would hand it its connection, so young ones may finish first. */
const NEIGHBOURS_MS = 200;
const YOUNG_MS = 500;
/** The first call starts a renderer. */
const CLOSING_MS = 3000;

export class FreshConnections implements Interceptor {
  readonly bypassesCaches = false;
  readonly patterns: Protocol.Fetch.RequestPattern[];
  readonly #browser: BrowserPort;
  readonly #held = new WeakMap<Tab, Promise<unknown>>();

  constructor(browser: BrowserPort) {
    this.#browser = browser;
    const types = browser.closeIdleConnections ? (['Document', 'XHR', 'Fetch', 'Ping'] as const) : [];
    this.patterns = types.map((resourceType) => ({ urlPattern: 'http*', resourceType }));
  }

  decide = (): Decision | undefined => undefined;

  hold({ request, resourceType }: Paused, tab: Tab): Promise<unknown> | undefined {
    // A navigation must not overtake a write that the page sent first, or it would cut it off.
    if (isSafeMethod(request.method)) return resourceType === 'Document' ? this.#held.get(tab) : undefined;
    if (this.patterns.length === 0 || isGraphqlQuery(request.postData ?? '')) return undefined;
    const held = Promise.allSettled([this.#held.get(tab), this.#clearWay(originOf(request.url), tab)]).then(
      () => undefined,
    );
    this.#held.set(tab, held);
    return held;
  }

  async #clearWay(origin: string, tab: Tab): Promise<void> {
    const isClear = async () =>
      !tab.network.inFlight.some(
        ({ url, method, startedAt, type }) =>
          type !== 'document' && isSafeMethod(method) && Date.now() - startedAt < YOUNG_MS && originOf(url) === origin,
      );
    await new Deadline(NEIGHBOURS_MS).poll(isClear, 5);
    await new Deadline(CLOSING_MS).allows(Promise.resolve(this.#browser.closeIdleConnections?.()));
  }
}
