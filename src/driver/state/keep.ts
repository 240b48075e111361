// Keeps the sign-in of the site on a tab, for a moment in which the site may clear it.
import type { Page } from '../tab/page.ts';
import { allowedCookies, belongsTo } from './cookies.ts';
import { DomStorage, type StorageItem } from './dom-storage.ts';
import { currentOrigin, webOriginOf } from './site.ts';
import { putState } from './transfer.ts';

/** What the page's own origin holds in local and in session storage. */
export async function storageOf(page: Page): Promise<StorageItem[][]> {
  const origin = currentOrigin(page);
  const areas = (['localStorage', 'sessionStorage'] as const).map((area) => new DomStorage(page, origin, area));
  return Promise.all(areas.map((area) => area.items()));
}

/** Returns the function that puts it back. */
export async function keepSignIn(page: Page): Promise<(page: Page) => Promise<void>> {
  const origin = currentOrigin(page);
  const origins = [origin, ...page.tab.network.reads.map(({ exchange }) => exchange.url)];
  const cookies = (await allowedCookies(page)).filter((cookie) =>
    origins.some((each) => webOriginOf(each) && belongsTo(cookie, each)),
  );
  const [localStorage = [], sessionStorage = []] = await storageOf(page);
  return async (later) => {
    await putState(later, { cookies, origins: [{ origin, localStorage }] });
    if (webOriginOf(later.tab.navigation.url) === origin)
      await new DomStorage(later, origin, 'sessionStorage').set(sessionStorage);
  };
}
