import type { Protocol } from 'devtools-protocol';
import type { RuleNote, WithheldFor } from '../../contracts/facts.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { textOfBase64 } from '../../text/base64.ts';
import { clip } from '../../text/text.ts';
import { ABANDONED, type Body, type Exchange, type Header, keptHeaders, typeOf } from '../requests/exchange.ts';
import { Backlog } from '../tab/backlog.ts';
import type { Tab, TabInstrument, WorkerType } from '../tab/tab.ts';
import { Bodies, bodyOfMock } from './bodies.ts';
import { PassedOn } from './passed-on.ts';

/** All that shares one of Chrome's request ids: a request and its redirects. */
interface Chain {
  legs: Exchange[];
  /** The legs that can get `ExtraInfo` events with their real headers. Those arrive in order, but at any time. */
  wired: Exchange[];
  sent: Header[][];
  received: { headers: Header[]; status: number }[];
  tab: Tab;
  /** What rules did, by URL. A request may pause before it is announced. */
  rules?: Map<string, RuleNote>;
  loaderId?: string;
  /** When the latest leg began, in seconds on Chrome's clock. */
  since?: number;
  /** The body of a mock, until its answer is announced. */
  mock?: Body | undefined;
  lull?: ReturnType<typeof setTimeout>;
  /** The gate held it, so its next redirect is the gate's release and not a new leg. */
  wasWithheld?: boolean;
}

/** The tracker's note that the gate has kept a request back. */
export interface Withholding {
  /** Whether the page still waits for the answer. */
  isOpen(): boolean;
  /** Whether the page's own events have told of it yet. */
  isAnnounced(): boolean;
  /** The request goes out after all. */
  lift(): void;
}

const ENABLED = { maxPostDataSize: 65_536 };
const MAX_CHAINS = 1000;
const MAX_URL_CHARS = 2000;
const MAX_DOCUMENT_CHARS = 300;
const MAX_FRAME_CHARS = 400_000;
/** A body that the page does not read may never finish, so it is read when no more of it has come for this long. */
const LULL_MS = 40;

/**
 * Follows every request of a session's pages and workers. It has two views: the log, which is `backlog`, and each
 * tab's `Activity`, which verdicts read.
 */
export class Tracker implements TabInstrument {
  readonly backlog = new Backlog<Omit<Exchange, 'id'>>();
  readonly bodies = new Bodies();
  readonly #chains = new Map<string, Chain>();
  readonly #passedOn = new PassedOn();
  readonly #logs: boolean;

  constructor({ logs }: { logs: boolean }) {
    this.#logs = logs;
  }

