// A link that is pressed with Control or Shift opens a tab without an opener. Chrome sends that tab's first request
// before anything can be set up in it, so the fence has to stand in the browser itself.
import type { BrowserPort, DocumentScreen, TabHandle } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { showUrl } from '../../values/urls.ts';
import type { Fence } from './fence.ts';
import type { Tab } from './tab.ts';

const FIRST_REQUEST_MS = 2000;

export class UnfollowedTabs implements DocumentScreen {
  readonly #browser: BrowserPort;
  readonly #fence: Fence;
  /** By id, each with the tab that was current when it opened. */
  readonly #origins = new Map<string, Tab>();
  #isSealed = false;

  constructor(browser: BrowserPort, fence: Fence) {
    this.#browser = browser;
    this.#fence = fence;
  }

  /** A tab with an opener is handled as that tab's popup, unless the opener is unfollowed too. */
  add({ id, session, openerId }: TabHandle, origin: Tab): void {
    if (openerId && !this.#origins.has(openerId)) return;
    this.#origins.set(id, origin);
    session.onEnd(() => this.#origins.delete(id));
    if (this.#watched === '*') origin.popupDueBy = performance.now() + FIRST_REQUEST_MS;
  }

  /** It is followed from now on, and has a fence of its own. */
  remove(id: string): void {
    this.#origins.delete(id);
  }

  /** To be called when what the fence watches has changed. */
  refresh(): Promise<void> {
    return this.#browser.screenDocuments(this, this.#watched);
  }

  /** The write gate does not cover such a tab, so none may load while no write is to leave. */
  async seal(isSealed: boolean): Promise<void> {
    if (isSealed === this.#isSealed) return;
    this.#isSealed = isSealed;
    await this.refresh();
  }

  mayLoad(id: string, url: string): boolean {
    const origin = this.#origins.get(id);
    if (!origin) return true;
    origin.popupDueBy = 0;
    const objection =
      this.#fence.bounds.objection(url) ?? (this.#isSealed && 'would be out of reach of the gate for writes');
    if (!objection) return true;
    origin.refusedPopup = { kind: 'tab-refused', url: showUrl(url), objection };
    unawaited(this.#browser.closeTab(id));
    return false;
  }

  get #watched(): string | undefined {
    return this.#isSealed ? '*' : this.#fence.bounds.watched;
  }
}
