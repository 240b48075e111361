// A batch works in a tab of its own, and closes what it has opened. No tab that was there before is navigated or closed.
import { Deadline } from '../../contracts/deadline.ts';
import { orNothing } from '../../contracts/errors.ts';
import type { Session } from '../../driver/session.ts';

const CLOSE_MS = 10_000;

/** The target of the tab that the last run left open, for the user to sign in there. */
let handedOver: string | undefined;

export interface BatchTabs {
  /** Only lane 0 starts in the tab that the user is looking at. */
  lane: number;
  /** With `handsOver`, the current tab stays. A tab that will not close is no failure of the batch's. */
  close(options: { handsOver: boolean }): Promise<void>;
}

/** It goes on in the tab that was handed over, if that is still in front and on the site: a sign-in may hold only there. */
export async function tabsForBatch(session: () => Session, sites: string[]): Promise<BatchTabs> {
  const [targets, [active]] = await Promise.all([
    chrome.debugger.getTargets(),
    chrome.tabs.query({ active: true, currentWindow: true }),
  ]);
  const isOnSite = (url: string) => sites.some((site) => url.startsWith(`${site}/`));
  const resumed = targets.find(({ id, tabId, url }) => id === handedOver && tabId === active?.id && isOnSite(url));
  const earlier = new Set(targets.filter((target) => target !== resumed).map(({ id }) => id));
  const lane = resumed ? 0 : 1;

  async function close(handsOver: boolean): Promise<void> {
    const own = session().lane(lane);
    if (!own.currentTab) return;
    handedOver = handsOver ? own.currentTab.id : undefined;
    const { tabs, deadline } = await own.page(new Deadline(CLOSE_MS));
    const opened = (await tabs.list(deadline)).filter(
      ({ handle: { id, isOurs } }) => isOurs && !earlier.has(id) && id !== handedOver,
    );
    // A window closes with its last tab, and the panel with it.
    if ((await chrome.tabs.query({ currentWindow: true })).length <= opened.length) await chrome.tabs.create({});
    for (const tab of opened) await tabs.close(tab, deadline);
  }
  return { lane, close: ({ handsOver }) => close(handsOver).catch(orNothing) };
}
