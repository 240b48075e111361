// Addresses and routes as expressions.
import { toUrl } from '../../driver/actions/navigate.ts';
import { originOf } from '../../values/urls.ts';
import { isAnyPart } from '../routes.ts';
import { hasPlaceholder, partsOf } from '../template.ts';
import type { Yardstick } from '../yardstick.ts';
import { call, concatenation, inPattern, stringLiteral } from './code.ts';
import { piecesFor, textCode } from './texts.ts';

/** A scheme and a host, or a host alone, with no placeholder. */
const HOST = /^(https?:\/\/)?[\w.[\]-]+(:\d+)?(?=[/?#]|$)/i;

/** The origin that an address leads to, completed as `open` does. */
export function originIn(template: string): string | undefined {
  const [host] = HOST.exec(template) ?? [];
  return host && /[.:]|^localhost$/.test(host) ? originOf(toUrl(host)) : undefined;
}

/** An address of the test's own site is written as a path, so that `baseURL` can move it. */
export function addressCode(template: string, site: string | undefined): string {
  const origin = originIn(template);
  if (!origin) return textCode(template);
  const path = template.replace(HOST, '').replace(/^\/?/, '/');
  return textCode(origin === site && !path.startsWith('//') ? path : origin + path);
}

function routePattern(route: string): string {
  const parts = route.split('/').filter(Boolean);
  const patternOf = (part: string) => {
    if (part.startsWith('#')) return `\\/?(\\?.*)?${inPattern(part)}`;
    return `\\/${isAnyPart(part) ? '[^/?#]+' : inPattern(part)}`;
  };
  return `${parts.map(patternOf).join('')}\\/?`;
}

/** Whether `request`, an expression for a Playwright request, is the sample's write. */
export function requestTestCodes({ method, to }: Pick<Yardstick, 'method' | 'to'>, request: string): string[] {
  return [
    `${request}.method() === ${stringLiteral(method)}`,
    `/^${routePattern(to)}$/.test(new URL(${request}.url()).pathname)`,
  ];
}

/** An arrow function that tells whether a Playwright request is the write of a step's yardstick. */
export const requestPredicateCode = (sample: Pick<Yardstick, 'method' | 'to'>): string =>
  `(request) => ${requestTestCodes(sample, 'request').join(' && ')}`;

/** A regular expression for the addresses of a route. */
export const routeCode = (route: string): string =>
  `/${route === '/' ? '\\/\\/[^/]+' : ''}${routePattern(route)}([?#]|$)/`;

/** A regular expression for the pattern of `--expect-url`. A number at its end must end there. */
export function urlPatternCode(pattern: string): string {
  const last = partsOf(pattern).findLast((part) => part !== '');
  const end = typeof last === 'object' || /\d$/.test(pattern) ? '(?!\\d)' : '';
  const literal = (text: string) =>
    text
      .split(/\*+/)
      .map((piece) => inPattern(piece.toWellFormed().replace(/[^!-~]+/g, encodeURI)))
      .join('.*');
  const pieces = piecesFor(pattern).map((piece) =>
    typeof piece === 'string' ? literal(piece) : { code: call('escapeRegExp', piece.code) },
  );
  return hasPlaceholder(pattern) ? call('new RegExp', concatenation([...pieces, end])) : `/${pieces.join('')}${end}/`;
}
