// Breaks one write on purpose, inside the browser, to see what the page makes of it.
import type { Protocol } from 'devtools-protocol';
import { toBase64 } from '../../text/base64.ts';
import { type Header, headerValue, listHeaders } from '../requests/exchange.ts';
import { isGraphqlQuery, jsonIn } from '../requests/request.ts';
import type { Interception, Interceptor, Paused } from './pauses.ts';
import { corsHeaders, overlay } from './rules.ts';

/**
 * What is done to the write.
 * - `pass`: nothing.
 * - `fail`, `refuse`: it never leaves, and is answered with a 500, or with a refusal under 200.
 * - `disconnect`: neither it nor any other request leaves.
 * - `lose-answer`: the server gets it, and the page gets no answer to its first copy.
 * - `sign-out`: it and every other request go without the sign-in.
 */
export type FaultEffect = 'pass' | 'fail' | 'refuse' | 'disconnect' | 'lose-answer' | 'sign-out';

export interface FaultTerms {
  effect: FaultEffect;
  isWrite(method: string, url: string): boolean;
  /** The page gets the first copy's answer only once this has settled. */
  delay?(): Promise<unknown>;
}

/** A copy of the write, as the page sent it. */
export interface Copy {
  url: string;
  body: string;
  /** It was let go to the server. */
  left: boolean;
  isNavigation: boolean;
  carriesSignIn: boolean;
  answer?: { status: number; type: string };
}

export const CREDENTIAL_HEADER = /^(authorization|x-(auth|access|session)-?token|(x-)?api-?key)$/i;
/** Such a cookie outlives a sign-in. Without it, the server would complain of forgery instead. */
export const FORGERY_COOKIE = /[cx]srf|forgery/i;

const REASON = 'The request was refused.';

/** One fault, and the copies of the write that it has met. */
export class Fault {
  readonly copies: Copy[] = [];
  readonly #terms: FaultTerms;
  readonly #awaitingAnswer = new Map<string, Copy>();
  #effect: FaultEffect;

  constructor(terms: FaultTerms) {
    this.#terms = terms;
    this.#effect = terms.effect;
  }

  /** From here on, copies pass, and are still counted. */
  lift(): void {
    this.#effect = 'pass';
  }

  decide(paused: Paused): Interception | undefined {
    const { requestId, request, resourceType } = paused;
    const [headers, body] = [listHeaders(request.headers), request.postData ?? ''];
    const changed = this.#effect === 'sign-out' ? { headers: withoutSignIn(headers) } : undefined;
    const instead = this.#effect === 'disconnect' ? ({ fail: 'InternetDisconnected' } as const) : undefined;
    if (isGraphqlQuery(body) || !this.#terms.isWrite(request.method, request.url))
      return instead ?? (changed && { proceed: changed });

    const answer = instead ?? madeUpAnswer(this.#effect, body, resourceType === 'Document', headers);
    const copy = {
      url: request.url,
      body,
      left: !answer,
      isNavigation: resourceType === 'Document',
      carriesSignIn: hasSignIn(headers),
    };
    this.copies.push(copy);
    if (!answer) this.#awaitingAnswer.set(requestId, copy);
    return answer ?? { proceed: { ...changed, interceptResponse: true } };
  }

  async losesAnswer({ requestId, responseStatusCode: status = 0, responseHeaders = [] }: Paused): Promise<boolean> {
    const copy = this.#awaitingAnswer.get(requestId);
    if (!copy) return false;
    this.#awaitingAnswer.delete(requestId);
    copy.answer = { status, type: headerValue(responseHeaders, 'content-type') ?? '' };
    if (copy !== this.copies[0]) return false;
    await this.#terms.delay?.();
    return this.#effect === 'lose-answer';
  }
}

/** A session's place for a fault. The write gate pauses the requests that it needs. */
export class Faults implements Interceptor {
  readonly patterns: Protocol.Fetch.RequestPattern[] = [];
  readonly bypassesCaches = false;
  current: Fault | undefined;

  decide(paused: Paused): Interception | undefined {
    return this.current?.decide(paused);
  }

  async losesAnswer(paused: Paused): Promise<boolean> {
    return this.current?.losesAnswer(paused) ?? false;
  }
}

const cookiesIn = (headers: Header[]): string[] => headerValue(headers, 'cookie')?.split(/;\s*/) ?? [];
const isAgainstForgery = (cookie: string): boolean => FORGERY_COOKIE.test(cookie.replace(/=.*/s, ''));

function hasSignIn(headers: Header[]): boolean {
  return headers.some(({ name }) => CREDENTIAL_HEADER.test(name)) || !cookiesIn(headers).every(isAgainstForgery);
}

function withoutSignIn(headers: Header[]): Header[] {
  const cookie = { name: 'Cookie', value: cookiesIn(headers).filter(isAgainstForgery).join('; ') };
  return overlay(headers, [cookie]).filter(({ name }) => !CREDENTIAL_HEADER.test(name));
}

function madeUpAnswer(
  effect: FaultEffect,
  sent: string,
  isNavigation: boolean,
  headers: Header[],
): Interception | undefined {
  if (effect !== 'fail' && effect !== 'refuse') return undefined;
  const { status, type, body } =
    effect === 'refuse'
      ? { status: 200, type: 'application/json', body: JSON.stringify(refusalOf(sent)) }
      : isNavigation
        ? { status: 500, type: 'text/html', body: '<!doctype html><title>500</title><h1>Internal Server Error</h1>' }
        : { status: 500, type: 'application/json', body: '{"error":"Internal Server Error"}' };
  return {
    fulfill: {
      responseCode: status,
      responseHeaders: [...corsHeaders(headers, {}), { name: 'Content-Type', value: type }],
      body: toBase64(new TextEncoder().encode(body)),
    },
  };
}

/** A refusal in the request's own protocol. For plain JSON there is no standard, so it says no in each usual way. */
export function refusalOf(sent: string): object {
  const { query, operationName, jsonrpc, id } = Object(jsonIn(sent));
  if (jsonrpc) return { jsonrpc, id, error: { code: -32000, message: REASON } };
  if (typeof query === 'string' || operationName) return { data: null, errors: [{ message: REASON }] };
  return { ok: false, success: false, status: 'error', error: REASON, message: REASON, errors: [{ message: REASON }] };
}
