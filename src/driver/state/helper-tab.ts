// Chrome opens an origin's local storage only to a document of that origin. A helper tab shows an empty one, which
// it serves itself: no server hears of it, and no script of the site runs.
import type { Protocol } from 'devtools-protocol';
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import type { BrowserPort, CdpMethod, CdpParams, CdpResult, TabHandle } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Page } from '../tab/page.ts';
import { DomStorage } from './dom-storage.ts';
import { webOriginOf } from './site.ts';

/**
 * Chrome connects ahead to the host where a navigation starts, though not to one that it is redirected to. A name with
 * an empty label cannot even be looked up.
 */
const DETOUR = 'surefoot..invalid';
const EMPTY_PAGE = btoa('<title>Surefoot</title><link rel="icon" href="data:,">');
const CLOSE_MS = 500;

/** Gives `use` the local storage of each origin in turn. Returns the origins that Chrome would not show. */
export async function eachLocalStorage(
  page: Page,
  origins: string[],
  use: (storage: DomStorage) => Promise<void>,
): Promise<string[]> {
  const { tab } = page;
  const shown = origins.find((origin) => origin === webOriginOf(tab.navigation.url));
  const serves = shown && !tab.dialog && !tab.crashed && !tab.navigation.destination && (await tab.top.respond());
  if (serves) await use(new DomStorage(page, shown, 'localStorage'));
  const others = origins.filter((origin) => !serves || origin !== shown);
  if (others.length === 0) return [];

  const helper = new HelperTab(page.tabs.browser, page.deadline.reserving(CLOSE_MS));
  const unreached = [];
  try {
    await helper.intercept();
    for (const origin of others) {
      if (await helper.show(origin)) await use(new DomStorage(helper, origin, 'localStorage'));
      else unreached.push(origin);
    }
  } finally {
    await page.deadline.allows(Promise.allSettled([helper.close()]));
  }
  return unreached;
}

class HelperTab {
  readonly #browser: BrowserPort;
  readonly #deadline: Deadline;
  readonly #tab: Promise<TabHandle>;
  #address = '';

  constructor(browser: BrowserPort, deadline: Deadline) {
    this.#browser = browser;
    this.#deadline = deadline;
    this.#tab = browser.newTab();
  }

  async send<M extends CdpMethod>(method: M, ...params: CdpParams<M>): Promise<CdpResult<M>> {
    if (this.#deadline.passed) throw outOfTime();
    const answer = this.#tab.then(({ session }) => session.send(method, ...params));
    return this.#deadline.race(answer, outOfTime);
  }

  async intercept(): Promise<void> {
    const { session } = await this.#deadline.race(this.#tab, outOfTime);
    session.on('Fetch.requestPaused', ({ requestId, request }) => {
      const response = this.#responseTo(request.url);
      // Chrome may try https first, which is another origin. When that fails, it comes back to http.
      if (response) unawaited(session.send('Fetch.fulfillRequest', { requestId, ...response }));
      else unawaited(session.send('Fetch.failRequest', { requestId, errorReason: 'ConnectionRefused' }));
    });
    await Promise.all([
      this.send('Fetch.enable', {}),
      this.send('Network.enable', {}),
      this.send('Network.setBypassServiceWorker', { bypass: true }),
    ]);
  }

  async show(origin: string): Promise<boolean> {
    this.#address = `${origin}/`;
    await this.send('Page.navigate', { url: `http://${DETOUR}/` });
    const { frameTree } = await this.send('Page.getFrameTree');
    return frameTree.frame.url === this.#address;
  }

  /** A tab that opens only after the deadline is closed too. */
  async close(): Promise<void> {
    const { id, session } = await this.#tab;
    await Promise.all([new Promise<void>((resolve) => session.onEnd(resolve)), this.#browser.closeTab(id)]);
  }

  #responseTo(url: string): Omit<Protocol.Fetch.FulfillRequestRequest, 'requestId'> | undefined {
    if (new URL(url).hostname === DETOUR)
      return { responseCode: 302, responseHeaders: [{ name: 'Location', value: this.#address }] };
    if (url !== this.#address) return undefined;
    return { responseCode: 200, responseHeaders: [{ name: 'Content-Type', value: 'text/html' }], body: EMPTY_PAGE };
  }
}
