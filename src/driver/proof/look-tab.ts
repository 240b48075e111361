// The tab of a second look. It loads an address behind the caller's tab, sends no write, and is closed again.
import shieldSource from 'page-script:shield';
import { Deadline } from '../../contracts/deadline.ts';
import type { ShieldTerms } from '../../contracts/display.ts';
import type { BrowserPort, CdpSession } from '../../contracts/ports.ts';
import { originOf } from '../../values/urls.ts';
import type { HttpAuth } from '../network/http-auth.ts';
import { fenceInterceptor, type Interceptor, Pauses } from '../network/pauses.ts';
import { overlay, type Rules } from '../network/rules.ts';
import { Tracker } from '../network/tracker.ts';
import { listHeaders } from '../requests/exchange.ts';
import { occursIn } from '../requests/matching.ts';
import { isGraphqlQuery, isSafeMethod, namesQuery } from '../requests/request.ts';
import { Recording } from '../settle/recording.ts';
import type { Emulation } from '../tab/emulation.ts';
import type { Fence } from '../tab/fence.ts';
import { Page } from '../tab/page.ts';
import { Refs } from '../tab/refs.ts';
import type { Tab, TabInstrument } from '../tab/tab.ts';
import { Tabs } from '../tab/tabs.ts';
import { Reads } from './reads.ts';

const CLOSE_MS = 300;
const START_MS = 1000;
const PATTERNS = (['Document', 'XHR', 'Fetch', 'Ping'] as const).map((resourceType) => ({ resourceType }));

export interface Loaded {
  page: Page;
  recording: Recording;
  reads: Reads;
}

export class LookTab implements TabInstrument {
  readonly #tabs: Tabs;
  readonly #tracker = new Tracker({ logs: false });
  #terms: ShieldTerms = { origin: '', sessionItems: [], values: [] };

  /** The guardrails, the caller's rules and the page's surroundings hold here as in any tab. */
  constructor(browser: BrowserPort, fence: Fence, rules: Rules, auth: HttpAuth, emulation: Emulation) {
    const pauses = new Pauses([fenceInterceptor(fence), this.#noWrites(), rules, this.#noCache()], this.#tracker, auth);
    // A shared worker or a service worker also serves the caller's tab, whose writes must not be refused.
    const inPagesOnly: TabInstrument = { install: (session, tab) => pauses.install(session, tab) };
    this.#tabs = new Tabs(browser, fence, [this.#tracker, inPagesOnly, emulation, this], { isLane: true });
  }

  install(session: CdpSession): Promise<unknown>[] {
    const source = `{const LOOK = ${JSON.stringify(this.#terms)}; ${shieldSource}}`;
    return [
      session.send('Page.addScriptToEvaluateOnNewDocument', { source }),
      // What a service worker sends would pass no interceptor of the tab's.
      session.send('Network.setBypassServiceWorker', { bypass: true }),
    ];
  }

  async load<T>(url: string, terms: ShieldTerms, deadline: Deadline, use: (loaded: Loaded) => Promise<T>): Promise<T> {
    this.#tabs.fence.check(url);
    this.#terms = terms;
    const tab = await this.#tabs.openBehind(deadline);
    try {
      const page = new Page(this.#tabs, new Refs(), deadline);
      await tab.wait(() => tab.ready, deadline);
      const recording = new Recording(tab, 'browse');
      tab.begin('browse');
      tab.navigation.expect(url, START_MS);
      await page.send('Page.navigate', { url });
      return await use({ page, recording, reads: new Reads(tab, this.#tracker.bodies, deadline) });
    } finally {
      await new Deadline(CLOSE_MS).allows(Promise.allSettled([this.#close(tab)]));
    }
  }

  async #close(tab: Tab): Promise<void> {
    await this.#tabs.close({ handle: tab }, new Deadline(10 * CLOSE_MS));
    this.#tracker.clear();
  }

  #noWrites(): Interceptor {
    return {
      patterns: PATTERNS,
      bypassesCaches: false,
      decide: ({ request: { method, url, postData = '' } }) => {
        const isQuery = () =>
          namesQuery(method, url, postData) && !this.#terms.values.some((value) => occursIn(postData, value));
        return isSafeMethod(method) || isGraphqlQuery(postData) || isQuery() ? undefined : { fail: 'Aborted' };
      },
    };
  }

  /** Scripts and styles still come from the cache. On a request to another origin, the header would need a preflight. */
  #noCache(): Interceptor {
    return {
      patterns: [],
      bypassesCaches: false,
      decide: ({ request, resourceType }, tab) => {
        const isOwn = resourceType === 'Document' || originOf(request.url) === originOf(tab.navigation.url);
        const headers = overlay(listHeaders(request.headers), [{ name: 'Cache-Control', value: 'no-cache' }]);
        return isOwn ? { proceed: { headers } } : undefined;
      },
    };
  }
}
