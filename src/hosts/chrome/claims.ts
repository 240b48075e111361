// Chrome attaches the extension to a tab, not one page of it, and keeps it attached when that page has gone. So a
// panel claims each tab with a lock, and the background worker detaches from what a closed panel had claimed.
import { unawaited } from '../../contracts/unawaited.ts';

const PREFIX = 'tab ';
/** The worker holds a lock for a moment, and must not be taken for another panel. */
const WAIT_MS = 1000;

/** It is no error if there was nothing to detach from. */
export const detach = (tabId: number) => Promise.allSettled([chrome.debugger.detach({ tabId })]);

/** Returns the function that gives the tab up, or nothing if another panel has it. */
export function claim(tabId: number): Promise<(() => void) | undefined> {
  const name = PREFIX + tabId;
  return new Promise((answer) => {
    const hold = () => new Promise<void>((giveUp) => answer(giveUp));
    const holdWatched = () => hold().finally(haveWatched(name));
    navigator.locks.request(name, { signal: AbortSignal.timeout(WAIT_MS) }, holdWatched).catch(() => answer(undefined));
  });
}

/**
 * Keeps a port to the background worker open, and reconnects after Chrome suspends it. Returns the function that
 * disconnects.
 */
function haveWatched(name: string): () => void {
  let port: chrome.runtime.Port;
  const connect = () => {
    port = chrome.runtime.connect({ name });
    port.onDisconnect.addListener(() => chrome.runtime.lastError ?? connect());
  };
  connect();
  return () => port.disconnect();
}

const detachOnceFree = (tabId: number) => unawaited(navigator.locks.request(PREFIX + tabId, () => detach(tabId)));

/** For the background worker. Settles once it has let go of the tabs that nobody claims. */
export async function watchClaims(): Promise<void> {
  chrome.runtime.onConnect.addListener(({ name, onDisconnect }) => {
    if (name.startsWith(PREFIX)) onDisconnect.addListener(() => detachOnceFree(Number(name.slice(PREFIX.length))));
  });
  // The last worker may have left a tab attached. And if the panel that woke this one closes now, its port never arrives.
  for (const { tabId, attached } of await chrome.debugger.getTargets()) {
    if (!attached || tabId === undefined) continue;
    await navigator.locks.request(PREFIX + tabId, { ifAvailable: true }, (lock) =>
      lock ? detach(tabId) : detachOnceFree(tabId),
    );
  }
}
