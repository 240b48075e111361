// Bodies are read as they arrive: later, the page may be busy, behind a dialog or gone.
import type { Protocol } from 'devtools-protocol';
import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { textOfBase64 } from '../../text/base64.ts';
import { type Body, type Exchange, headersOf, headerValue, type Side, textOf } from '../requests/exchange.ts';

const MAX_BODY_BYTES = 128_000;
/** Of a form with files, only the fields are kept. */
const MAX_FORM_BYTES = 2_000_000;
const MAX_TOTAL_CHARS = 4_000_000;
/** The browser's buffers are larger than the log's, so that a proof can search a whole page for a value. */
const BROWSERS_BYTES = { total: 16_000_000, each: 3_000_000 };
const MAX_KEPT = 2000;
const MAX_READING = 100;
const TEXT = /^text\/|json|xml|javascript|graphql|urlencoded|^$/;

const TOO_LARGE = { missing: `it is larger than ${MAX_BODY_BYTES / 1000} kB` };
const NOT_TEXT = { missing: 'it is not text' };

// trap-ok deadline: bodies are read in the background, and a command waits for them only until its deadline.
export class Bodies {
  /** The oldest first, with their sizes. */
  readonly #kept = new Map<Side, number>();
  readonly #reading = new Set<Promise<void>>();
  readonly #given = new WeakSet<Side>();
  readonly #sources = new WeakMap<Exchange, { session: CdpSession; requestId: string }>();
  #chars = 0;

  /** Has the browser keep bodies outside the renderer, so that neither a dialog nor a navigation is in their way. */
  prepare(session: CdpSession): Promise<unknown> {
    return session.send('Network.configureDurableMessages', {
      maxTotalBufferSize: BROWSERS_BYTES.total,
      maxResourceBufferSize: BROWSERS_BYTES.each,
    });
  }

  /** Only the renderer has a service worker's answers, and Chrome asks it only if the browser's own buffer is off. */
  leaveToRenderer(session: CdpSession): void {
    unawaited(session.send('Network.configureDurableMessages', { maxTotalBufferSize: 0 }));
  }

  /** Takes what comes with the request's event, which is nothing if the body is long or holds a file. */
  sent({ request: side }: Exchange, { hasPostData, postData, postDataEntries }: Protocol.Network.Request): void {
    if (!hasPostData) return;
    const parts = postDataEntries?.map(({ bytes = '' }) => atob(bytes));
    if (parts?.some(Boolean)) this.#keep(side, bodyOf(parts.join(''), side));
    else if (postData) this.#keep(side, { text: postData });
    else side.body = { missing: 'it is long or holds a file, and did not go to a server' };
  }

