// A request and its answer, as the tracker keeps them.

import type { Protocol } from 'devtools-protocol';
import type { RuleNote } from '../../contracts/facts.ts';
import { clip } from '../../text/text.ts';

export const REQUEST_TYPES = [
  'xhr',
  'fetch',
  'document',
  'script',
  'stylesheet',
  'image',
  'font',
  'media',
  'websocket',
  'other',
] as const;
export type RequestType = (typeof REQUEST_TYPES)[number];

export interface Header {
  name: string;
  value: string;
}

/** `partial`: more of it may have been on its way. */
export type Body = { text: string; partial?: true } | { missing: string };

export interface Side {
  headers: Header[];
  /** The headers as they went over the wire, with cookies. An answer from the cache or a rule has none. */
  wireHeaders?: Header[] | undefined;
  body?: Body | undefined;
}

/** Each leg of a redirect is one of these. */
export interface Exchange {
  id: number;
  tab: number;
  method: string;
  url: string;
  /** The address of the document that made it. A document's own request has its own. */
  document: string;
  type: RequestType;
  frameId?: string | undefined;
  request: Side;
  response: Side;
  /** In milliseconds since the epoch. */
  startedAt: number;
  answeredAt?: number;
  /** Until the latest sign of life. */
  ms: number;
  /** The size of the body that has arrived, decoded. */
  bytes: number;
  ended: boolean;
  status?: number;
  statusText?: string;
  mimeType?: string;
  protocol?: string | undefined;
  timing?: Protocol.Network.ResourceTiming | undefined;
  error?: string | undefined;
  redirectsTo?: string;
  /** What answered in place of the server. */
  from?: 'cache' | 'service worker' | undefined;
  rule?: RuleNote | undefined;
}

const MAX_HEADER_CHARS = 8000;

/** The error of a request whose document went away before an answer came. */
export const ABANDONED = 'the page was left';

export const textOf = (body: Body | undefined): string | undefined => (body && 'text' in body ? body.text : undefined);

export const sentText = ({ request }: Exchange): string | undefined => textOf(request.body);

export function typeOf(type: Protocol.Network.ResourceType | undefined): RequestType {
  return REQUEST_TYPES.find((each) => each === type?.toLowerCase()) ?? 'other';
}

/** Chrome joins the values of a repeated header with line breaks. */
export function listHeaders(headers: Protocol.Network.Headers): Header[] {
  return Object.entries(headers).flatMap(([name, values]) => values.split('\n').map((value) => ({ name, value })));
}

/** Headers within the log's budget. Each gets a share of what the shorter ones leave. */
export function keptHeaders(headers: Protocol.Network.Headers): Header[] {
  const kept = listHeaders(headers).slice(0, 100);
  let left = MAX_HEADER_CHARS;
  for (const [at, header] of kept.toSorted((a, b) => a.value.length - b.value.length).entries()) {
    const share = Math.floor(left / (kept.length - at));
    if (header.name.length > 100) header.name = clip(header.name, 100);
    if (header.value.length > share) header.value = clip(header.value, share);
    left -= header.value.length;
  }
  return kept;
}

export const headersOf = (side: Side): Header[] => side.wireHeaders ?? side.headers;

export function headerValue(headers: Header[], name: string): string | undefined {
  return headers.find((header) => header.name.toLowerCase() === name)?.value;
}

/** A request that the page called off or left behind has not failed. */
export function hasFailed({ status = 0, error }: Exchange): boolean {
  return status >= 400 || (error !== undefined && !/^(ERR_ABORTED$|the )/.test(error));
}
