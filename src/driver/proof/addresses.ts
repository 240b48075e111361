// Which addresses may be loaded again, and where a record is likely to show.
import { originOf, pathOf } from '../../values/urls.ts';

const ONE_TIME_PARAMETER = /token|secret|^key$|sig(nature)?$|code$|otp|jwt|nonce|ticket|once|magic|invite/i;
const ACTS =
  /(^|[/._=-])(once|one-?time|magic|tokens?|reset|confirm(ation)?|verify|activate|invite|invitation|claim|redeem|accept|unsubscribe|callback|(log|sign)[-_]?(in|out|off)|delete|remove|destroy|cancel|approve|toggle|vote|download)([/._&-]|$)/i;
const RECORD_ID = /^(\d+|[\da-f]{24}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i;
const FORM_PAGE = /\/(new|add|create)\/?$|\/[^/]+\/(edit|change|update)\/?$/i;

/** Tells a token from a slug: a token is long, and mixes digits into its letters. */
const isToken = (part: string) => part.length >= 20 && !RECORD_ID.test(part) && /[a-z]\d+[a-z].*\d/i.test(part);

/** A one-time link, or an address that does something, is not loaded a second time unless the caller names it. */
export function mayLoadAgain(url: string): boolean {
  if (!/^https?:/.test(url)) return false;
  const { pathname, search, hash } = new URL(url);
  const parameters = [...new URLSearchParams(`${search}&${hash.replace(/^#([^?=]*\?)?/, '')}`)];
  return (
    !ACTS.test(pathname + search + hash) &&
    !parameters.some(([name, value]) => value && (ONE_TIME_PARAMETER.test(name) || isToken(value))) &&
    !pathname.split('/').some(isToken)
  );
}

export const isFormForNew = (url: string): boolean => /\/(new|add|create)\/?([?#]|$)/i.test(url);

/** By convention, the list is one step up from the form for a record. */
export function listAbove(url: string): string | undefined {
  const path = pathOf(url);
  return FORM_PAGE.test(path) ? originOf(url) + path.replace(FORM_PAGE, path.endsWith('/') ? '/' : '') : undefined;
}

/** Whether one address reads what the other writes to, going by their paths. */
export function isSameResource(readUrl: string, writeUrl: string): boolean {
  const [read, write] = [readUrl, writeUrl].map((url) => pathOf(url).replace(/\/?$/, '/')) as [string, string];
  return originOf(readUrl) === originOf(writeUrl) && (read === write || (read !== '/' && write.startsWith(read)));
}

/** Equal for the saves of different records through one form. */
export const routeOf = (url: string): string => originOf(url) + pathOf(url).replace(/\d+/g, '0');
