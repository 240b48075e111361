// The network log as an HTTP Archive, version 1.2.

import type { Cookie, Entry, Har, Timings } from 'har-format';
import { version } from '../../../package.json';
import { describeRule } from '../../contracts/fact-lines.ts';
import { type Body, type Exchange, type Header, headersOf, headerValue } from '../../driver/requests/exchange.ts';

const UNKNOWN = -1;

export function harOf(exchanges: Exchange[]): Har {
  return { log: { version: '1.2', creator: { name: 'Surefoot', version }, entries: exchanges.map(entryOf) } };
}

function entryOf(exchange: Exchange): Entry {
  const { method, url, request, response, status = 0, statusText = '', mimeType, bytes, error, ended } = exchange;
  const [sent, received] = [headersOf(request), headersOf(response)];
  const httpVersion = exchange.protocol?.toUpperCase() ?? '';
  const timings = timingsOf(exchange);
  const { ssl, ...phases } = timings;
  return {
    startedDateTime: new Date(exchange.startedAt).toISOString(),
    time: Object.values(phases).reduce((sum: number, ms) => sum + Math.max(0, Number(ms)), 0),
    request: {
      method,
      url,
      httpVersion,
      cookies: valuesOf(sent, 'cookie').flatMap((value) => value.split('; ').map(cookieOf)),
      headers: sent,
      queryString: URL.canParse(url) ? [...new URL(url).searchParams].map(([name, value]) => ({ name, value })) : [],
      postData: request.body && {
        mimeType: headerValue(sent, 'content-type') ?? '',
        text: '',
        ...textOf(request.body),
      },
      headersSize: UNKNOWN,
      bodySize: request.body ? Number(headerValue(sent, 'content-length')) || UNKNOWN : 0,
    },
    response: {
      status,
      statusText,
      httpVersion,
      cookies: valuesOf(received, 'set-cookie').map((value) => cookieOf(value.split(';', 1)[0] as string)),
      headers: received,
      content: { size: bytes, mimeType: mimeType || 'x-unknown', ...(response.body && textOf(response.body)) },
      redirectURL: exchange.redirectsTo ?? '',
      headersSize: UNKNOWN,
      bodySize: UNKNOWN,
    },
    cache: {},
    timings,
    comment:
      [exchange.rule && describeRule(exchange.rule), error, !ended && !status && 'pending']
        .filter(Boolean)
        .join('; ') || undefined,
    _resourceType: exchange.type,
  };
}

function textOf(body: Body): { text?: string; comment?: string } {
  if ('missing' in body) return { comment: `not kept: ${body.missing}` };
  return { text: body.text, ...(body.partial && { comment: 'there may be more' }) };
}

function valuesOf(headers: Header[], wanted: string): string[] {
  return headers.filter(({ name }) => name.toLowerCase() === wanted).map(({ value }) => value);
}

function cookieOf(pair: string): Cookie {
  const at = pair.indexOf('=');
  return { name: pair.slice(0, Math.max(at, 0)), value: pair.slice(at + 1) };
}

/** `connect` includes `ssl`. What Chrome does not account for, such as queueing, counts as receiving. */
function timingsOf({ timing, ms }: Exchange): Timings {
  const rounded = (time: number) => Math.round(Math.max(0, time) * 1000) / 1000;
  if (!timing) return { send: 0, wait: rounded(ms), receive: 0 };
  const span = (start: number, end: number) => (start < 0 ? UNKNOWN : rounded(end - start));
  return {
    blocked: rounded([timing.dnsStart, timing.connectStart, timing.sendStart].find((start) => start >= 0) ?? 0),
    dns: span(timing.dnsStart, timing.dnsEnd),
    connect: span(timing.connectStart, timing.connectEnd),
    ssl: span(timing.sslStart, timing.sslEnd),
    send: rounded(timing.sendEnd - timing.sendStart),
    wait: rounded(timing.receiveHeadersEnd - Math.max(0, timing.sendEnd)),
    receive: rounded(ms - timing.receiveHeadersEnd),
  };
}
