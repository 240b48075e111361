import { SurefootError } from '../../contracts/errors.ts';
import type { BrowserPort, DocumentScreen, Download, ExtensionsPort, TabHandle } from '../../contracts/ports.ts';
import { exists, tabClosed } from './debugger.ts';
import { Downloads } from './downloads.ts';
import type { Links } from './links.ts';
import { Popups } from './popups.ts';

/** The tabs that may be seen, and how they come and go. */
export interface TabScope {
  all(): Promise<chrome.tabs.Tab[]>;
  active(): Promise<chrome.tabs.Tab[]>;
  open(background: boolean): Promise<chrome.tabs.Tab>;
  /** Whether a tab may come to the front now. */
  mayRaise(): Promise<boolean>;
}

// trap-ok deadline: the driver bounds its calls of a port, with `tabs.inTime`.
/** The browser port, over the extension APIs. */
export class ChromeBrowser implements BrowserPort {
  readonly borrowed = true;
  readonly visible = true;
  readonly highlights = true;
  readonly #links: Links;
  readonly #scope: TabScope;
  readonly #popups: Popups;
  readonly #downloads: Downloads;

  constructor(links: Links, scope: TabScope) {
    this.#scope = scope;
    this.#links = links;
    this.#popups = new Popups(links);
    this.#downloads = new Downloads(links, () => this.#popups.lastOpenerId);
  }

  get connected(): boolean {
    return !this.#links.closed;
  }

  get extensions(): ExtensionsPort {
    throw new SurefootError('failed', 'an extension cannot manage other extensions');
  }

  async tabs(): Promise<(TabHandle & { title: string })[]> {
    const tabs = await this.#scope.all();
    return this.#handlesOf(tabs.sort((a, b) => Number(a.id) - Number(b.id)));
  }

  async activeTab(): Promise<TabHandle | undefined> {
    return (await this.#handlesOf(await this.#scope.active()))[0];
  }

  async newTab({ background = false } = {}): Promise<TabHandle> {
    const tab = await this.#scope.open(background);
    this.#links.opened.add(tab.id as number);
    const [handle] = await this.#handlesOf([{ ...tab, url: 'about:blank' }]);
    return handle ?? Promise.reject(tabClosed());
  }

  async bringToFront(id: string): Promise<void> {
    const tabId = this.#links.tabIdOf(id);
    if (tabId === undefined) throw tabClosed();
    if (await this.#scope.mayRaise())
      await chrome.tabs.update(tabId, { active: true }).catch(() => Promise.reject(tabClosed()));
  }

  /** `chrome.tabs` would wait for an answer to the page's `beforeunload`, so it is only the second choice. */
  async closeTab(id: string): Promise<void> {
    const tabId = this.#links.tabIdOf(id);
    if (tabId === undefined) return;
    await this.#links
      .to(tabId)
      .session.send('Target.closeTarget', { targetId: id })
      .catch(async () => (await exists(tabId)) && Promise.allSettled([chrome.tabs.remove(tabId)]));
  }

  onPopup(listener: (popup: TabHandle) => boolean): void {
    this.#popups.listeners.unshift(listener);
  }

  onDownload(listener: (download: Download) => boolean): void {
    this.#downloads.listeners.unshift(listener);
  }

  async screenDocuments(screen: DocumentScreen, pattern: string | undefined): Promise<void> {
    if (pattern) this.#popups.screens.add(screen);
    else this.#popups.screens.delete(screen);
  }

  async captureDownloads(capture: boolean): Promise<void> {
    if (capture) this.#popups.lastOpenerId = undefined;
    this.#downloads.capture(capture);
  }

  async #handlesOf(tabs: chrome.tabs.Tab[]): Promise<(TabHandle & { title: string })[]> {
    const targets = new Map((await chrome.debugger.getTargets()).map(({ tabId, id }) => [tabId, id]));
    return tabs.flatMap(({ id: tabId, url, pendingUrl = '', title = '' }) => {
      const id = targets.get(tabId);
      if (tabId === undefined || !id) return [];
      return { ...this.#links.handleOf(this.#links.to(tabId), id, url || pendingUrl), title };
    });
  }
}
