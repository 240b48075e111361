// An address less what differs from one record to the next, such as `/plants/:id/change`.
import type { Values } from './template.ts';

const [ID, ANY] = [':id', '*'];
/** These name a form, and never a record. */
const FORM = /^(new|add|create|edit|change|update)$/i;
const MIN_SLUG_CHARS = 3;

/** Those of its path, and of a route in its hash. */
function segmentsOf(url: string): string[] {
  if (!URL.canParse(url)) return [];
  const { pathname, hash } = new URL(url);
  const route = /^#!?\//.test(hash) ? hash.replace(/\?.*/, '') : '';
  return `${pathname}/${route}`.split('/').filter(Boolean);
}

/** Words have no digits, no capitals inside them, and are short. */
const isId = (segment: string) => /\d|[a-z][A-Z]|^[A-Za-z]{12,}$/.test(segment);

const lettersOf = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

function isSlugOf(segment: string, values: Values): boolean {
  const slug = lettersOf(segment);
  const holds = (value: string) => value === slug || (value.length >= MIN_SLUG_CHARS && slug.includes(value));
  return slug !== '' && Object.values(values).map(lettersOf).some(holds);
}

interface Sample {
  values: Values;
  /** The address that the workflow opens, and the one at which it writes. What lies between may be the record's own. */
  opened: string;
  from: string;
}

/** `:id` stands for a number or a code, and `*` for a name. */
export function routeOf(url: string, { values, opened, from }: Sample): string {
  const chosen = segmentsOf(from).filter((segment) => !segmentsOf(opened).includes(segment));
  const parts = segmentsOf(url).map((segment) => {
    if (FORM.test(segment)) return segment;
    if (isSlugOf(segment, values)) return ANY;
    return isId(segment) ? ID : chosen.includes(segment) ? ANY : segment;
  });
  return `/${parts.join('/')}`;
}

/** The same route, for whichever record. */
export const forAnyRecord = (route: string): string => route.replace(/(?<=.\/)[^/:]+$/, ANY);

export const isAnyPart = (part: string): boolean => part === ID || part === ANY;
export const isOfOneRecord = (route: string): boolean => route.split('/').some(isAnyPart);

export function fitsRoute(route: string, url: string, values: Values): boolean {
  const [parts, segments] = [route.split('/').filter(Boolean), segmentsOf(url)];
  const fits = (part: string, segment = '') =>
    part === segment ||
    (!FORM.test(segment) && (part === ANY || (part === ID && (isId(segment) || isSlugOf(segment, values)))));
  return parts.length === segments.length && parts.every((part, at) => fits(part, segments[at]));
}