  install(session: CdpSession, tab: Tab): Promise<unknown>[] {
    this.#followRequests(session, tab);
    this.#followSockets(session, tab);
    tab.on(session, 'Page.frameNavigated', ({ frame: { id, parentId, loaderId } }) => {
      this.#abandon(tab, ABANDONED, (chain, leg) => (!parentId || leg.frameId === id) && chain.loaderId !== loaderId);
      if (!parentId) tab.network.navigated();
    });
    tab.on(session, 'Page.frameDetached', ({ frameId, reason }) =>
      this.#abandon(tab, ABANDONED, (_, leg) => reason === 'remove' && leg.frameId === frameId),
    );
    if (session === tab.session) session.onEnd(() => this.#abandon(tab, 'the tab closed', () => true));
    return [session.send('Network.enable', ENABLED), this.bodies.prepare(session)];
  }

  installInWorker(session: CdpSession, tab: Tab, type: WorkerType): Promise<unknown>[] {
    // What a service worker sends for the page is seen in the page too.
    if (type === 'service_worker') return [];
    this.#followRequests(session, tab);
    this.#followSockets(session, tab);
    return [session.send('Network.enable', ENABLED)];
  }

  ruled(requestId: string, tab: Tab, url: string, note: RuleNote): void {
    const chain = this.#chainOf(requestId, tab);
    chain.rules = (chain.rules ?? new Map()).set(clip(url, MAX_URL_CHARS), note);
  }

  withhold({ networkId = '', request }: Protocol.Fetch.RequestPausedEvent, tab: Tab, why: WithheldFor): Withholding {
    const url = clip(request.url.replace(/#.*/s, ''), MAX_URL_CHARS);
    const isSame = (leg: Exchange) => leg.url === url && leg.method === request.method;
    const chain = Object.assign(this.#chainOf(networkId, tab), { wasWithheld: true });
    const note: RuleNote = { did: 'withheld', why };
    this.ruled(networkId, tab, url, note);
    let passedOn: Exchange | undefined;
    const legOf = () => chain.legs.findLast(isSame) ?? passedOn;
    const isPassedOn = (leg: Exchange) =>
      chain.legs.length === 0 && chain.rules?.get(url) === note && isSame(leg) && !leg.rule;
    this.#passedOn.find(tab, isPassedOn, (leg) => {
      passedOn = Object.assign(leg, { rule: note });
    });
    Object.assign(legOf() ?? {}, { rule: note });
    return {
      isAnnounced: () => legOf() !== undefined,
      isOpen: () => !tab.closed && !legOf()?.ended,
      lift() {
        chain.rules?.delete(url);
        Object.assign(legOf() ?? {}, { rule: undefined, startedAt: Date.now() });
      },
    };
  }

  /** The browser has no copy of a body that we gave it ourselves. */
  mocked(requestId: string, tab: Tab, base64: string): void {
    this.#chainOf(requestId, tab).mock = bodyOfMock(base64);
  }

  clear(): number {
    this.bodies.clear();
    return this.backlog.clear();
  }

  #followRequests(session: CdpSession, tab: Tab): void {
    const readAnswer = (requestId: string, leg: Exchange) =>
      this.bodies.readAnswer(session, requestId, leg, () => tab.network.arrived(leg));
    const readAtLull = (requestId: string, chain: Chain, leg: Exchange) => {
      clearTimeout(chain.lull);
      chain.lull = setTimeout(() => readAnswer(requestId, leg), LULL_MS);
    };
    const pair = (requestId: string, { wired, sent, received }: Chain) => {
      for (const [at, leg] of wired.entries()) {
        leg.response.wireHeaders = received[at]?.headers;
        // The page is not told of an answer that CORS withholds.
        if (leg.ended && received[at]) leg.status ??= received[at].status;
        if (leg.request.wireHeaders || !sent[at]) continue;
        leg.request.wireHeaders = sent[at];
        this.bodies.readSent(session, requestId, leg);
      }
    };

    tab.on(session, 'Network.requestWillBeSent', (event) => {
      const { requestId, request, redirectResponse, frameId, loaderId } = event;
      if (/^(data|blob):/.test(request.url)) return;
      const known = this.#chains.get(requestId);
      if (redirectResponse && known?.wasWithheld && known.legs.at(-1)?.url === clip(request.url, MAX_URL_CHARS))
        return void Object.assign(known, { wasWithheld: false, since: event.timestamp });
      const before = redirectResponse && this.#chains.get(requestId)?.legs.at(-1);
      this.#update(event, (chain, leg) => {
        if (!redirectResponse) return;
        answer(chain, leg, redirectResponse, event.redirectHasExtraInfo);
        Object.assign(leg, { ended: true, redirectsTo: clip(request.url, MAX_URL_CHARS) });
      });
      const chain = Object.assign(this.#chainOf(requestId, tab), { loaderId, since: event.timestamp });
      const leg = this.#begin(chain, request, event.type, event.documentURL);
      leg.frameId = frameId;
      this.#passedOn.announced(tab, leg, event.wallTime * 1000);
      this.bodies.sent(leg, request);
      tab.network.started(leg, event, before);
      // The remaining events for a worker's script go to the worker's session, so end it here.
      if (event.type === 'Script' && loaderId === '' && event.frameId) end(event);
      pair(requestId, chain);
    });
    tab.on(session, 'Network.requestWillBeSentExtraInfo', ({ requestId, headers }) => {
      const chain = this.#chainOf(requestId, tab);
      chain.sent.push(keptHeaders(headers));
      pair(requestId, chain);
    });
    tab.on(session, 'Network.responseReceivedExtraInfo', ({ requestId, headers, statusCode }) => {
      const chain = this.#chainOf(requestId, tab);
      chain.received.push({ headers: keptHeaders(headers), status: statusCode });
      pair(requestId, chain);
    });
    tab.on(session, 'Network.requestServedFromCache', (event) =>
      this.#update(event, (_, leg) => Object.assign(leg, { from: 'cache' })),
    );
    tab.on(session, 'Network.responseReceived', (event) =>
      this.#update(event, (chain, leg) => {
        answer(chain, leg, event.response, event.hasExtraInfo);
        if (event.response.fromServiceWorker) this.bodies.leaveToRenderer(session);
        if (chain.mock) this.bodies.given(leg, chain.mock);
        chain.mock = undefined;
        tab.network.answered(leg);
        readAtLull(event.requestId, chain, leg);
      }),
    );
    tab.on(session, 'Network.eventSourceMessageReceived', (event) =>
      this.#update(event, (_, leg) => tab.network.messageReceived(leg, event.data)),
    );
    tab.on(session, 'Network.dataReceived', (event) =>
      this.#update(event, (chain, leg) => {
        leg.bytes += event.dataLength;
        if (event.dataLength > 0) tab.network.partArrived(leg);
        readAtLull(event.requestId, chain, leg);
      }),
    );
    const end = (event: { requestId: string }, error?: string) =>
      this.#update(event, (chain, leg) => {
        clearTimeout(chain.lull);
        // The browser's own error page finishes under the id of the request that failed.
        if (leg.ended && leg.status === undefined && !error) return;
        // Chrome reports an unread 204 as aborted.
        Object.assign(leg, { ended: true, error: leg.status === 204 ? undefined : error });
        readAnswer(event.requestId, leg);
        pair(event.requestId, chain);
        tab.network.ended(leg);
      });
    tab.on(session, 'Network.loadingFinished', (event) => end(event));
    tab.on(session, 'Network.loadingFailed', (event) => end(event, errorOf(event)));
  }

  #followSockets(session: CdpSession, tab: Tab): void {
    const change = (event: { requestId: string }, facts: Partial<Exchange>) =>
      this.#update(event, (_, leg) => Object.assign(leg, facts));
    tab.on(session, 'Network.webSocketCreated', ({ requestId, url }) => {
      const socket = this.#begin(this.#chainOf(requestId, tab), { method: 'GET', url, headers: {} }, 'WebSocket');
      tab.network.socketOpened(socket);
    });
    tab.on(session, 'Network.webSocketWillSendHandshakeRequest', (event) => {
      this.#chainOf(event.requestId, tab).since = event.timestamp;
      change(event, { request: { headers: keptHeaders(event.request.headers) } });
    });
    tab.on(session, 'Network.webSocketHandshakeResponseReceived', (event) => {
      const { status, statusText, headers } = event.response;
      change(event, { status, statusText, response: { headers: keptHeaders(headers) } });
      this.#update(event, (_, leg) => tab.network.arrived(leg));
    });
    tab.on(session, 'Network.webSocketFrameSent', (event) =>
      this.#update(event, (_, leg) => tab.network.messageSent(leg, textOfFrame(event.response))),
    );
    tab.on(session, 'Network.webSocketFrameReceived', (event) =>
      this.#update(event, (_, leg) => {
        const { opcode, payloadData } = event.response;
        leg.bytes += opcode === 1 ? payloadData.length : Math.floor(payloadData.length * 0.75);
        tab.network.messageReceived(leg, textOfFrame(event.response));
      }),
    );
    tab.on(session, 'Network.webSocketFrameError', (event) =>
      change(event, { error: clip(event.errorMessage.replace(/.*net::/, ''), 200) || 'ERR_FAILED' }),
    );
    tab.on(session, 'Network.webSocketClosed', (event) =>
      this.#update(event, (_, leg) => tab.network.ended(Object.assign(leg, { ended: true }))),
    );
  }

  #chainOf(requestId: string, tab: Tab): Chain {
    const chain = this.#chains.get(requestId) ?? { legs: [], wired: [], sent: [], received: [], tab };
    this.#chains.set(requestId, chain);
    for (const [id, { legs }] of this.#chains) {
      if (this.#chains.size <= MAX_CHAINS) break;
      // A socket or a stream outlasts any number of requests.
      if (legs.at(-1)?.ended !== false || this.#chains.size > 2 * MAX_CHAINS) this.#chains.delete(id);
    }
    return chain;
  }

  #begin(
    chain: Chain,
    { method, url, headers }: Pick<Protocol.Network.Request, 'method' | 'url' | 'headers'>,
    type: Protocol.Network.ResourceType | undefined,
    document = chain.tab.navigation.url,
  ): Exchange {
    const leg: Exchange = {
      id: 0,
      tab: chain.tab.number,
      method: clip(method, 40),
      url: clip(url, MAX_URL_CHARS),
      document: clip(document, MAX_DOCUMENT_CHARS),
      type: typeOf(type),
      request: { headers: keptHeaders(headers) },
      response: { headers: [] },
      startedAt: Date.now(),
      ms: 0,
      bytes: 0,
      ended: false,
    };
    leg.rule = chain.rules?.get(leg.url);
    if (this.#logs) this.backlog.add(leg);
    chain.legs.push(leg);
    chain.wired.push(leg);
    return leg;
  }

  /** Applies an event to the latest leg of its request. */
  #update(
    { requestId, timestamp }: { requestId: string; timestamp?: number },
    apply: (chain: Chain, leg: Exchange) => void,
  ): void {
    const chain = this.#chains.get(requestId);
    const leg = chain?.legs.at(-1);
    if (!chain || !leg) return;
    if (timestamp && chain.since) leg.ms = Math.max(leg.ms, (timestamp - chain.since) * 1000);
    leg.rule ??= chain.rules?.get(leg.url);
    apply(chain, leg);
  }

  #abandon(tab: Tab, why: string, isLeft: (chain: Chain, leg: Exchange) => boolean): void {
    for (const chain of this.#chains.values()) {
      const leg = chain.legs.at(-1);
      if (chain.tab !== tab || !leg || leg.ended || !isLeft(chain, leg)) continue;
      Object.assign(leg, { ended: true, error: leg.status === undefined ? why : undefined });
      tab.network.ended(leg);
    }
  }
}

function answer(chain: Chain, leg: Exchange, response: Protocol.Network.Response, isWired: boolean): void {
  const { status, statusText, mimeType, protocol, timing, headers } = response;
  Object.assign(leg, { status, statusText: clip(statusText, 100), mimeType: clip(mimeType, 100), protocol, timing });
  leg.answeredAt = Date.now();
  leg.response.headers = keptHeaders(headers);
  if (response.fromServiceWorker) leg.from = 'service worker';
  else if (response.fromDiskCache) leg.from = 'cache';
  if (!isWired) chain.wired = chain.wired.filter((other) => other !== leg);
}

function textOfFrame({ opcode, payloadData }: Protocol.Network.WebSocketFrame): string {
  const start = payloadData.slice(0, MAX_FRAME_CHARS);
  return opcode === 1 ? start : textOfBase64(start);
}

function errorOf({ errorText, corsErrorStatus, blockedReason }: Protocol.Network.LoadingFailedEvent): string {
  if (corsErrorStatus) return `CORS: ${corsErrorStatus.corsError}`;
  if (blockedReason && blockedReason !== 'inspector') return `BLOCKED: ${blockedReason}`;
  return errorText.replace(/^net::|\.Inspector$/g, '');
}
