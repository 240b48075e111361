// The caller's rules about requests, and what each does to one that has paused.

import type { Protocol } from 'devtools-protocol';
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { toBase64 } from '../../text/base64.ts';
import { showUrl } from '../../values/urls.ts';
import { type Header, headerValue, listHeaders, type RequestType, typeOf } from '../requests/exchange.ts';
import type { Interception, Interceptor, Paused } from './pauses.ts';
import type { UrlPattern } from './url-pattern.ts';

export type RuleEffect =
  | { do: 'block' }
  | { do: 'redirect'; to: string }
  | { do: 'modify'; set: Header[]; remove: string[] }
  | { do: 'mock'; status: number; headers: Header[]; body: Uint8Array };

export interface Rule {
  id: number;
  url: UrlPattern;
  type: RequestType | undefined;
  method: string | undefined;
  effect: RuleEffect;
  hits: number;
}

const MAX_RULES = 100;
/** For the bodies of all mocks together. */
export const MAX_MOCK_BYTES = 5_000_000;

export class Rules implements Interceptor {
  #rules: Rule[] = [];
  #lastId = 0;

  /** The oldest first. */
  get all(): readonly Rule[] {
    return this.#rules;
  }

  get patterns(): Protocol.Fetch.RequestPattern[] {
    return this.#rules.map(({ url }) => ({ urlPattern: url.coarse }));
  }

  get bypassesCaches(): boolean {
    return this.#rules.length > 0;
  }

  add(draft: Omit<Rule, 'id' | 'hits'>): Rule {
    const full = (limit: string) =>
      new SurefootError('refused', `a session can hold ${limit}`, {
        next: advise`Run ${command('intercept remove ID')} first.`,
      });
    const bytes = [...this.#rules, draft].reduce(
      (sum, { effect }) => sum + ('body' in effect ? effect.body.length : 0),
      0,
    );
    if (this.#rules.length === MAX_RULES) throw full(`${MAX_RULES} rules`);
    if (bytes > MAX_MOCK_BYTES) throw full(`${MAX_MOCK_BYTES / 1e6} MB of mock bodies`);
    const rule = { ...draft, id: ++this.#lastId, hits: 0 };
    this.#rules.push(rule);
    return rule;
  }

  remove(rules: readonly Rule[]): void {
    this.#rules = this.#rules.filter((rule) => !rules.includes(rule));
  }

  decide({ request, resourceType }: Paused): Interception | undefined {
    const headers = listHeaders(request.headers);
    // A preflight goes by the rule of the request that it announces.
    const announced = request.method === 'OPTIONS' ? headerValue(headers, 'access-control-request-method') : undefined;
    const type = announced ? 'xhr' : kindOf(typeOf(resourceType));
    const rule = this.#rules.findLast(
      (each) =>
        (!each.method || each.method === (announced ?? request.method).toUpperCase()) &&
        (!each.type || kindOf(each.type) === type) &&
        each.url.matches(request.url),
    );
    if (!rule) return undefined;
    if (announced) return rule.effect.do === 'modify' ? undefined : allowPreflight(rule, announced, headers);
    rule.hits++;
    return decisionOf(rule, headers);
  }
}

/** Depending on its version, Chrome pauses a fetch as either. */
const kindOf = (type: RequestType) => (type === 'fetch' ? 'xhr' : type);

function decisionOf({ id, effect }: Rule, headers: Header[]): Interception {
  switch (effect.do) {
    case 'block':
      return { note: { did: 'blocked', id }, fail: 'BlockedByClient' };
    case 'redirect':
      return { note: { did: 'redirected', id, to: showUrl(effect.to) }, proceed: { url: effect.to } };
    case 'modify':
      return { note: { did: 'modified', id }, proceed: { headers: overlay(headers, effect.set, effect.remove) } };
    case 'mock': {
      const exposed = { 'Access-Control-Expose-Headers': effect.headers.map(({ name }) => name).join(', ') };
      return {
        note: { did: 'mocked', id },
        fulfill: {
          responseCode: effect.status,
          // Without a phrase, Chrome refuses a status that it does not know.
          responsePhrase: 'Mocked',
          responseHeaders: overlay([...corsHeaders(headers, exposed), NOT_STORED], effect.headers),
          body: toBase64(effect.body),
        },
      };
    }
  }
}

/** A mock must not outlive its rule in the cache. */
const NOT_STORED = { name: 'Cache-Control', value: 'no-cache' };

function allowPreflight({ id }: Rule, method: string, headers: Header[]): Interception {
  const responseHeaders = corsHeaders(headers, {
    'Access-Control-Allow-Methods': method,
    'Access-Control-Allow-Headers': headerValue(headers, 'access-control-request-headers') ?? '',
    'Access-Control-Max-Age': '0',
  });
  return { note: { did: 'preflight', id }, fulfill: { responseCode: 204, responseHeaders } };
}

/** The origin is echoed, because `*` does not do for a request with credentials. */
export function corsHeaders(request: Header[], more: Record<string, string>): Header[] {
  const origin = headerValue(request, 'origin');
  if (!origin) return [];
  return listHeaders({ 'Access-Control-Allow-Origin': origin, 'Access-Control-Allow-Credentials': 'true', ...more });
}

export function overlay(headers: Header[], set: Header[], remove: string[] = []): Header[] {
  const gone = new Set([...remove, ...set.map(({ name }) => name)].map((name) => name.toLowerCase()));
  return [...headers.filter(({ name }) => !gone.has(name.toLowerCase())), ...set];
}
