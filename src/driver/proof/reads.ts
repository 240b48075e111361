// Proof from traffic: searches the page's reads since the write, and repeats some of its earlier ones.
import type { Deadline } from '../../contracts/deadline.ts';
import type { Bodies } from '../network/bodies.ts';
import { type Exchange, sentText } from '../requests/exchange.ts';
import { occursIn, timesIn } from '../requests/matching.ts';
import { isGraphqlQuery, isSafeMethod, type Request } from '../requests/request.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import { isSameResource, mayLoadAgain } from './addresses.ts';

const MAX_REREADS = 3;
const REREAD_MS = 1500;
/** The browser sets these itself, or they would ask for less than the whole answer. */
const OWN_HEADER = /^(sec-|if-|referer$|user-agent$|origin$|cookie$|range$|upgrade-|content-length$)/i;

const isSameRead = (one: Exchange, other: Exchange) => one.url === other.url && sentText(one) === sentText(other);

/** An answer from a cache, a service worker or a mock does not show the server's current state. */
const isFromServer = ({ status, from, rule }: Exchange) =>
  status === 200 && from === undefined && (rule === undefined || rule.did === 'modified');

export class Reads {
  readonly #tab: Tab;
  readonly #bodies: Bodies;
  readonly #deadline: Deadline;
  readonly #texts = new Map<Exchange, Promise<string | undefined>>();

  constructor(tab: Tab, bodies: Bodies, deadline: Deadline) {
    this.#tab = tab;
    this.#bodies = bodies;
    this.#deadline = deadline;
  }

  get #all(): Exchange[] {
    return this.#tab.network.reads.map(({ exchange }) => exchange).filter(isFromServer);
  }

  /**
   * Whether the server has sent the value since a moment, not as an echo. `earlier` counts it in a read's last answer.
   */
  async brought(value: string, since: number, earlier: (read: Exchange) => Promise<number>): Promise<boolean> {
    if (this.#tab.network.pushed.some(({ at, text }) => at >= since && occursIn(text, value))) return true;
    for (const read of this.#all.filter(({ startedAt }) => startedAt >= since).reverse()) {
      // An answer may repeat its question, as the results of a search do.
      const asked = Number(occursIn(`${read.url.replace(/^[^?]*/, '')} ${sentText(read) ?? ''}`, value));
      const times = timesIn((await this.#textOf(read)) ?? '', value);
      if (times > 0 && (!asked || read.type !== 'document') && times > asked + (await earlier(read))) return true;
    }
    return false;
  }

  /** How often the value was in the last answer to the same read before a moment. Another record may share it. */
  async timesBefore(read: Exchange, value: string, moment: number): Promise<number> {
    const last = this.#all.findLast((each) => each.startedAt < moment && isSameRead(each, read));
    return last ? timesIn((await this.#textOf(last)) ?? '', value) : 0;
  }

  /**
   * Repeats the page's earlier reads of the resource that was written, with their headers, which is much quicker than a
   * fresh load. Returns the address of one that now holds a value more often than before.
   */
  async again(page: Page, write: Request, values: string[], withDocument: boolean): Promise<string | undefined> {
    const { url, method, arrivedAt } = this.#tab.navigation;
    const earlier = this.#all.filter(({ startedAt }) => startedAt < write.exchange.startedAt);
    const isRepeatable = (read: Exchange) =>
      (isSafeMethod(read.method) || isGraphqlQuery(sentText(read) ?? '')) && mayLoadAgain(read.url);
    const data = earlier.filter(
      (read) => read.type !== 'document' && read.startedAt >= arrivedAt && isSameResource(read.url, write.exchange.url),
    );
    const documents =
      withDocument && method === 'GET'
        ? earlier.filter((read) => read.type === 'document' && read.url === url.replace(/#.*/, ''))
        : [];
    const latest = [...documents.slice(-1), ...data].filter(isRepeatable).reverse();
    const reads = latest.filter((read) => latest.find((each) => isSameRead(each, read)) === read).slice(0, MAX_REREADS);
    const holding = await Promise.all(reads.map((read) => this.#holdsAnew(page, read, values)));
    return reads[holding.indexOf(true)]?.url;
  }

  async #holdsAnew(page: Page, read: Exchange, values: string[]): Promise<boolean> {
    const { rereading } = this.#tab.network;
    const { engine } = await page.top();
    rereading.add(read.url);
    const [before, now] = await Promise.all([
      this.#textOf(read),
      engine.reread({
        url: read.url,
        method: read.method,
        headers: read.request.headers.flatMap(({ name, value }) =>
          OWN_HEADER.test(name) ? [] : [[name, value] as [string, string]],
        ),
        body: sentText(read),
        timeoutMs: Math.floor(page.deadline.within(REREAD_MS).left),
      }),
    ]).finally(() => rereading.delete(read.url));
    return (
      before !== undefined && now !== undefined && values.some((value) => timesIn(now, value) > timesIn(before, value))
    );
  }

  #textOf(read: Exchange): Promise<string | undefined> {
    const text = this.#texts.get(read) ?? this.#bodies.answerOf(read, this.#deadline.within(REREAD_MS));
    this.#texts.set(read, text);
    return text;
  }
}
