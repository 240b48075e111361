// Chrome silently resends a request if a reused connection closes without an answer. It never does so on a new
// connection. So each write waits until the idle connections are closed.
import { Deadline } from '../../contracts/deadline.ts';
import type { BrowserPort } from '../../contracts/ports.ts';
import { originOf } from '../../values/urls.ts';
import { isSafeMethod } from '../requests/request.ts';
import type { Tab } from '../tab/tab.ts';

/** A read that ends while the write is connecting would pass its connection on, so recent reads get time to finish. */
const NEIGHBOURS_MS = 200;
const YOUNG_MS = 500;
/** The first call starts a renderer. */
const CLOSING_MS = 3000;

export async function freshConnectionFor(address: string, tab: Tab, browser: BrowserPort): Promise<void> {
  if (!browser.closeIdleConnections) return;
  const origin = originOf(address);
  const isClear = async () =>
    !tab.network.inFlight.some(
      ({ url, method, startedAt, type }) =>
        type !== 'document' && isSafeMethod(method) && Date.now() - startedAt < YOUNG_MS && originOf(url) === origin,
    );
  await new Deadline(NEIGHBOURS_MS).poll(isClear, 5);
  await new Deadline(CLOSING_MS).allows(Promise.allSettled([browser.closeIdleConnections()]));
}