  /** Fetches a request body that did not come with the event, once the sent headers give its size. */
  readSent(session: CdpSession, requestId: string, { request: side }: Exchange): void {
    if (!side.body || 'text' in side.body) return;
    const length = Number(headerValue(headersOf(side), 'content-length'));
    if (!(length <= (boundaryOf(side) ? MAX_FORM_BYTES : MAX_BODY_BYTES))) side.body = TOO_LARGE;
    else {
      this.#read(side, async () => {
        const { postData, base64Encoded } = await session.send('Network.getRequestPostData', { requestId });
        return base64Encoded ? bodyOf(atob(postData), side) : { text: withoutFiles(postData, side) };
      });
    }
  }

  given({ response: side }: Exchange, body: Body): void {
    this.#given.add(side);
    this.#keep(side, body);
  }

  /** `onWhole` is called if the whole body has arrived although the request has not ended. */
  readAnswer(session: CdpSession, requestId: string, exchange: Exchange, onWhole: () => void): void {
    const { response: side, ended, error, method, status } = exchange;
    if (method === 'HEAD' || status === undefined || status === 204 || this.#given.has(side)) return;
    this.#sources.set(exchange, { session, requestId });
    const reason = reasonToSkip(exchange);
    if (reason) {
      this.#keep(side, reason);
      return;
    }
    this.#read(side, async () => {
      const { body, base64Encoded } = await askForAnswer(session, requestId);
      if (body === '' && exchange.bytes > 0) return { missing: 'the browser had no copy' };
      const read = base64Encoded ? bodyOf(atob(body), side) : { text: body };
      if (!('text' in read) || (ended && !error)) return read;
      if (!isWhole(read.text, side)) return { ...read, partial: true };
      onWhole();
      return read;
    });
  }

  /** The text of an answer, even of one that is not kept here, if the browser still has it. */
  async answerOf(exchange: Exchange, deadline: Deadline): Promise<string | undefined> {
    const { body } = exchange.response;
    const source = this.#sources.get(exchange);
    if (!source || (body && 'text' in body && !body.partial) || !TEXT.test(exchange.mimeType ?? ''))
      return textOf(body);
    const asking = askForAnswer(source.session, source.requestId).then(
      (answer) => (answer.base64Encoded ? textOfBase64(answer.body) : answer.body),
      () => undefined,
    );
    return ((await deadline.allows(asking)) ? await asking : undefined) ?? textOf(body);
  }

  /** Waits for the reads that are under way. */
  async arrive(deadline: Deadline): Promise<void> {
    await deadline.allows(Promise.all(this.#reading));
  }

  clear(): void {
    this.#kept.clear();
    this.#chars = 0;
  }

  #read(side: Side, ask: () => Promise<Body>): void {
    const lacking = (missing: string) => {
      if (!this.#kept.has(side)) side.body = { missing };
    };
    lacking('the page has been too busy to hand it over');
    if (this.#reading.size >= MAX_READING) return;
    const reading: Promise<void> = ask()
      .then(
        (body) => this.#keep(side, body),
        (error) => {
          if (!(error instanceof SurefootError)) throw error;
          lacking('the browser no longer had it');
        },
      )
      .finally(() => this.#reading.delete(reading));
    this.#reading.add(reading);
  }

  #keep(side: Side, body: Body): void {
    this.#forget(side);
    side.body = 'text' in body && body.text.length > MAX_BODY_BYTES ? TOO_LARGE : body;
    if (!('text' in side.body)) return;
    this.#kept.set(side, side.body.text.length);
    this.#chars += side.body.text.length;
    for (const oldest of this.#kept.keys()) {
      if (this.#chars <= MAX_TOTAL_CHARS && this.#kept.size <= MAX_KEPT) return;
      this.#forget(oldest);
      oldest.body = { missing: 'it made room for newer ones' };
    }
  }

  #forget(side: Side): void {
    this.#chars -= this.#kept.get(side) ?? 0;
    this.#kept.delete(side);
  }
}

// trap-ok deadline: it is one of those reads.
function askForAnswer(session: CdpSession, requestId: string): Promise<Protocol.Network.GetResponseBodyResponse> {
  return session.send('Network.getResponseBody', { requestId }).catch(async () => {
    // The renderer gives up an unread body only this way.
    const { bufferedData } = await session.send('Network.streamResourceContent', { requestId });
    return { body: bufferedData, base64Encoded: true };
  });
}

/** Whether the body of an unfinished request is complete, going by its declared length or by its parsing as JSON. */
function isWhole(text: string, { headers }: Side): boolean {
  if (new TextEncoder().encode(text).length >= Number(headerValue(headers, 'content-length'))) return true;
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

function reasonToSkip({ type, method, status = 0, mimeType = '', bytes }: Exchange): Body | undefined {
  const isWanted = type === 'fetch' || type === 'xhr' || (type === 'document' && (status >= 400 || method !== 'GET'));
  if (!isWanted) return { missing: 'only those of fetch, XHR, and failed or posted documents are' };
  if (mimeType === 'text/event-stream') return { missing: 'it is a stream' };
  if (!TEXT.test(mimeType)) return NOT_TEXT;
  return bytes > MAX_BODY_BYTES ? TOO_LARGE : undefined;
}

export function bodyOfMock(base64: string): Body {
  return base64.length * 0.75 > MAX_BODY_BYTES ? TOO_LARGE : bodyOf(atob(base64), { headers: [] });
}

/** `bytes` has a character for each byte. */
function bodyOf(bytes: string, side: Side): Body {
  const kept = withoutFiles(bytes, side);
  if (kept.length > MAX_BODY_BYTES) return TOO_LARGE;
  if (kept.includes('\0')) return NOT_TEXT;
  return { text: new TextDecoder().decode(new Uint8Array(kept.length).map((_, at) => kept.charCodeAt(at))) };
}

function boundaryOf({ headers }: Side): string | undefined {
  return /^multipart\/.*boundary="?([^";]+)/i.exec(headerValue(headers, 'content-type') ?? '')?.[1];
}

function withoutFiles(text: string, side: Side): string {
  const boundary = boundaryOf(side);
  if (!boundary) return text;
  const parts = text.split(`--${boundary}`).map((part) => {
    const head = part.slice(0, part.indexOf('\r\n\r\n') + 4);
    return /filename="[^"]/.test(head) ? `${head}(file not kept)\r\n` : part;
  });
  return parts.join(`--${boundary}`);
}
