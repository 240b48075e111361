import { getDomain } from 'tldts';
import { shorten } from '../contracts/text.ts';

const SECRET_PARAMETER = /pass|pwd|token|secret|key|auth|session|sig|code|otp|jwt/i;

export function siteOf(url: string): string {
  const host = URL.canParse(url) ? new URL(url).hostname : '';
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

export const pathOf = (url: string): string => (URL.canParse(url) ? new URL(url).pathname : '');

export const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : '');

/** A URL for a reply: short, without credentials, and without its origin if that is the page's. */
export function showUrl(url: string, pageUrl?: string): string {
  if (!URL.canParse(url)) return shorten(url, 200);
  const parsed = new URL(url);
  parsed.username = parsed.password = '';
  const mask = (pair: string, mark: string, name: string) => (SECRET_PARAMETER.test(name) ? `${mark}${name}=…` : pair);
  const masked = parsed.href.replace(/[?#].*/, (tail) => tail.replace(/([?&#])([^=?&#]+)=([^&#]+)/g, mask));
  const isLocal = parsed.origin !== 'null' && pageUrl?.startsWith(`${parsed.origin}/`);
  return shorten(isLocal ? masked.slice(parsed.origin.length) : masked, 200);
}
