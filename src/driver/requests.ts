// What a request means for a verdict.
import type { Protocol } from 'devtools-protocol';
import { getDomain } from 'tldts';
import { capped, shorten } from '../contracts/text.ts';

export interface Request {
  method: string;
  url: string;
  type: Protocol.Network.ResourceType;
  loaderId: string;
  frameId: string | undefined;
  /** Equal for the turns of one poll. */
  key: string;
  /** A change that the site asked of its own back end. Only these can set a verdict. */
  write: boolean;
  /** It goes to another site, which does not look like this one's back end. */
  thirdParty: boolean;
  /** Polls, beacons, streams and telemetry: neither awaited nor judged. */
  background: boolean;
  status?: number;
  error?: string;
  /** What a rule of the caller's did to it, as in "mocked by rule 1". */
  rule?: string | undefined;
  /** When it ended, or will count as ended. */
  endsAt: number;
}

const TELEMETRY_PATH =
  /(^|[/._-])(collect|analytics|telemetry|beacons?|track|pixel|envelope|rum|metrics|vitals|csp-report|log_event|logging)([/._-]|$)/i;
/** Errors that prove that a request never reached a server. */
const NEVER_ARRIVED =
  /REFUSED|NAME_NOT|NAME_RESOLUTION|UNREACHABLE|DISCONNECTED|BLOCKED|CERT|SSL|UNSAFE_PORT|PROXY|CACHE_MISS|preflight/;
const SECRET_PARAMETER = /pass|pwd|token|secret|key|auth|session|sig|code|otp|jwt/i;

const MAX_DESCRIBED = 5;

function siteOf(url: string): string {
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

export function classify(event: Protocol.Network.RequestWillBeSentEvent, pageUrl: string): Request {
  const { method, url, headers, postData = '' } = event.request;
  const type = event.type ?? 'Other';
  const header = (name: RegExp) => Object.entries(headers).find(([key]) => name.test(key))?.[1] ?? '';
  const ownSite = siteOf(url) === (siteOf(event.documentURL) || siteOf(pageUrl));
  const address = url.replace(/[?#].*/s, '').slice(0, 500);
  const isCall = type === 'Fetch' || type === 'XHR';
  const changes = !/^(GET|HEAD|OPTIONS)$/.test(method) && (isCall || type === 'Document');
  // An application may keep its back end on another site. It signs its calls to it, or names it as an API.
  const isBackEnd =
    ownSite ||
    method !== 'POST' ||
    header(/^(authorization|(x-)?api-?key)$/i) !== '' ||
    (/json/.test(header(/^content-type$/i)) && /\b(api|graphql|rpc)\b/.test(address));
  const isTelemetry =
    isCall &&
    /^(GET|POST)$/.test(method) &&
    TELEMETRY_PATH.test(address) &&
    !(ownSite && /\b(api|graphql)\b/.test(address));
  const callSite = event.initiator.stack?.callFrames
    .slice(0, 8)
    .map((frame) => `${frame.lineNumber}:${frame.columnNumber}`);
  return {
    method,
    url: url.slice(0, 2000),
    type,
    loaderId: event.loaderId,
    frameId: event.frameId,
    key: `${method} ${`${url.slice(0, 300)} ${postData.slice(0, 200)}`.replace(/\d+/g, '0')} ${callSite}`,
    thirdParty: changes && !isBackEnd,
    write: changes && isBackEnd && !isTelemetry,
    background:
      !/^https?:/.test(url) ||
      !(isCall || /^(Document|Script|Stylesheet)$/.test(type)) ||
      (changes && !isBackEnd && isTelemetry) ||
      (isTelemetry && !ownSite),
    endsAt: Number.POSITIVE_INFINITY,
  };
}

export function isOver(request: Request): boolean {
  return performance.now() >= request.endsAt;
}

/** `lost`: it may or may not have been carried out. A write is judged by its status, whatever became of the body. */
export function fateOf({ status, error }: Request): 'done' | 'failed' | 'lost' | 'open' {
  if (status === 504 || status === 524) return 'lost';
  if (status !== undefined) return status < 400 ? 'done' : 'failed';
  if (error === undefined) return 'open';
  return NEVER_ARRIVED.test(error) ? 'failed' : 'lost';
}

/** A URL for a reply: short, without credentials, and without its origin if that is the page's. */
export function showUrl(url: string, pageUrl?: string): string {
  if (!URL.canParse(url)) return shorten(url, 200);
  const parsed = new URL(url);
  parsed.username = parsed.password = '';
  const mask = (pair: string, mark: string, name: string) => (SECRET_PARAMETER.test(name) ? `${mark}${name}=…` : pair);
  const masked = parsed.href.replace(/[?#].*/, (tail) => tail.replace(/([?&#])([^=?&#]+)=([^&#]+)/g, mask));
  const isLocal = parsed.origin !== 'null' && pageUrl?.startsWith(`${parsed.origin}/`);
  return shorten(isLocal ? masked.slice(parsed.origin.length) : masked, 200);
}

export function describeRequest(request: Request, pageUrl: string): string {
  const name = `${request.method} ${showUrl(request.url, pageUrl)}`;
  const rule = request.rule ? ` (${request.rule})` : '';
  if (request.status !== undefined) return `${name} answered ${request.status}${rule}`;
  if (request.error === undefined) return name + rule;
  if (request.rule?.startsWith('blocked')) return `${name} failed${rule}`;
  return `${name} ${fateOf(request) === 'lost' ? 'got no answer' : 'failed'} (${request.error})${rule}`;
}

/** One line for each kind of request, so that a write that was sent twice shows. */
export function describeRequests(requests: Request[], pageUrl: string): string[] {
  const counts = new Map<string, number>();
  for (const line of requests.map((request) => describeRequest(request, pageUrl)))
    counts.set(line, (counts.get(line) ?? 0) + 1);
  return capped(
    [...counts].map(([line, count]) => (count > 1 ? `${line}, ${count} times` : line)),
    MAX_DESCRIBED,
  );
}
