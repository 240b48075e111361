// Chrome does not hold a new tab for an extension, and names as its opener whichever tab was in front. So the page's
// own request for a tab is matched with the next one that appears, which is under way by then.
import { Deadline } from '../../contracts/deadline.ts';
import { hasCode } from '../../contracts/errors.ts';
import type { DocumentScreen, TabHandle } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { tabOf } from './debugger.ts';
import type { Links } from './links.ts';

/** The popup blocker answers some requests with no tab. */
const DUE_MS = 2000;
/** A tab may be heard of before the request for it. One that has no address yet is matched for this long. */
const OVERTAKEN_MS = 200;
const MAX_WISHES = 20;

interface Wish {
  url: string;
  /** Missing for a link that is clicked with Control or Shift, whose tab has no opener. */
  openerId: string | undefined;
  due: Deadline;
}

export class Popups {
  readonly listeners: ((popup: TabHandle) => boolean)[] = [];
  readonly screens = new Set<DocumentScreen>();
  /** The tab that last asked for one. */
  lastOpenerId: string | undefined;
  readonly #links: Links;
  #wishes: Wish[] = [];

  constructor(links: Links) {
    this.#links = links;
    links.on('Page.windowOpen', ({ url }, tabId) => {
      this.lastOpenerId = links.idOf(tabId);
      this.#wish(url, this.lastOpenerId);
    });
    links.on('Page.frameRequestedNavigation', ({ url, disposition }) => {
      if (disposition === 'newTab' || disposition === 'newWindow') this.#wish(url, undefined);
    });
    links.listen(chrome.tabs.onCreated, ({ id }) => id !== undefined && unawaited(this.#appeared(id)));
    links.listen(chrome.tabs.onUpdated, (tabId, { url }) => url && this.#screen(links.idOf(tabId), url));
  }

  #wish(url: string, openerId: string | undefined): void {
    this.#wishes = [...this.#wishes.slice(1 - MAX_WISHES), { url, openerId, due: new Deadline(DUE_MS) }];
  }

  #takeWish(fits: (wish: Wish) => boolean = () => true): Wish | undefined {
    this.#wishes = this.#wishes.filter(({ due }) => !due.passed);
    const wish = this.#wishes.find(fits);
    this.#wishes = this.#wishes.filter((each) => each !== wish);
    return wish;
  }

  /** A tab that came first may as well be the user's, so its address must fit. */
  #laterWishFor(tabId: number): Promise<Wish | undefined> {
    const overtaken = new Deadline(OVERTAKEN_MS);
    return new Deadline(DUE_MS).poll(async () => {
      if (this.#wishes.length === 0) return undefined;
      const mayBeBlank = !overtaken.passed;
      const tab = await tabOf(tabId);
      if (this.#links.opened.has(tabId)) return undefined;
      const address = tab?.pendingUrl || tab?.url || 'about:blank';
      return this.#takeWish(({ url }) => (address === 'about:blank' ? mayBeBlank : url === address));
    }, 10);
  }

  async #appeared(tabId: number): Promise<void> {
    if (this.#links.opened.has(tabId)) return;
    const wish = this.#takeWish() ?? (await this.#laterWishFor(tabId));
    if (!wish) return;
    const popup = await (wish.openerId ? this.#popup(tabId, wish) : this.#stray(tabId, wish));
    if (!popup) return;
    if (this.listeners.some((take) => take(popup))) this.#links.opened.add(tabId);
    else this.#screen(popup.id, popup.url);
  }

  async #popup(tabId: number, { url, openerId }: Wish): Promise<TabHandle | undefined> {
    const link = this.#links.to(tabId);
    try {
      const { targetInfo } = await link.session.send('Target.getTargetInfo', {});
      // The user may have opened a tab at the same moment.
      if (!targetInfo.openerId) return undefined;
      return { ...this.#links.handleOf(link, targetInfo.targetId, url), openerId: targetInfo.openerId };
    } catch (error) {
      // One that has closed already is still something that the action did.
      return hasCode(error, 'lost') ? { id: `closed ${tabId}`, url, openerId, session: link.session } : undefined;
    }
  }

  async #stray(tabId: number, { url }: Wish): Promise<TabHandle | undefined> {
    const target = (await chrome.debugger.getTargets()).find((each) => each.tabId === tabId);
    return target && this.#links.handleOf(this.#links.to(tabId), target.id, url);
  }

  /** It is too late to stop the request, but a tab at a blocked address is still closed. */
  #screen(id: string | undefined, url: string): void {
    if (id) for (const screen of this.screens) screen.mayLoad(id, url);
  }
}
