// A request's body as named values, whatever it was encoded in.
import type { Protocol } from 'devtools-protocol';
import type { FieldValue } from '../../contracts/verdicts.ts';
import { bytesOf } from '../../text/base64.ts';
import { headerValue, listHeaders } from '../requests/exchange.ts';
import { jsonIn } from '../requests/request.ts';

/** A larger body is a file, and its start says what it is. */
const MAX_BODY_BYTES = 2_000_000;
const MAX_FIELDS = 2000;
const MAX_DEPTH = 12;
const FORM = /^[^\s=&]+=[^\s]*$/;
const UNPRINTABLE = /[\p{Cc}\ufffd]+/gu;

export async function fieldsSentBy({
  headers,
  hasPostData,
  postDataEntries = [],
}: Protocol.Network.Request): Promise<FieldValue[]> {
  if (!hasPostData) return [];
  // Chrome leaves out the bytes of a file.
  const parts = postDataEntries.map(({ bytes = '' }) => bytesOf(bytes.slice(0, (MAX_BODY_BYTES / 3 + 1) << 2)));
  const body = new Blob(parts as Uint8Array<ArrayBuffer>[]);
  if (body.size === 0) return [{ name: '', value: '(a file or a stream)' }];
  const type = headerValue(listHeaders(headers), 'content-type') ?? '';
  const form = /^multipart\//i.test(type) && (await formIn(body, type));
  return form || fieldsInText(await body.text());
}

async function formIn(body: Blob, type: string): Promise<FieldValue[] | undefined> {
  const form = await new Response(body, { headers: { 'content-type': type } }).formData().catch(() => undefined);
  if (!form) return undefined;
  const fields: FieldValue[] = [];
  form.forEach(
    (value, name) => void fields.push(...fieldsInValue(name, typeof value === 'string' ? value : value.name)),
  );
  return fields.slice(0, MAX_FIELDS);
}

/**
 * Goes by the text, since pages often send JSON under another content type. Of binary data, it keeps the readable part.
 */
export function fieldsInText(text: string): FieldValue[] {
  const fields = FORM.test(text) && !/^[[{]/.test(text) ? fieldsInQuery(text) : fieldsInValue('', text);
  return fields
    .slice(0, MAX_FIELDS)
    .map(({ name, value }) => ({ name, value: name ? value : value.replace(UNPRINTABLE, ' ').trim() }));
}

export function fieldsInQuery(query: string): FieldValue[] {
  return [...new URLSearchParams(query)].flatMap(([name, value]) => fieldsInValue(name, value));
}

/** A field may hold JSON, which may hold a password under a name of its own. */
function fieldsInValue(name: string, text: string): FieldValue[] {
  const json = /^\s*[[{]/.test(text) ? jsonIn(text) : undefined;
  return json === undefined ? [{ name, value: text }] : flatten(name, json, 0);
}

function flatten(name: string, json: unknown, depth: number): FieldValue[] {
  if (json === null || typeof json !== 'object') return [{ name, value: String(json) }];
  if (depth === MAX_DEPTH) return [{ name, value: '…' }];
  return Object.entries(json).flatMap(([key, value]) => flatten(name ? `${name}.${key}` : key, value, depth + 1));
}
