// Exports and imports what keeps a browser signed in: cookies and local storage.
import { advise, command, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Page } from '../tab/page.ts';
import { allowedCookies, belongsTo, type Cookie, hasExpired, setCookies } from './cookies.ts';
import type { StorageItem } from './dom-storage.ts';
import { eachLocalStorage } from './helper-tab.ts';

export interface State {
  cookies: Cookie[];
  origins: { origin: string; localStorage: StorageItem[] }[];
}

/** The parts of a state that could not be imported. */
export interface Shortfall {
  expired: Cookie[];
  refused: Cookie[];
  unstored: { origin: string; name: string }[];
}

const MAX_STORED_CHARS = 10_000_000;

/** `unreached` are the origins whose local storage is missing from it. */
export async function takeState(page: Page): Promise<{ state: State; unreached: string[] }> {
  const shown = [...page.tabs.origins].filter((origin) => page.tabs.fence.allows(origin));
  // The user's own browser is signed in to much that is none of this session's business.
  const cookies = (await allowedCookies(page)).filter(
    (cookie) => !page.tabs.browser.borrowed || shown.some((origin) => belongsTo(cookie, origin)),
  );
  const origins: State['origins'] = [];
  let chars = 0;
  const unreached = await eachLocalStorage(page, shown, async (storage) => {
    const localStorage = await storage.items();
    chars += localStorage.reduce((sum, { name, value }) => sum + name.length + value.length, 0);
    if (chars > MAX_STORED_CHARS) {
      throw new SurefootError('refused', `local storage holds more than ${MAX_STORED_CHARS} characters`, {
        next: advise`Clear some with ${command('clear --local-storage')}, or keep it all with ${flag('profile')}.`,
      });
    }
    if (localStorage.length > 0) origins.push({ origin: storage.origin, localStorage });
  });
  origins.sort((a, b) => a.origin.localeCompare(b.origin));
  return { state: { cookies, origins }, unreached };
}

/** Adds to what the browser holds, and replaces only cookies and items of the same name. */
export async function putState(page: Page, { cookies, origins }: State): Promise<Shortfall> {
  const expired = cookies.filter(hasExpired);
  const live = cookies.filter((cookie) => !expired.includes(cookie));
  const stored = await setCookies(page, live);

  const itemsOf = (wanted: string) =>
    origins.flatMap(({ origin, localStorage }) => (origin === wanted ? localStorage : []));
  const filled = [
    ...new Set(origins.filter(({ localStorage }) => localStorage.length > 0).map(({ origin }) => origin)),
  ];
  const unstored: Shortfall['unstored'] = [];
  const miss = (origin: string, items: StorageItem[]) => {
    for (const { name } of items) unstored.push({ origin, name });
  };
  const unreached = await eachLocalStorage(page, filled, async (storage) => {
    // So that what was loaded is saved or cleared with the rest, whether or not its site is opened.
    page.tabs.noteOrigin(storage.origin);
    miss(storage.origin, await storage.set(itemsOf(storage.origin)));
  });
  for (const origin of unreached) miss(origin, itemsOf(origin));
  return { expired, refused: live.filter((_, index) => !stored[index]), unstored };
}
