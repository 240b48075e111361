// Classifies a single request, and says what became of it.
import type { Protocol } from 'devtools-protocol';
import type { Fate } from '../../contracts/facts.ts';
import { pathOf, siteOf } from '../../values/urls.ts';
import type { Entry } from './entries.ts';
import { ABANDONED, type Exchange, headerValue, sentText } from './exchange.ts';

/** An exchange, as a verdict sees it. A message on a WebSocket is one too. */
export interface Request {
  exchange: Exchange;
  /** Equal for the repeated requests of one poll. */
  key: string;
  /** It has a method that can change something. */
  unsafe: boolean;
  /** What its address or its operation's name suggests. That can be wrong, so it never decides alone. */
  named?: 'query' | 'telemetry' | undefined;
  /** It goes to another site, which does not look like this one's back end. */
  thirdParty: boolean;
  beacon: boolean;
  /** A new document sent it as it loaded. */
  onLoad: boolean;
  /** Polls, beacons, streams and telemetry: neither awaited nor judged, unless they turn out to be the write. */
  background: boolean;
  /** Only these can set a verdict. See `markWrites`. */
  write: boolean;
  /** The tab's entries when it was sent. */
  entered: Entry[];
  /** The next leg of a redirect. */
  next?: Request;
  /** When it ended, or will count as ended. */
  endsAt: number;
}

const TELEMETRY_PATH =
  /(^|[/._-])(collect|analytics|telemetry|beacons?|track|pixel|envelope|rum|metrics|vitals|csp-report|log_event|logging)([/._-]|$)/i;
/** For the last segment of a path, or the name of a remote procedure, in words. */
const QUERY_NAME =
  /^(get|search|find|fetch|query|preview|validate|suggest|autocomplete|lookup|filter|onchange)\b|\b(m?search( read)?|query|queries|preview|validate|autocomplete|suggest(ions)?|heartbeat|ping|keep ?alive|poll|negotiate)$|^list \w/;
const GRAPHQL_QUERY = /^\s*(#.*\s*)*(query|subscription|fragment|\{)/;
/** Errors that prove that a request never reached a server. */
const NEVER_ARRIVED =
  /REFUSED|NAME_NOT|NAME_RESOLUTION|UNREACHABLE|DISCONNECTED|BLOCKED|CERT|SSL|UNSAFE_PORT|PROXY|CACHE_MISS|Preflight/;

export const isSafeMethod = (method: string): boolean => /^(GET|HEAD|OPTIONS)$/.test(method);

export const isTelemetry = (method: string, url: string): boolean =>
  /^(GET|POST)$/.test(method) && TELEMETRY_PATH.test(url.replace(/[?#].*/s, '').slice(0, 500));

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

type Operation = { query?: unknown; operationName?: unknown; method?: unknown } | null | undefined;

const operationsIn = (body: string) => [/^\s*[[{]/.test(body) ? jsonIn(body) : undefined].flat() as Operation[];

/** GraphQL says itself whether an operation changes anything. */
export function isGraphqlQuery(body: string): boolean {
  const queries = operationsIn(body).map((each) => each?.query);
  const reads = (query: unknown) =>
    typeof query === 'string' &&
    GRAPHQL_QUERY.test(query) &&
    query.includes('{') &&
    !/(^|\})\s*mutation\b/m.test(query);
  return queries.length > 0 && queries.every(reads);
}

export function namesQuery(method: string, url: string, body: string): boolean {
  if (method !== 'POST') return false;
  const [operation] = operationsIn(body);
  if (typeof operation?.query === 'string' && /\bmutation\b/.test(operation.query)) return false;
  const form = body.includes('=') ? new URLSearchParams(body.slice(0, 4096)).get('action') : undefined;
  const names = [pathOf(url).split('/').findLast(Boolean), operation?.operationName, operation?.method, form];
  const inWords = (name: string) =>
    name
      .replace(/\.(php|json|aspx?)$/, '')
      .replace(/.*\./, '')
      .replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ')
      .trim()
      .toLowerCase();
  return names.some((name) => typeof name === 'string' && QUERY_NAME.test(inWords(name)));
}

export function classify(
  exchange: Exchange,
  { type, initiator }: Pick<Protocol.Network.RequestWillBeSentEvent, 'type' | 'initiator'>,
  pageUrl: string,
): Request {
  const { method, url, document, request } = exchange;
  const body = sentText(exchange) ?? '';
  const has = (name: string) => headerValue(request.headers, name) ?? '';
  const ownSite = siteOf(url) === (siteOf(document) || siteOf(pageUrl));
  const address = url.replace(/[?#].*/s, '').slice(0, 500);
  const [isCall, beacon] = [type === 'Fetch' || type === 'XHR', type === 'Ping'];
  const unsafe = !isSafeMethod(method) && (isCall || beacon || type === 'Document');
  // An application may keep its back end on another site. It signs its calls to it, or names it as an API.
  const isBackEnd =
    ownSite ||
    method !== 'POST' ||
    ['authorization', 'x-api-key', 'api-key', 'apikey'].some(has) ||
    (/json/.test(has('content-type')) && /\b(api|graphql|rpc)\b/.test(address));
  const reports = type !== 'Document' && isTelemetry(method, url);
  const callSite = initiator.stack?.callFrames.slice(0, 8).map((frame) => `${frame.lineNumber}:${frame.columnNumber}`);
  return {
    exchange,
    key: `${method} ${`${url.slice(0, 300)} ${body.slice(0, 200)}`.replace(/\d+/g, '0')} ${callSite}`,
    unsafe: unsafe && /^https?:/.test(url),
    named: reports ? 'telemetry' : namesQuery(method, url, body) ? 'query' : undefined,
    thirdParty: unsafe && (!isBackEnd || (reports && !ownSite)),
    beacon,
    onLoad: false,
    background:
      !/^https?:/.test(url) || !(isCall || /^(Document|Script|Stylesheet)$/.test(type ?? '')) || (reports && !ownSite),
    write: false,
    entered: [],
    endsAt: Number.POSITIVE_INFINITY,
  };
}

export function isOver(request: Request): boolean {
  return performance.now() >= request.endsAt;
}

export const isWithheld = ({ exchange }: Request): boolean => exchange.rule?.did === 'withheld';

export const isMessage = ({ exchange }: Request): boolean => exchange.type === 'websocket';

/**
 * Goes by the status, whatever became of the body. A gateway's error is `lost`: the server behind it may have acted.
 */
export function fateOf(request: Request): Fate {
  const { status, error, ended } = request.exchange;
  if (status === 502 || status === 504 || (status && status >= 520 && status <= 527)) return 'lost';
  if (status !== undefined) return status < 400 ? 'done' : 'failed';
  if (error === undefined) return ended && isMessage(request) ? 'done' : 'open';
  return NEVER_ARRIVED.test(error) ? 'failed' : 'lost';
}

/** The page gave it up, or was left, before an answer came. */
export function wasGivenUp({ exchange: { status, error } }: Request): boolean {
  return status === undefined && (error === ABANDONED || error === 'ERR_ABORTED');
}

export function lastLegOf(request: Request): Request {
  return request.next ? lastLegOf(request.next) : request;
}
