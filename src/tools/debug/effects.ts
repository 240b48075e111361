// From the parameters of `intercept` to what a rule does, and back to words.

import mime from 'mime/lite';
import { advise, command, flag } from '../../contracts/advice.ts';
import { usageError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { MAX_MOCK_BYTES, overlay, type RuleEffect } from '../../driver/network/rules.ts';
import { type Header, headerValue } from '../../driver/requests/exchange.ts';
import { quote } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import { maskHeader } from './mask.ts';
import { sizeOf } from './request-lines.ts';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** Chrome adds these after a request has paused, or refuses to take them. */
const BROWSERS_OWN =
  /^(host|connection|content-length|cookie2?|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*|sec-fetch-.*)$/i;
/** Chrome puts these back if they are missing. */
const ALWAYS_SENT = /^(referer|user-agent|accept-(language|encoding))$/i;

function parseHeader(text: string): Header {
  const [, name = '', value = ''] = /^([^:]*):(.*)$/s.exec(text) ?? [];
  if (HEADER_NAME.test(name) && !/\p{Cc}/u.test(value)) return { name, value: value.trim() };
  throw usageError(`${quote(text, 80)} is not a header`, 'Write it on one line, as "Name: value".');
}

export function redirectOf(to: string): RuleEffect {
  if (URL.canParse(to) && /^https?:$/.test(new URL(to).protocol)) return { do: 'redirect', to: new URL(to).href };
  throw usageError(`${quote(to, 120)} is not an address to redirect to`, 'Give a whole one, with http:// or https://.');
}

export function modificationOf(setHeader: string[] = [], remove: string[] = []): RuleEffect {
  const set = setHeader.map(parseHeader);
  const names = [...set.map(({ name }) => name), ...remove];
  if (names.length === 0)
    throw usageError('there is nothing to modify', advise`Give ${flag('set-header')} or ${flag('remove-header')}.`);
  for (const name of names) {
    if (!HEADER_NAME.test(name)) throw usageError(`${quote(name, 80)} is not a header's name`, 'Give the name alone.');
    if (BROWSERS_OWN.test(name))
      throw usageError(
        `the browser lets no rule change ${name}`,
        /cookie/i.test(name)
          ? advise`Change the cookies themselves, with ${command('cookie')}.`
          : 'Leave that header out.',
      );
  }
  const kept = remove.find((name) => ALWAYS_SENT.test(name));
  if (kept)
    throw usageError(`the browser always sends ${kept}`, advise`Give it another value with ${flag('set-header')}.`);
  return { do: 'modify', set, remove };
}

interface Mock {
  status?: number | undefined;
  body?: string | undefined;
  file?: string | undefined;
  contentType?: string | undefined;
  setHeader?: string[] | undefined;
}

export async function mockOf(
  { status = 200, body, file, contentType, setHeader = [] }: Mock,
  files: FilesPort,
): Promise<RuleEffect> {
  if (body !== undefined && file !== undefined)
    throw usageError('a mock has one body', advise`Give ${flag('body')} or ${flag('file')}, not both.`);
  const type = parseHeader(`Content-Type: ${contentType ?? guessType(body, file)}`);
  return {
    do: 'mock',
    status,
    headers: overlay([type], setHeader.map(parseHeader)),
    body: file === undefined ? new TextEncoder().encode(body) : await files.read(file, MAX_MOCK_BYTES),
  };
}

function guessType(body = '', file?: string): string {
  const type = file === undefined ? typeOfText(body) : (mime.getType(file) ?? 'application/octet-stream');
  return type.startsWith('text/') ? `${type}; charset=utf-8` : type;
}

/** JSON that is broken on purpose still counts as JSON. */
function typeOfText(text: string): string {
  if (/^\s*[[{]/.test(text)) return 'application/json';
  if (/^\s*<svg/.test(text)) return 'image/svg+xml';
  if (/^\s*<\?xml/.test(text)) return 'application/xml';
  return /^\s*</.test(text) ? 'text/html' : 'text/plain';
}

/** Completes "mock POST /api/*". It holds no secret and no body. */
export function describeEffect(effect: RuleEffect): string | undefined {
  switch (effect.do) {
    case 'block':
      return undefined;
    case 'redirect':
      return `to ${showUrl(effect.to)}`;
    case 'modify':
      return [
        ...effect.set.map(maskHeader).map(({ name, value }) => `set ${quote(`${name}: ${value}`, 120)}`),
        ...effect.remove.map((name) => `remove ${name}`),
      ].join(', ');
    case 'mock':
      return `with ${effect.status}, ${sizeOf(effect.body.length)} of ${headerValue(effect.headers, 'content-type')}`;
  }
}
