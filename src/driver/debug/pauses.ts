// The Fetch domain: which requests pause, and who decides about them. It knows nothing of rules.

import type { Protocol } from 'devtools-protocol';
import type { RuleNote } from '../../contracts/facts.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Tracker } from '../network/tracker.ts';
import type { Fitting, Tab, WorkerType } from '../tab.ts';

export type Paused = Protocol.Fetch.RequestPausedEvent;

export type Decision = {
  /** For the evidence and the log. */
  note?: RuleNote;
} & (
  | { fail: Protocol.Network.ErrorReason }
  | { fulfill: Omit<Protocol.Fetch.FulfillRequestRequest, 'requestId'> }
  | { proceed: Omit<Protocol.Fetch.ContinueRequestRequest, 'requestId'> }
);

export interface Interceptor {
  /** The requests that it wants to see. It may be shown others too. */
  readonly patterns: Protocol.Fetch.RequestPattern[];
  /** Whether it must also see what the cache or a service worker would answer. */
  readonly bypassesCaches: boolean;
  /** Returns nothing to leave the request to the next one. */
  decide(paused: Paused, tab: Tab): Decision | undefined;
  /** What a request that is to go out must wait for. */
  hold?(paused: Paused, tab: Tab): Promise<unknown> | undefined;
}

export class Pauses implements Fitting {
  readonly #interceptors: Interceptor[];
  readonly #tracker: Tracker;
  readonly #sessions = new Set<CdpSession>();

  /** The first of `interceptors` to decide about a request has its way. */
  constructor(interceptors: Interceptor[], tracker: Tracker) {
    this.#tracker = tracker;
    this.#interceptors = interceptors;
  }

  fit(session: CdpSession, tab: Tab): Promise<unknown>[] {
    this.#sessions.add(session);
    session.onEnd(() => this.#sessions.delete(session));
    tab.on(session, 'Fetch.requestPaused', (paused) => unawaited(this.#answer(session, tab, paused)));
    return this.#interceptors.some(({ patterns }) => patterns.length > 0)
      ? [configure(session, this.#interceptors)]
      : [];
  }

  /** A page's interception covers its own workers, but not those that it shares with other pages. */
  fitWorker(session: CdpSession, tab: Tab, type: WorkerType): Promise<unknown>[] {
    return type === 'worker' ? [] : this.fit(session, tab);
  }

  unfit(session: CdpSession): void {
    this.#sessions.delete(session);
    unawaited(configure(session, []));
  }

  /** To be called when what an interceptor wants has changed. */
  async refresh(): Promise<void> {
    await Promise.allSettled([...this.#sessions].map((session) => configure(session, this.#interceptors)));
  }

  async #answer(session: CdpSession, tab: Tab, paused: Paused): Promise<void> {
    const { requestId, networkId, request } = paused;
    const decision = this.#decide(paused, tab);
    const fail = (errorReason: Protocol.Network.ErrorReason) =>
      session.send('Fetch.failRequest', { requestId, errorReason });
    if (decision.note && networkId) this.#tracker.ruled(networkId, tab, request.url, decision.note);
    if (networkId && 'fulfill' in decision) this.#tracker.mocked(networkId, tab, decision.fulfill.body ?? '');
    if ('fail' in decision) return fail(decision.fail);
    if ('proceed' in decision) await Promise.all(this.#interceptors.map((each) => each.hold?.(paused, tab)));
    const answer =
      'fulfill' in decision
        ? session.send('Fetch.fulfillRequest', { requestId, ...decision.fulfill })
        : session.send('Fetch.continueRequest', { requestId, ...decision.proceed });
    // If Chrome refuses the answer, the request must neither hang nor go out as it was.
    await answer.catch(() => fail('Failed'));
  }

  #decide(paused: Paused, tab: Tab): Decision {
    for (const interceptor of this.#interceptors) {
      const decision = interceptor.decide(paused, tab);
      if (decision) return decision;
    }
    return { proceed: {} };
  }
}

function configure(session: CdpSession, interceptors: Interceptor[]): Promise<unknown> {
  const patterns = interceptors.flatMap((each) => each.patterns);
  const bypass = interceptors.some((each) => each.bypassesCaches);
  // The renderer answers these two, and may be busy. It takes them before whatever is sent to it next.
  unawaited(session.send('Network.setCacheDisabled', { cacheDisabled: bypass }));
  unawaited(session.send('Network.setBypassServiceWorker', { bypass }));
  // trap-ok deadline: those who call `refresh` race it.
  return patterns.length > 0 ? session.send('Fetch.enable', { patterns }) : session.send('Fetch.disable');
}
