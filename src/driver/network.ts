import type { Protocol } from 'devtools-protocol';
import { dropOldest } from '../contracts/oldest.ts';
import type { CdpSession } from '../contracts/ports.ts';
import { classify, fateOf, isOver, type Request } from './requests.ts';

const MAX_KEPT = 1000;
/** A request that follows the end of one just like it so closely is a long poll, arming itself again. */
const REARM_MS = 50;
/** A body that the page does not read never finishes if it may not be cached. */
const UNREAD_BODY_MS = { sized: 60, chunked: 300 };

export const ABANDONED = 'the page was left';

/** A tab's requests, from all its frames, sorted into an action's own and the page's background. */
export class Network {
  readonly #pageUrl: () => string;
  readonly #open = new Map<string, Request>();
  /** How often each kind of request was made while no action ran. */
  readonly #idleCounts = new Map<string, number>();
  /** What rules did, by request id and URL. A request may pause before it is announced. */
  readonly #ruled = new Map<string, string>();
  #collected: Request[] = [];
  /** Writes of earlier actions that were still out when the next one began. */
  #overtaken: Request[] = [];
  #acting = false;
  #isLoading = false;
  #lastOldEnd: { key: string; at: number } | undefined;
  /** Kinds of request seen since the last write, if this action has made one. */
  #sinceWrite: Set<string> | undefined;

  constructor(pageUrl: () => string) {
    this.#pageUrl = pageUrl;
  }

  listenTo(session: CdpSession): void {
    session.on('Network.requestWillBeSent', (event) => this.#started(event));
    session.on('Network.responseReceived', ({ requestId, response }) => this.#answered(requestId, response));
    session.on('Network.loadingFinished', ({ requestId }) => this.#ended(requestId));
    session.on('Network.loadingFailed', ({ requestId, errorText, corsErrorStatus, blockedReason }) => {
      const cors = corsErrorStatus && `CORS${/Preflight/.test(corsErrorStatus.corsError) ? ' preflight' : ''}`;
      this.#ended(requestId, cors ?? (blockedReason ? `BLOCKED: ${blockedReason}` : errorText.replace('net::', '')));
    });
    session.on('Page.frameNavigated', ({ frame }) => {
      this.#isLoading ||= this.#acting && !frame.parentId;
      this.#abandon(
        (request) => (!frame.parentId || request.frameId === frame.id) && request.loaderId !== frame.loaderId,
      );
    });
    session.on('Page.frameDetached', ({ frameId, reason }) => {
      if (reason === 'remove') this.#abandon((request) => request.frameId === frameId);
    });
  }

  /** The requests since `begin`, or else since `end`, less the background. */
  get requests(): Request[] {
    return this.#collected.filter((request) => !request.background);
  }

  begin(): void {
    this.#acting = true;
    this.#isLoading = false;
    this.#overtaken = this.#lateWrites.slice(-MAX_KEPT);
    this.#collected = [];
    this.#sinceWrite = undefined;
  }

  /** Writes that are still out stay on the list, for the next reply. */
  end(): void {
    this.#acting = this.#isLoading = false;
    const unfinished = this.requests.filter((request) => !isOver(request));
    for (const request of unfinished) if (!request.write) this.#countIdle(request.key);
    this.#collected = unfinished.filter((request) => request.write && fateOf(request) === 'open');
  }

  /** The writes that have been answered or lost since the last reply, whether or not the page reads the answer. */
  takeLateWrites(): Request[] {
    if (this.#acting) return [];
    const writes = this.#lateWrites;
    this.#overtaken = [];
    this.#collected = writes.filter((request) => fateOf(request) === 'open' && !isOver(request));
    return writes.filter((request) => !this.#collected.includes(request));
  }

  get #lateWrites(): Request[] {
    return [...this.#overtaken, ...this.requests.filter((request) => request.write)];
  }

  noteRule(requestId: string, url: string, note: string): void {
    dropOldest(this.#ruled.set(legOf(requestId, url), note), MAX_KEPT);
  }

  ruleOf(requestId: string, url: string): string | undefined {
    return this.#ruled.get(legOf(requestId, url));
  }

  #started(event: Protocol.Network.RequestWillBeSentEvent): void {
    const before = this.#open.get(event.requestId);
    if (before && event.redirectResponse) {
      before.status = event.redirectResponse.status;
      this.#ended(event.requestId);
    }
    const request = classify(event, this.#pageUrl());
    if (request.background) return;
    // What a new document sends as it loads is its own business, and not the write behind the action that led to it.
    if (this.#isLoading && request.type !== 'Document') request.write = false;
    if (!this.#acting) this.#countIdle(request.key);
    // After a write, the next read of a polled address is what shows the result.
    const showsWrite = this.#sinceWrite !== undefined && !this.#sinceWrite.has(request.key) && !request.write;
    request.background = before
      ? before.background
      : request.type !== 'Document' && !showsWrite && this.#isPoll(request);
    this.#sinceWrite?.add(request.key);
    if (request.write && !request.background && this.#acting) this.#sinceWrite = new Set();

    this.#open.set(event.requestId, request);
    if (this.#acting || request.write) this.#collected.push(request);
    if (this.#collected.length > MAX_KEPT)
      this.#collected.splice(
        Math.max(
          0,
          this.#collected.findIndex((old) => !old.write),
        ),
        1,
      );
    dropOldest(this.#open, MAX_KEPT);
  }

  #isPoll({ key, write }: Request): boolean {
    const rearmed = this.#lastOldEnd?.key === key && performance.now() - this.#lastOldEnd.at < REARM_MS;
    return (rearmed && !write) || (this.#idleCounts.get(key) ?? 0) >= (write ? 3 : 2);
  }

  #countIdle(key: string): void {
    this.#idleCounts.set(key, (this.#idleCounts.get(key) ?? 0) + 1);
    dropOldest(this.#idleCounts, MAX_KEPT);
  }

  #answered(requestId: string, { status, mimeType, headers }: Protocol.Network.Response): void {
    const request = this.#open.get(requestId);
    if (!request) return;
    request.status = status;
    request.rule = this.ruleOf(requestId, request.url);
    const header = (name: string) => Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
    const isEndless = /event-stream|x-mixed-replace/.test(mimeType) && !request.write;
    // A frame's document goes on in another session, where the engine knows whether it is still loading.
    if (isEndless) request.endsAt = performance.now();
    else if (
      request.type === 'Document' ||
      (request.type === 'Fetch' && header('cache-control')?.includes('no-store'))
    ) {
      request.endsAt = performance.now() + UNREAD_BODY_MS[header('content-length') ? 'sized' : 'chunked'];
    }
  }

  #ended(requestId: string, error?: string): void {
    const request = this.#open.get(requestId);
    if (!request) return;
    this.#open.delete(requestId);
    request.endsAt = performance.now();
    request.error = error;
    request.rule = this.ruleOf(requestId, request.url);
    if (request.background || !this.#collected.includes(request))
      this.#lastOldEnd = { key: request.key, at: request.endsAt };
  }

  #abandon(isLeft: (request: Request) => boolean): void {
    for (const [requestId, request] of this.#open) if (isLeft(request)) this.#ended(requestId, ABANDONED);
  }
}

/** The legs of a redirect share an id. */
const legOf = (requestId: string, url: string) => `${requestId} ${url.slice(0, 500)}`;
