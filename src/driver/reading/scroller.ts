// Scrolls a list, and waits for the rows that this draws or loads.
import type { ScrollAxis } from '../../contracts/datasets.ts';
import { outOfTime } from '../../contracts/deadline.ts';
import { orNothing } from '../../contracts/errors.ts';
import type { RequestFact } from '../../contracts/facts.ts';
import type { Exchange } from '../requests/exchange.ts';
import { requestFacts } from '../requests/facts.ts';
import { fateOf, isOver, type Request, wasGivenUp } from '../requests/request.ts';
import { Recording } from '../settle/recording.ts';
import type { Frame, Page } from '../tab/page.ts';
import { type FoundDataset, findAgain } from './datasets.ts';

/** How long a page is given to draw, and a request that may be a poll to be answered. */
const PATIENCE_MS = 3000;
/** How long it is given while its own request is out, or it shows that it is busy. */
const LOADING_MS = 30_000;
/** A page that never stops changing is read after this many frames. */
const RESTLESS_ROUNDS = 4;

export interface Arrival {
  /** Whether the rows are where they should be. */
  isDrawn(dataset: FoundDataset): boolean;
  /** Whether the rows are clearly not placeholders, so that the timers which a scroll sets need not be waited for. */
  isFinal?: ((dataset: FoundDataset) => boolean) | undefined;
}

const carriesData = ({ type }: Exchange) => /^(fetch|xhr|websocket)$/.test(type);

export class Scroller {
  readonly #page: Page;
  #recording: Recording | undefined;
  readonly #frames = new Set<Frame>();

  constructor(page: Page) {
    this.#page = page;
  }

  get hasWritten(): boolean {
    return this.#recording?.requests.some(({ write }) => write) ?? false;
  }

  /** The page's own requests for data that failed, and were not retried with success. */
  get failures(): RequestFact[] {
    const requests = this.#ownRequests;
    const wasMadeUpFor = ({ exchange }: Request, at: number) =>
      requests.slice(at + 1).some((later) => later.exchange.url === exchange.url && fateOf(later) === 'done');
    const failed = requests.filter(
      (request, at) => /failed|lost/.test(fateOf(request)) && !wasGivenUp(request) && !wasMadeUpFor(request, at),
    );
    return requestFacts(failed, this.#page.tab.navigation.url);
  }

  async scroll(
    { frame }: FoundDataset,
    direction: 'down' | 'across',
    axis: ScrollAxis,
    position: number,
  ): Promise<void> {
    const page = this.#page;
    if (page.deadline.passed) throw outOfTime();
    if (!this.#recording) {
      this.#recording = new Recording(page.tab, 'browse');
      this.#recording.world = frame.world;
      await this.#recording.begin(page, []);
    }
    if (![...this.#frames].some(({ world }) => world === frame.world)) this.#frames.add(frame);
    await frame.engine.scrollList(axis.node, direction, position);
  }

  /** The list as it is after a scroll. Nothing if it draws no rows there. */
  async read(known: FoundDataset, { isDrawn, isFinal }: Arrival): Promise<FoundDataset | undefined> {
    const page = this.#page;
    const loading = page.deadline.within(LOADING_MS);
    let patience = page.deadline.within(PATIENCE_MS);
    for (let round = 1; ; round++) {
      const { all, outdated } = await (this.#recording as Recording).unfinished(page);
      const work = all.flatMap((fact) => (fact.kind === 'pending' && fact.work !== 'body' ? fact.work : []));
      const isLoading = work.includes('busy-indicator') || this.#ownRequests.some((request) => !isOver(request));
      if (page.deadline.passed || (isLoading && loading.passed)) throw outOfTime();
      if (isLoading) patience = page.deadline.within(PATIENCE_MS);
      if (isLoading || (!patience.passed && (outdated || this.#isFetching))) continue;

      const isQuiet = work.length === 0;
      const mayBeFinal = isFinal && (!work.includes('rendering') || round >= RESTLESS_ROUNDS);
      if (!isQuiet && !mayBeFinal && !patience.passed) continue;
      const dataset = await page.retry(() => findAgain(page, known));
      if (patience.passed || (dataset && isDrawn(dataset) && (isQuiet || isFinal?.(dataset)))) return dataset;
    }
  }

  /** Scrolls back. `page` must still have the time that was reserved for this. */
  async end(page: Page): Promise<void> {
    this.#recording?.end();
    if (page.tabs.isEmpty) return;
    for (const frame of this.#frames) await page.engineOf(frame).scrollBack().catch(orNothing);
  }

  get #ownRequests(): Request[] {
    return (this.#recording?.requests ?? []).filter(({ exchange, thirdParty }) => carriesData(exchange) && !thirdParty);
  }

  /** Rows may come from another site, or by a request that has been made often enough to pass for a poll. */
  get #isFetching(): boolean {
    const { inFlight } = this.#page.tab.network;
    return inFlight.some((exchange) => carriesData(exchange) && Date.now() - exchange.startedAt < PATIENCE_MS);
  }
}
