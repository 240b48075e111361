// The verdict's view of the tracker: a tab's requests, sorted into an action's own and the page's background.
import type { Protocol } from 'devtools-protocol';
import { dropOldest } from '../../contracts/oldest.ts';
import { Entries } from './entries.ts';
import { type Exchange, headerValue, sentText } from './exchange.ts';
import { classify, fateOf, isGraphqlQuery, isMessage, isOver, isWithheld, type Request } from './request.ts';
import { Sockets } from './sockets.ts';
import { carriedBy, markWrites, type Purpose, writesAmong } from './writes.ts';

const MAX_KEPT = 1000;
const MAX_READS = 100;
const MAX_PUSHED_CHARS = 2_000_000;
/** A request that starts this soon after an identical one ended is a long poll. */
const REARM_MS = 50;
/** A page that has read something by itself this recently may be polling. */
const POLL_MS = 15_000;
/** How long a `no-store` body is waited for. Chrome never reports its end unless the page reads it. */
const UNREAD_BODY_MS = { sized: 60, chunked: 300 };
/** How long the answer to a message on a socket is waited for. Many protocols give none to a keystroke. */
const ANSWER_MS = { edit: 400, other: 2500 };

export class Activity {
  readonly entries = new Entries();
  /** The latest documents and data that the tab has read, the oldest first. */
  readonly reads: Request[] = [];
  /** What sockets and event streams have brought since `begin`. */
  pushed: { at: number; text: string }[] = [];
  /** Addresses that Surefoot itself is reading through the page. */
  readonly rereading = new Set<string>();
  readonly #pageUrl: () => string;
  readonly #sockets = new Sockets();
  readonly #open = new Map<Exchange, Request>();
  /** How often each kind of request was made while no action ran. */
  readonly #idleCounts = new Map<string, number>();
  #lastPollAt = Number.NEGATIVE_INFINITY;
  #loadedAt = 0;
  #collected: Request[] = [];
  /** Writes of earlier actions that no reply has reported yet. */
  #unreported: Request[] = [];
  /** It is missing while no action runs. */
  #purpose: Purpose | undefined;
  #isLoading = false;
  #pushedChars = 0;
  #lastOldEnd: { key: string; at: number } | undefined;
  /** Kinds of request seen since the last write, if this action has made one. */
  #sinceWrite: Set<string> | undefined;

  constructor(pageUrl: () => string) {
    this.#pageUrl = pageUrl;
  }

