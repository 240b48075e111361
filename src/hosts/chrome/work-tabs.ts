// The tabs of the panel's work. One of them comes to the front only while the user is watching that work.
import type { TabHandle } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { TabScope } from './browser.ts';
import { tabOf } from './debugger.ts';
import { Fronts } from './fronts.ts';
import type { Links } from './links.ts';

export const tabInFront = async (): Promise<chrome.tabs.Tab | undefined> =>
  (await chrome.tabs.query({ active: true, currentWindow: true }))[0];

export class WorkTabs implements TabScope {
  readonly #links: Links;
  readonly #fronts: Fronts;
  readonly #current: () => number | undefined;

  /** `current` gives the tab that the work is in, or is to begin in. Without one, it begins where the user is. */
  constructor(links: Links, current: () => number | undefined) {
    this.#links = links;
    this.#fronts = new Fronts(links);
    this.#current = current;
  }

  all(): Promise<chrome.tabs.Tab[]> {
    return chrome.tabs.query({});
  }

  async active(): Promise<chrome.tabs.Tab[]> {
    const tabId = this.#current();
    const tab = await (tabId === undefined ? tabInFront() : tabOf(tabId));
    return tab ? [tab] : [];
  }

  async open(background: boolean): Promise<chrome.tabs.Tab> {
    return chrome.tabs.create({ url: 'about:blank', active: !background && (await this.mayRaise()) });
  }

  async mayRaise(): Promise<boolean> {
    const tabId = this.#current();
    return tabId === undefined || (await tabOf(tabId))?.active === true;
  }

  /** A listener for popups, which takes none. */
  keepBehind = ({ id, openerId }: TabHandle): boolean => {
    const tabId = this.#links.tabIdOf(id);
    if (tabId !== undefined && openerId) unawaited(this.#fronts.uncover(tabId, this.#links.tabIdOf(openerId)));
    return false;
  };
}
