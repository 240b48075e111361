import { getDomain } from 'tldts';
import { maskAddress } from '../secrecy/addresses.ts';
import { shorten } from '../text/text.ts';

export function siteOf(url: string): string {
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

export const pathOf = (url: string): string => (URL.canParse(url) ? new URL(url).pathname : '');

export const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : '');

/** The fragment of `url`, if that is all in which it differs from `other`. */
export function fragmentBeyond(url: string, other: string | undefined): string | undefined {
  const [base, fragment] = url.split(/(?=#)/, 2);
  return fragment && base === other?.replace(/#.*/s, '') ? showUrl(url).replace(/^[^#]*/, '') || undefined : undefined;
}

/** A URL for a reply: short, without credentials, and without its origin if that is the page's. */
export function showUrl(url: string, pageUrl?: string): string {
  if (!URL.canParse(url)) return shorten(maskAddress(url), 200);
  const parsed = new URL(url);
  parsed.username = parsed.password = '';
  const masked = maskAddress(parsed.href);
  const isLocal = parsed.origin !== 'null' && pageUrl?.startsWith(`${parsed.origin}/`);
  return shorten(isLocal ? masked.slice(parsed.origin.length) : masked, 200);
}
