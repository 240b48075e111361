// A logged request, for a reader and for a program.
import { advise, command, inShell } from '../../contracts/advice.ts';
import { describeRule } from '../../contracts/fact-lines.ts';
import { type Body, type Exchange, headersOf, type Side } from '../../driver/requests/exchange.ts';
import { plain, shorten } from '../../text/text.ts';

export interface Detail {
  headers: boolean;
  /** How much of each body to show. */
  bodyChars: number;
  /** How much of the URL to show. */
  urlChars: number;
}

export function sizeOf(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const isPending = ({ status, ended }: Exchange) => status === undefined && !ended;

export function requestLine(exchange: Exchange, currentTab?: number, urlChars?: number): string {
  const { id, method, url, status, error, type, bytes, ended, redirectsTo, rule, from, tab } = exchange;
  const result = [status, error].filter((part) => part !== undefined).join(' ');
  const ms = isPending(exchange) ? Date.now() - exchange.startedAt : exchange.ms;
  const notes = [
    redirectsTo && `to ${plain(redirectsTo, 200)}`,
    rule && describeRule(rule),
    from && `from the ${from}`,
    type === 'websocket' && status && (ended ? 'closed' : 'open'),
    tab !== currentTab && `tab ${tab}`,
  ].filter(Boolean);
  return [
    `${id} ${plain(method)} ${plain(url, urlChars)}`,
    plain(result) || (ended ? 'sent' : 'pending'),
    type,
    ...(status === undefined ? [] : [sizeOf(bytes)]),
    `${Math.round(ms)} ms`,
    ...(notes.length > 0 ? [`(${notes.join('; ')})`] : []),
  ].join(' ');
}

export function requestLines(exchange: Exchange, detail: Detail, currentTab: number | undefined): string[] {
  const sideLines = (mark: string, side: Side) => [
    ...(detail.headers ? headersOf(side).map(({ name, value }) => `  ${mark} ${plain(`${name}: ${value}`)}`) : []),
    ...(detail.bodyChars && side.body ? bodyLines(side.body, detail, exchange).map((line) => `  ${mark} ${line}`) : []),
  ];
  return [
    requestLine(exchange, currentTab, detail.urlChars),
    ...sideLines('>', exchange.request),
    ...sideLines('<', exchange.response),
  ];
}

export const showsMore = (id: Exchange['id']) => advise`${command(`network ${id}`)} shows more`;

/** Each line of a body stands behind a bar, so that it needs no quotes and cannot pass for a line of ours. */
function bodyLines(body: Body, { bodyChars, urlChars }: Detail, { id }: Exchange): string[] {
  if ('missing' in body) return [`body not kept: ${body.missing}`];
  const lines = shorten(body.text, bodyChars)
    .split(/\r?\n/)
    .filter((line) => line.trim());
  const rest = Number.isFinite(urlChars) ? inShell(showsMore(id)) : '--har saves all of it';
  return [
    ...lines.map((line) => `| ${plain(line.replaceAll('\t', '  '))}`),
    ...(body.text === '' ? ['the body is empty'] : []),
    ...(body.text.length > bodyChars ? [`… cut at ${bodyChars} of ${body.text.length} characters; ${rest}`] : []),
    ...(body.partial ? ['… the page has not read it to the end, so there may be more'] : []),
  ];
}

export function requestData(exchange: Exchange, { headers, bodyChars }: Detail): Record<string, unknown> {
  const { id, tab, method, url, type, status, error, bytes, ms, redirectsTo, from, rule } = exchange;
  const bodyData = (body: Body) =>
    'missing' in body
      ? { bodyNotKept: body.missing }
      : { body: shorten(body.text, bodyChars), bodyLength: body.text.length, partial: body.partial };
  const sideData = (side: Side) => ({
    ...(headers ? { headers: headersOf(side) } : {}),
    ...(bodyChars && side.body ? bodyData(side.body) : {}),
  });
  return {
    ...{ id, tab, method, url, type, status, error, bytes, ms: Math.round(ms), redirectsTo, from },
    rule: rule && describeRule(rule),
    pending: isPending(exchange),
    time: new Date(exchange.startedAt).toISOString(),
    ...(headers || bodyChars ? { request: sideData(exchange.request), response: sideData(exchange.response) } : {}),
  };
}
