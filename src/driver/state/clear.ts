import type { Protocol } from 'devtools-protocol';
import type { Page } from '../tab/page.ts';
import { allCookies, belongsTo, deleteCookies, hostOf } from './cookies.ts';
import { DomStorage, type StorageSender } from './dom-storage.ts';
import { eachLocalStorage } from './helper-tab.ts';
import { webOriginOf } from './site.ts';

export interface ClearScope {
  origins: string[];
  /** Every cookie and every tab, and not only those of the current page. */
  everywhere: boolean;
}

/** Clears one kind of data, and returns the origins or hosts where some is still to be found. */
type Clearer = (page: Page, scope: ClearScope) => Promise<string[]>;

const EMPTYING_MS = 1500;

// A service worker goes first, or it could fill the rest again.
const CLEARERS = {
  serviceWorkers: metered('service_workers'),
  cookies: clearCookies,
  cache: clearCache,
  localStorage: clearLocalStorage,
  sessionStorage: clearSessionStorage,
  indexeddb: metered('indexeddb'),
  cacheStorage: metered('cache_storage'),
} satisfies Record<string, Clearer>;

export type StorageKind = keyof typeof CLEARERS;
export const KINDS = Object.keys(CLEARERS) as StorageKind[];

export interface Clearing {
  left: { kind: StorageKind; at: string[] }[];
  /** Origins that no tab shows, whose session storage therefore stays. */
  skipped: string[];
}

export async function clear(page: Page, kinds: StorageKind[], scope: ClearScope): Promise<Clearing> {
  const left = [];
  for (const kind of kinds) {
    const at = await CLEARERS[kind](page, scope);
    if (at.length > 0) left.push({ kind, at });
  }
  if (!kinds.includes('sessionStorage')) return { left, skipped: [] };
  const shown = page.tabs.everyones.map((tab) => webOriginOf(tab.navigation.url));
  const unshown = scope.origins.filter((origin) => !shown.includes(origin));
  if (!kinds.includes('localStorage')) return { left, skipped: unshown };
  // The one call that reaches the session storage of an origin that no tab shows takes local storage with it.
  for (const origin of unshown)
    await page.sendToBrowser('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage' });
  return { left, skipped: [] };
}

async function clearCookies(page: Page, { origins, everywhere }: ClearScope): Promise<string[]> {
  const doomed = (await allCookies(page)).filter(
    (cookie) => everywhere || origins.some((origin) => belongsTo(cookie, origin)),
  );
  return [...new Set((await deleteCookies(page, doomed)).map(hostOf))];
}

/** Chrome can neither narrow this to a site nor say what the cache holds. */
async function clearCache(page: Page): Promise<string[]> {
  await page.send('Network.clearBrowserCache');
  return [];
}

async function clearLocalStorage(page: Page, { origins }: ClearScope): Promise<string[]> {
  const refilled: string[] = [];
  const unreached = await eachLocalStorage(page, origins, async (storage) => {
    if (!(await storage.clear())) refilled.push(storage.origin);
  });
  return [...refilled, ...unreached];
}

async function clearSessionStorage(page: Page, { everywhere }: ClearScope): Promise<string[]> {
  const refilled = [];
  for (const tab of everywhere ? page.tabs.everyones : [page.tab]) {
    const origin = webOriginOf(tab.navigation.url);
    const sender: StorageSender = {
      send: (method, ...params) => tab.wait(() => tab.session.send(method, ...params), page.deadline),
    };
    if (origin && !(await new DomStorage(sender, origin, 'sessionStorage').clear())) refilled.push(origin);
  }
  return refilled;
}

/** For a kind that counts against an origin's quota, which tells when it is gone. */
function metered(type: Protocol.Storage.StorageType): Clearer {
  const isEmpty = async (page: Page, origin: string) => {
    const { usageBreakdown } = await page.sendToBrowser('Storage.getUsageAndQuota', { origin });
    return !usageBreakdown.some(({ storageType, usage }) => storageType === type && usage > 0);
  };
  return async (page, { origins }) => {
    const left = await Promise.all(
      origins.map(async (origin) => {
        await page.sendToBrowser('Storage.clearDataForOrigin', { origin, storageTypes: type });
        return (await page.deadline.within(EMPTYING_MS).poll(() => isEmpty(page, origin))) ? [] : [origin];
      }),
    );
    return left.flat();
  };
}
