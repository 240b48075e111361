// The Fetch domain: which requests pause, and who decides about them. It knows nothing of rules.

import type { Protocol } from 'devtools-protocol';
import type { RuleNote } from '../../contracts/facts.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Fence } from '../tab/fence.ts';
import type { Tab, TabInstrument, WorkerType } from '../tab/tab.ts';
import { ANSWERS_TO_DOCUMENTS, asAttachment } from './attachments.ts';
import type { HttpAuth } from './http-auth.ts';
import type { Tracker } from './tracker.ts';

export type Paused = Protocol.Fetch.RequestPausedEvent;

export type Interception = {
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
  decide(paused: Paused, tab: Tab): Interception | undefined;
  /** For a request that it let go with `interceptResponse`: whether the page is to get no answer. */
  losesAnswer?(paused: Paused): Promise<boolean>;
}

/** The last check of a request that no interceptor has stopped. The write gate implements it. */
export interface Checkpoint {
  readonly patterns: Protocol.Fetch.RequestPattern[];
  /** Whether this is a later pause of a request that it holds. */
  keeps(paused: Paused): boolean;
  /** If it returns false, it must fail or hold the request itself. */
  admits(paused: Paused, session: CdpSession, tab: Tab): Promise<boolean>;
}

export class Pauses implements TabInstrument {
  readonly #interceptors: Interceptor[];
  readonly #tracker: Tracker;
  readonly #auth: HttpAuth;
  readonly #checkpoint: Checkpoint | undefined;
  readonly #sessions = new Set<CdpSession>();
  #savesFiles = false;

  /** The first of `interceptors` to return a decision wins. */
  constructor(interceptors: Interceptor[], tracker: Tracker, auth: HttpAuth, checkpoint?: Checkpoint) {
    this.#auth = auth;
    this.#checkpoint = checkpoint;
    this.#tracker = tracker;
    this.#interceptors = interceptors;
  }

  install(session: CdpSession, tab: Tab): Promise<unknown>[] {
    this.#sessions.add(session);
    session.onEnd(() => this.#sessions.delete(session));
    tab.on(session, 'Fetch.requestPaused', (paused) => unawaited(this.#answer(session, tab, paused)));
    tab.on(session, 'Fetch.authRequired', (challenge) =>
      unawaited(this.#auth.answer(session, challenge).then((text) => text && tab.note({ kind: 'remark', text }))),
    );
    return [this.#configure(session)];
  }

  /** A page's interception covers its own workers, but not those that it shares with other pages. */
  installInWorker(session: CdpSession, tab: Tab, type: WorkerType): Promise<unknown>[] {
    return type === 'worker' ? [] : this.install(session, tab);
  }

  uninstall(session: CdpSession): void {
    this.#sessions.delete(session);
    unawaited(configure(session, [], false));
  }

  /** To be called when what an interceptor wants has changed. */
  async refresh(): Promise<void> {
    await Promise.allSettled([...this.#sessions].map((session) => this.#configure(session)));
  }

  /** While this is on, a file that a tab would show is downloaded. */
  saveFiles(isOn: boolean): Promise<void> {
    this.#savesFiles = isOn;
    return this.refresh();
  }

  #configure(session: CdpSession): Promise<unknown> {
    const patterns = [...this.#interceptors, this.#checkpoint].flatMap((each) => each?.patterns ?? []);
    if (this.#savesFiles) patterns.push(ANSWERS_TO_DOCUMENTS);
    const bypass = this.#interceptors.some((each) => each.bypassesCaches);
    return configure(session, patterns, bypass);
  }

  async #answer(session: CdpSession, tab: Tab, paused: Paused): Promise<void> {
    const { requestId, networkId, request } = paused;
    if (this.#checkpoint?.keeps(paused)) return;
    const fail = (errorReason: Protocol.Network.ErrorReason) =>
      session.send('Fetch.failRequest', { requestId, errorReason });
    if (paused.responseStatusCode !== undefined) {
      for (const each of this.#interceptors) if (await each.losesAnswer?.(paused)) return fail('ConnectionReset');
      const attachment = this.#savesFiles && paused.frameId === tab.id && asAttachment(paused);
      return session.send(attachment ? 'Fetch.continueResponse' : 'Fetch.continueRequest', {
        requestId,
        ...attachment,
      });
    }
    // A request pauses at an error if the gate held it and has since dropped it, or if it has failed anyway.
    const isGivenUp = paused.responseErrorReason !== undefined;
    const decision: Interception = isGivenUp ? { fail: 'Aborted' } : this.#decide(paused, tab);
    if (decision.note && networkId) this.#tracker.ruled(networkId, tab, request.url, decision.note);
    if (networkId && 'fulfill' in decision) this.#tracker.mocked(networkId, tab, decision.fulfill.body ?? '');
    if ('fail' in decision) return fail(decision.fail);
    const answer = async () => {
      if ('fulfill' in decision) await session.send('Fetch.fulfillRequest', { requestId, ...decision.fulfill });
      else if ((await this.#checkpoint?.admits(paused, session, tab)) ?? true)
        await session.send('Fetch.continueRequest', { requestId, ...decision.proceed });
    };
    // If the gate fails, or Chrome refuses the answer, the request must neither hang nor go out as it was.
    await answer().catch(() => fail('Failed'));
  }

  #decide(paused: Paused, tab: Tab): Interception {
    for (const interceptor of this.#interceptors) {
      const decision = interceptor.decide(paused, tab);
      if (decision) return decision;
    }
    return { proceed: {} };
  }
}

function configure(session: CdpSession, patterns: Protocol.Fetch.RequestPattern[], bypass: boolean): Promise<unknown> {
  // Not awaited, since the renderer may be busy. It still handles them before any later call.
  unawaited(session.send('Network.setCacheDisabled', { cacheDisabled: bypass }));
  unawaited(session.send('Network.setBypassServiceWorker', { bypass }));
  // trap-ok deadline: those who call `refresh` race it.
  return patterns.length > 0
    ? session.send('Fetch.enable', { patterns, handleAuthRequests: true })
    : session.send('Fetch.disable');
}

/** Fails the request for each document that the fence does not allow. */
export function fenceInterceptor(fence: Fence): Interceptor {
  return {
    bypassesCaches: false,
    get patterns(): Interceptor['patterns'] {
      return fence.bounds.watched ? [{ urlPattern: fence.bounds.watched, resourceType: 'Document' }] : [];
    },
    decide({ request, resourceType }) {
      const objection = resourceType === 'Document' && fence.bounds.objection(request.url);
      return objection ? { fail: 'BlockedByClient', note: { did: 'fenced', objection } } : undefined;
    },
  };
}
