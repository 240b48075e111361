import type { Protocol } from 'devtools-protocol';
import { hasCode } from '../../contracts/errors.ts';
import type { Page } from '../tab/page.ts';

export interface Cookie {
  name: string;
  value: string;
  /** With a leading dot, it takes in subdomains. */
  domain: string;
  path: string;
  /** Seconds since 1970, or `SESSION`. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite?: Protocol.Network.CookieSameSite | undefined;
  /** The top-level site under which a partitioned cookie is sent. */
  partitionKey?: string | undefined;
  crossSiteAncestor?: boolean | undefined;
}

export const SESSION = -1;
const MAX_COOKIE_BYTES = 4096;

export async function allCookies(page: Page): Promise<Cookie[]> {
  // Its successor in the Storage domain does not know which profile or incognito window the tab is in.
  const { cookies } = await page.sendToBrowser('Network.getAllCookies');
  return cookies
    .filter((cookie) => !cookie.partitionKeyOpaque)
    .map(({ name, value, domain, path, expires, httpOnly, secure, sameSite, partitionKey }) => ({
      name,
      value,
      domain,
      path,
      expires,
      httpOnly,
      secure,
      sameSite,
      partitionKey: partitionKey?.topLevelSite,
      crossSiteAncestor: partitionKey?.hasCrossSiteAncestor,
    }))
    .sort((a, b) => hostOf(a).localeCompare(hostOf(b)) || a.name.localeCompare(b.name));
}

/**
 * The cookies of allowed sites. A cookie has no port, so it is checked against the visited origins that it belongs to.
 */
export async function allowedCookies(page: Page): Promise<Cookie[]> {
  const { fence, origins } = page.tabs;
  return (await allCookies(page)).filter((cookie) => {
    const shown = [...origins].filter((origin) => belongsTo(cookie, origin));
    return (shown.length > 0 ? shown : [`https://${hostOf(cookie)}`]).some((origin) => fence.allows(origin));
  });
}

export const hostOf = ({ domain }: Pick<Cookie, 'domain'>) => domain.replace(/^\./, '').toLowerCase();

/** Whether the origin's host is sent the cookie, on any path, or the cookie is partitioned under its site. */
export function belongsTo(cookie: Cookie, origin: string): boolean {
  const { hostname } = new URL(origin);
  const isWithin = (host: string) => `.${hostname}`.endsWith(`.${host}`);
  if (cookie.partitionKey) return isWithin(new URL(cookie.partitionKey).hostname);
  return cookie.domain.startsWith('.') ? isWithin(hostOf(cookie)) : hostname === cookie.domain;
}

export function hasExpired({ expires }: Cookie): boolean {
  return expires !== SESSION && expires * 1000 <= Date.now();
}

/** Returns each cookie as the browser now holds it, or nothing in the place of one that it refused. */
export async function setCookies(page: Page, cookies: Cookie[]): Promise<(Cookie | undefined)[]> {
  // One at a time, because one bad cookie in `Network.setCookies` would take the rest with it.
  const taken = await Promise.all(cookies.map((cookie) => offer(page, cookie)));
  const held = new Map((await allCookies(page)).map((cookie) => [identityOf(cookie), cookie]));
  return cookies.map((cookie, index) => {
    // An IP address has no subdomains, so Chrome drops the dot before it.
    const stored = held.get(identityOf(cookie)) ?? held.get(identityOf({ ...cookie, domain: hostOf(cookie) }));
    return taken[index] && stored?.value === cookie.value ? stored : undefined;
  });
}

/** Returns those that are still there. */
export async function deleteCookies(page: Page, cookies: Cookie[]): Promise<Cookie[]> {
  await Promise.all(
    cookies.map((cookie) => {
      const { name, domain, path } = cookie;
      return page.sendToBrowser('Network.deleteCookies', { name, domain, path, partitionKey: partitionOf(cookie) });
    }),
  );
  const deleted = new Set(cookies.map(identityOf));
  return (await allCookies(page)).filter((cookie) => deleted.has(identityOf(cookie)));
}

/** Chrome gives no reason, so this names the first rule that the cookie breaks. */
export function whyRefused({ name, value, domain, path, secure, sameSite, partitionKey }: Cookie): string {
  if (new TextEncoder().encode(name + value).length > MAX_COOKIE_BYTES)
    return `its name and value have more than ${MAX_COOKIE_BYTES} bytes`;
  if (name.includes('=') || [name, value].some((text) => /[;\p{Cc}]|^ | $/u.test(text)))
    return 'it has a semicolon, a control character, a space at either end, or = in its name';
  if (!secure && (sameSite === 'None' || partitionKey || /^__(Secure|Host)-/i.test(name)))
    return 'a cookie that is SameSite=None, partitioned, or named __Secure-… or __Host-… must be Secure';
  if (/^__Host-/i.test(name) && (path !== '/' || domain.startsWith('.')))
    return 'a __Host- cookie must have the path / and no subdomains';
  return 'its domain or path is not allowed, or it would replace a Secure cookie';
}

async function offer(page: Page, cookie: Cookie): Promise<boolean> {
  const { expires, crossSiteAncestor: _, ...attributes } = cookie;
  try {
    const { success } = await page.sendToBrowser('Network.setCookie', {
      ...attributes,
      expires: expires === SESSION ? undefined : expires,
      partitionKey: partitionOf(cookie),
    });
    return success;
  } catch (error) {
    if (hasCode(error, 'failed')) return false;
    throw error;
  }
}

function partitionOf({ partitionKey, crossSiteAncestor = true }: Cookie) {
  return partitionKey ? { topLevelSite: partitionKey, hasCrossSiteAncestor: crossSiteAncestor } : undefined;
}

function identityOf(cookie: Cookie): string {
  return JSON.stringify([cookie.name, cookie.domain.toLowerCase(), cookie.path, partitionOf(cookie)]);
}
