// A request that waits for approval. It cannot simply stay paused, because Chrome sends a paused request when the
// debugger disconnects. So it is redirected to an address that does not exist and paused at the resulting error: after
// a crash, it just fails. To release it, a 307 redirects it back, with its body, files and cookies.
import type { Deadline } from '../../contracts/deadline.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { originOf } from '../../values/urls.ts';
import type { Paused } from '../network/pauses.ts';
import { corsHeaders } from '../network/rules.ts';
import type { Withholding } from '../network/tracker.ts';
import { listHeaders } from '../requests/exchange.ts';
import type { Outgoing } from './outgoing.ts';

/** A page that forbids redirects never sends the request again. */
const RESUME_MS = 3000;

export class Hold {
  readonly write: Outgoing;
  readonly #session: CdpSession;
  readonly #paused: Paused;
  readonly #withholding: Withholding;
  #stage: 'parking' | 'parked' | 'resumed' = 'parking';

  constructor(session: CdpSession, paused: Paused, write: Outgoing, withholding: Withholding) {
    this.write = write;
    this.#session = session;
    this.#paused = paused;
    this.#withholding = withholding;
    const { requestId, request } = paused;
    // With any other kind of address, the request would come back without its cookies and its origin.
    const url = `blob:${originOf(request.url)}/held`;
    unawaited(
      session.send('Fetch.continueRequest', { requestId, url, interceptResponse: true }).catch(() => this.withdraw()),
    );
  }

  /** While a navigation is held, Chrome also holds back calls into its document. */
  get isNavigation(): boolean {
    return this.#paused.resourceType === 'Document';
  }

  /** False once the page has abandoned the request, by its own timeout or by leaving. */
  get isWanted(): boolean {
    return this.#withholding.isOpen();
  }

  get isAnnounced(): boolean {
    return this.#withholding.isAnnounced();
  }

  /** Tracks the held request through its later pauses. Returns true for the pause at which it must stay parked. */
  keeps({ requestId, redirectedRequestId }: Paused): boolean {
    if (redirectedRequestId === this.#paused.requestId) {
      this.#withholding.lift();
      this.#stage = 'resumed';
    } else if (requestId === this.#paused.requestId) {
      this.#stage = 'parked';
      return true;
    }
    return false;
  }

  /** Says whether the request has come back to the gate. */
  async release(deadline: Deadline): Promise<boolean> {
    const { requestId, request } = this.#paused;
    const responseHeaders = [
      { name: 'Location', value: request.url },
      ...corsHeaders(listHeaders(request.headers), {}),
    ];
    const limit = deadline.within(RESUME_MS);
    if (!(await limit.poll(async () => this.#stage === 'parked', 2))) return false;
    unawaited(this.#session.send('Fetch.fulfillRequest', { requestId, responseCode: 307, responseHeaders, body: '' }));
    await limit.poll(async () => this.#stage === 'resumed' || !this.isWanted, 2);
    return this.#stage === 'resumed';
  }

  withdraw(): Promise<unknown> {
    return refuse(this.#session, this.#paused);
  }
}

/** Fails a request. A navigation is aborted rather than blocked, which keeps the page and what was typed into it. */
export function refuse(session: CdpSession, { requestId, resourceType }: Paused): Promise<unknown> {
  const errorReason = resourceType === 'Document' ? 'Aborted' : 'BlockedByClient';
  return session.send('Fetch.failRequest', { requestId, errorReason });
}