  /** The requests since `begin`, or else since `end`, less the background. */
  get requests(): Request[] {
    const sent = this.#collected.filter((request) => !isWithheld(request));
    markWrites(sent, this.#purpose ?? 'edit');
    return sent.filter(({ background, write }) => write || !background);
  }

  /** The action's own writes that the gate has kept back. */
  get withheldWrites(): Request[] {
    const withheld = this.#collected.filter(isWithheld);
    const writes = withheld.length > 0 ? writesAmong(this.#collected, this.#purpose ?? 'edit') : [];
    // The gate stops a GET only if its address is a command.
    return withheld.filter((request) => writes.includes(request) || !request.unsafe);
  }

  /** Whether the action has led to a new document, whose requests do not count as the action's writes. */
  get isLoading(): boolean {
    return this.#isLoading;
  }

  /** Whether a request, a poll, a stream or a socket may yet bring something. */
  get isLive(): boolean {
    const brings = (request: Request) =>
      request.exchange.mimeType === 'text/event-stream' || (!isOver(request) && !request.background);
    return (
      this.#sockets.anyOpen || performance.now() - this.#lastPollAt < POLL_MS || [...this.#open.values()].some(brings)
    );
  }

  get hasSocket(): boolean {
    return this.#sockets.anyOpen;
  }

  /** Everything that is on its way, background or not. */
  get inFlight(): Exchange[] {
    return [...this.#open].flatMap(([exchange, request]) => (isOver(request) ? [] : exchange));
  }

  /** The writes that no reply has told of yet. */
  get lateWrites(): Request[] {
    return [...this.#unreported, ...this.requests.filter((request) => request.write && !isMessage(request))];
  }

  begin(purpose: Purpose): void {
    this.#unreported = this.lateWrites.slice(-MAX_KEPT);
    this.#purpose = purpose;
    this.#isLoading = false;
    // A write that is held belongs to the action that lets it go.
    this.#collected = [...this.#open.values()].filter(isWithheld);
    this.#sinceWrite = this.#collected.length > 0 ? new Set() : undefined;
  }

  /** Writes that are still out stay on the list, for the next reply. */
  end(): void {
    const unfinished = this.requests.filter((request) => !isOver(request) && !isMessage(request));
    for (const request of unfinished) if (!request.write) this.#countIdle(request.key);
    this.#unreported.push(...unfinished.filter((request) => request.write && fateOf(request) === 'open'));
    this.#purpose = undefined;
    this.#isLoading = false;
    this.#collected = [];
    this.pushed = [];
    this.#pushedChars = 0;
    this.#sockets.endAction();
  }

  /** The writes that have been answered or lost since the last reply, whether or not the page reads the answer. */
  takeLateWrites(): Request[] {
    if (this.#purpose) return [];
    const writes = this.lateWrites;
    this.#collected = [];
    this.#unreported = writes.filter((request) => fateOf(request) === 'open' && !isOver(request));
    return writes.filter((request) => !this.#unreported.includes(request));
  }

  navigated(): void {
    this.#isLoading ||= this.#purpose !== undefined;
    this.#lastPollAt = Number.NEGATIVE_INFINITY;
    this.#loadedAt = Date.now();
    this.entries.clear();
  }

  /** `before` is the leg that redirected to it. */
  started(exchange: Exchange, event: Protocol.Network.RequestWillBeSentEvent, before?: Exchange): void {
    if (this.rereading.has(exchange.url)) return;
    const previous = before && this.#open.get(before);
    if (before) this.ended(before);
    const request = classify(exchange, event, this.#pageUrl());
    request.entered = this.entries.all;
    if (previous) previous.next = request;
    // What a new document sends as it loads is not the write of the action that led to it.
    request.onLoad = this.#isLoading && exchange.type !== 'document';
    this.#open.set(exchange, request);
    dropOldest(this.#open, MAX_KEPT);
    if (request.background && !request.unsafe) return;

    if (!request.background) this.#sort(request, previous);
    if (this.#purpose || request.unsafe) this.#collect(request);
  }

  answered(exchange: Exchange): void {
    const request = this.#open.get(exchange);
    if (!request) return;
    if ((exchange.status ?? 0) < 400) for (const entry of carriedBy(request)) entry.arrived = true;
    const header = (name: string) => headerValue(exchange.response.headers, name);
    const isEndless = /event-stream|x-mixed-replace/.test(exchange.mimeType ?? '') && !request.unsafe;
    // A frame's document goes on in another session, where the engine knows whether it is still loading.
    if (isEndless || request.beacon) request.endsAt = performance.now();
    else if (
      exchange.type === 'document' ||
      (exchange.type === 'fetch' && header('cache-control')?.includes('no-store'))
    )
      request.endsAt = performance.now() + UNREAD_BODY_MS[header('content-length') ? 'sized' : 'chunked'];
  }

  /** A body that has begun to come is waited for until it is whole, however long its parts are apart. */
  partArrived(exchange: Exchange): void {
    const request = this.#open.get(exchange);
    const isEndless = /event-stream|x-mixed-replace/.test(exchange.mimeType ?? '');
    const isSized = headerValue(exchange.response.headers, 'content-length') !== undefined;
    if (request && exchange.type === 'fetch' && !isEndless && !isSized) request.endsAt = Number.POSITIVE_INFINITY;
  }

  /** Nothing more is awaited of it, though it stays open: a socket has connected, or a body that nobody reads is whole. */
  arrived(exchange: Exchange): void {
    const request = this.#open.get(exchange);
    if (request) request.endsAt = Math.min(request.endsAt, performance.now());
  }

  ended(exchange: Exchange): void {
    if (exchange.type === 'websocket') this.#sockets.closed(exchange, exchange.error ?? 'the socket closed');
    const request = this.#open.get(exchange);
    if (!request) return;
    this.#open.delete(exchange);
    request.endsAt = performance.now();
    if (request.background || !this.#collected.includes(request))
      this.#lastOldEnd = { key: request.key, at: request.endsAt };
  }

  /** A socket is waited for until it has connected, as a page often ignores input until then. */
  socketOpened(socket: Exchange): void {
    this.#sockets.opened(socket);
    const request = classify(socket, { type: 'WebSocket', initiator: { type: 'other' } }, this.#pageUrl());
    Object.assign(request, { background: false, endsAt: performance.now() + ANSWER_MS.other });
    this.#open.set(socket, request);
    if (this.#purpose) this.#collect(request);
  }

  messageSent(socket: Exchange, text: string): void {
    const patienceMs = this.#purpose && ANSWER_MS[this.#purpose === 'edit' ? 'edit' : 'other'];
    const message = Object.assign(this.#sockets.sent(socket, text, patienceMs), {
      entered: this.entries.all,
      onLoad: this.#isLoading,
    });
    if (this.#purpose) this.#collect(message);
    else for (const entry of carriedBy(message)) entry.sentBy ??= 'socket';
  }

  messageReceived(source: Exchange, text: string): void {
    const isNews = this.#sockets.received(source, text, !this.#purpose);
    if (!isNews || !this.#purpose || this.#pushedChars > MAX_PUSHED_CHARS) return;
    this.#pushedChars += text.length;
    this.pushed.push({ at: Date.now(), text });
  }

  /** Tells a poll from the action's own work. */
  #sort(request: Request, previous: Request | undefined): void {
    const { exchange, key } = request;
    const changes = request.unsafe && !request.named && !isGraphqlQuery(sentText(exchange) ?? '');
    if (!changes && /^(document|fetch|xhr)$/.test(exchange.type) && this.reads.push(request) > MAX_READS)
      this.reads.shift();
    if (!this.#purpose) this.#countIdle(key);
    const isRepeated =
      !changes &&
      this.reads.some(
        (read) =>
          read !== request &&
          read.key === key &&
          read.exchange.startedAt > Date.now() - POLL_MS &&
          read.exchange.startedAt >= this.#loadedAt,
      );
    if (/^(fetch|xhr)$/.test(exchange.type) && (this.#purpose ? isRepeated : !changes))
      this.#lastPollAt = performance.now();
    // After a write, the next read of a polled address is what shows the result.
    const showsWrite = this.#sinceWrite !== undefined && !this.#sinceWrite.has(key) && !changes;
    request.background = previous
      ? previous.background
      : exchange.type !== 'document' && !showsWrite && this.#isPoll(key, changes);
    this.#sinceWrite?.add(key);
    if (changes && !request.background && !request.onLoad && this.#purpose) this.#sinceWrite = new Set();
  }

  #collect(request: Request): void {
    if (this.#collected.push(request) <= MAX_KEPT) return;
    const expendable = this.#collected.findIndex(({ write }) => !write);
    this.#collected.splice(Math.max(0, expendable), 1);
  }

  #isPoll(key: string, changes: boolean): boolean {
    const rearmed = this.#lastOldEnd?.key === key && performance.now() - this.#lastOldEnd.at < REARM_MS;
    return (rearmed && !changes) || (this.#idleCounts.get(key) ?? 0) >= (changes ? 3 : 2);
  }

  #countIdle(key: string): void {
    this.#idleCounts.set(key, (this.#idleCounts.get(key) ?? 0) + 1);
    dropOldest(this.#idleCounts, MAX_KEPT);
  }
}
