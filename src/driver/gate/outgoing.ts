// A request or a message that may change something, as the gate sees it before it leaves.
import { isNamed, type WithheldMessage } from '../../contracts/seal.ts';
import type { FieldValue } from '../../contracts/verdicts.ts';
import type { Risk } from '../../lexicon/risk.ts';
import { secretIn } from '../../secrecy/addresses.ts';
import { escapeRegExp } from '../../text/text.ts';
import type { Paused } from '../network/pauses.ts';
import { type Entry, isPlainText, isTyped } from '../requests/entries.ts';
import { type Exchange, headerValue, listHeaders } from '../requests/exchange.ts';
import { isDistinctive, occursIn } from '../requests/matching.ts';
import { isGraphqlQuery, isSafeMethod, isTelemetry, jsonIn } from '../requests/request.ts';
import { fieldsInQuery, fieldsInText, fieldsSentBy } from './payload.ts';
import type { UncertainWrite } from './repeats.ts';
import { riskOfOperation, riskOfRequest } from './risk.ts';

export interface Outgoing {
  /** `SEND` for a message on a socket. */
  method: string;
  url: string;
  /** Its payload with the secrets masked. The fields that hold what the caller typed come first. */
  fields: FieldValue[];
  /** The values among them that the caller typed. */
  typed: string[];
  risk: Risk | undefined;
  /** It is a beacon, or its address says that it is telemetry. */
  isIncidental: boolean;
  /** The earlier write that this one would repeat, if that one may have been stored. */
  repeats?: UncertainWrite | undefined;
}

const GRAPHQL_MEMBER = /^(query|variables|operationName|extensions|id|documentId)$/;
const MASK = '••••••';

/** A regular expression's source for the `readsByPost` addresses: whole URLs or paths, with `*` for any text. */
export function patternOfReads(addresses: string[]): string {
  const sources = addresses.map((address) => {
    const source = address.replace(/\/$/, '').split('*').map(escapeRegExp).join('.*');
    return address.startsWith('/') ? `\\w+://[^/]*${source}` : source;
  });
  return `^(${sources.join('|') || '(?!)'})/?$`;
}

/** The tracker cuts a long address short. */
export function isRequestOf(exchange: Exchange, { method, url }: Pick<Outgoing, 'method' | 'url'>): boolean {
  return exchange.method === method && exchange.url.slice(0, 1000) === url.slice(0, 1000);
}

const queryOf = (url: string) => fieldsInQuery(/\?([^#]*)/.exec(url)?.[1] ?? '');

/** A quick test that lets most requests through without parsing their bodies. */
export function isPlainRead({ request: { method, url, postData = '' } }: Paused): boolean {
  if (!isSafeMethod(method)) return method === 'POST' && isGraphqlQuery(postData) && hasOnlyGraphqlMembers(postData);
  return method === 'OPTIONS' || !url.includes('?') || !riskOfRequest({ method, url, fields: queryOf(url) });
}

/** A record may have a `query` of its own, as a saved search does. */
function hasOnlyGraphqlMembers(body: string): boolean {
  return [jsonIn(body)]
    .flat()
    .every((operation) => Object.keys(operation ?? {}).every((key) => GRAPHQL_MEMBER.test(key)));
}

/** Whether this is a POST that the user has listed as a read. One that looks risky, or is a mutation, never counts. */
export function isNamedRead({ method, url, risk, fields }: Outgoing, reads: string): boolean {
  const mutates = fields.some(({ name, value }) => /(^|\.)query$/.test(name) && /^\s*mutation\b/.test(value));
  return method === 'POST' && !risk && !mutates && isNamed(url, reads);
}

export async function outgoingRequest(
  { request, resourceType }: Paused,
  entries: Entry[],
  isLoading: boolean,
): Promise<Outgoing> {
  const { method, url } = request;
  const body = await fieldsSentBy(request);
  const override = headerValue(listHeaders(request.headers), 'x-http-method-override');
  const risk = riskOfRequest({ method: override?.toUpperCase() ?? method, url, fields: [...queryOf(url), ...body] });
  const { fields, typed } = shown(body, entries);
  const looksIncidental = resourceType === 'Ping' || (resourceType !== 'Document' && isTelemetry(method, url));
  const isIncidental = looksIncidental && typed.length === 0;
  // Telemetry, and requests made while a page loads, often mention a payment or a message without making one.
  const isRoutine = risk !== 'delete' && (isIncidental || (isLoading && resourceType !== 'Document'));
  return { method, url, fields, typed, risk: isRoutine ? undefined : risk, isIncidental };
}

export function outgoingMessage({ url, text }: WithheldMessage, entries: Entry[]): Outgoing {
  // Some protocols put a number before their JSON.
  const fields = fieldsInText(text.replace(/^\d+(?=[[{])/, ''));
  const address = url.replace(/\?.*/s, '');
  return {
    method: 'SEND',
    url: address,
    ...shown(fields, entries),
    risk: riskOfOperation(fields),
    isIncidental: false,
  };
}

function shown(fields: FieldValue[], entries: Entry[]): Pick<Outgoing, 'fields' | 'typed'> {
  const holds = ({ value }: FieldValue, entry: Entry) =>
    value.trim() === entry.value.trim() || (isDistinctive(entry.value) && occursIn(value, entry.value));
  const typed = entries.filter((entry) => isTyped(entry) && entry.value !== '');
  const texts = typed.filter(isPlainText);
  const secrets = typed.filter((entry) => !isPlainText(entry));
  const masked = fields.map((field) => {
    const isSecret = secretIn(field.name, field.value)?.isCertain || secrets.some((entry) => holds(field, entry));
    return isSecret && field.value ? { ...field, value: MASK } : field;
  });
  const first = new Set(masked.filter((field) => texts.some((entry) => holds(field, entry))));
  return {
    fields: [...first, ...masked.filter((field) => !first.has(field))],
    typed: texts.filter((entry) => [...first].some((field) => holds(field, entry))).map(({ value }) => value),
  };
}
