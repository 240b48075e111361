import { SurefootError } from '../../contracts/errors.ts';
import type { BrowserPort, ExtensionsPort, TabHandle } from '../../contracts/ports.ts';
import type { Connection } from '../connection.ts';
import { connectTo, TAB_CLOSED } from './debugger.ts';

/** The browser port, over the extension APIs. */
export class ChromeBrowser implements BrowserPort {
  readonly borrowed = true;
  readonly visible = true;
  connected = true;
  readonly #tabs = new Map<number, { id: string; connection: Connection }>();
  readonly #onCancelled: () => void;

  constructor(onCancelled: () => void) {
    this.#onCancelled = onCancelled;
  }

  get extensions(): ExtensionsPort {
    throw new SurefootError('failed', 'an extension cannot manage other extensions');
  }

  async tabs(): Promise<(TabHandle & { title: string })[]> {
    return this.#handlesOf(await chrome.tabs.query({}));
  }

  async activeTab(): Promise<TabHandle | undefined> {
    return (await this.#handlesOf(await chrome.tabs.query({ active: true, currentWindow: true })))[0];
  }

  async newTab(): Promise<TabHandle> {
    const [handle] = await this.#handlesOf([await chrome.tabs.create({ url: 'about:blank' })]);
    return handle ?? Promise.reject(new SurefootError('lost', TAB_CLOSED));
  }

  async bringToFront(id: string): Promise<void> {
    await chrome.tabs.update(this.#tabIdOf(id), { active: true });
  }

  async closeTab(id: string): Promise<void> {
    await chrome.tabs.remove(this.#tabIdOf(id));
  }

  onPopup(): void {}
  onDownload(): void {}
  async screenDocuments(): Promise<void> {}
  async captureDownloads(): Promise<void> {}

  /** Lets go of every tab, which takes Chrome's bar away. */
  close(): void {
    this.connected = false;
    for (const { connection } of this.#tabs.values()) connection.close();
  }

  /** The driver knows a tab by its target's id, which is also that of its top frame. */
  async #handlesOf(tabs: chrome.tabs.Tab[]): Promise<(TabHandle & { title: string })[]> {
    const targets = new Map((await chrome.debugger.getTargets()).map(({ tabId, id }) => [tabId, id]));
    return tabs.flatMap(({ id: tabId, url = '', title = '' }) => {
      const id = targets.get(tabId);
      if (tabId === undefined || !id) return [];
      const connection = this.#tabs.get(tabId)?.connection ?? connectTo(tabId, this.#onCancelled);
      this.#tabs.set(tabId, { id, connection });
      return { id, url, title, session: connection.root };
    });
  }

  #tabIdOf(id: string): number {
    for (const [tabId, tab] of this.#tabs) if (tab.id === id) return tabId;
    throw new SurefootError('lost', TAB_CLOSED);
  }
}
