// Detects an idle page, on which waiting longer for a target or an expectation is pointless.
import { orNothing } from '../../contracts/errors.ts';
import type { Page } from './page.ts';

/** How long the page must stay idle. It allows for what no probe sees, such as a message from another frame. */
const IDLE_MS = 700;
const ASK_EVERY_MS = 100;

export class IdleWatch {
  #since = performance.now();
  #askedAt = 0;
  #mutations: number | undefined;

  /** Whether the page has done nothing for a while, and has no timer, request, poll or socket that could change that. */
  async isIdle(page: Page): Promise<boolean> {
    if (page.deadline.named || performance.now() - this.#askedAt < ASK_EVERY_MS) return false;
    this.#askedAt = performance.now();
    if (page.tab.isLive || (await this.#isActive(page).catch(orNothing)) !== false) this.#since = performance.now();
    return performance.now() - this.#since >= IDLE_MS;
  }

  async #isActive(page: Page): Promise<boolean> {
    const frames = page.tab.renderers.flatMap(({ all }) => all).length > 1 ? await page.look() : [await page.top()];
    const outlooks = (await page.ask(frames, ({ engine }) => engine.outlook())).map(([, outlook]) => outlook);
    const before = this.#mutations;
    this.#mutations = outlooks.reduce((sum, { mutations }) => sum + mutations, 0);
    const isDue = (ms: number) => ms < page.deadline.left;
    return (
      (before ?? this.#mutations) !== this.#mutations || outlooks.some(({ busy, timers }) => busy || timers.some(isDue))
    );
  }
}
