import type { Watch } from '../../contracts/engine.ts';
import { hasCode } from '../../contracts/errors.ts';
import type { Fact, Fate, PageWork, PendingFact } from '../../contracts/facts.ts';
import { showUrl } from '../../values/urls.ts';
import { unfinishedFacts } from '../requests/facts.ts';
import { fateOf, isOver, type Request, wasGivenUp } from '../requests/request.ts';
import type { Purpose } from '../requests/writes.ts';
import type { Frame, Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import type { World } from '../tab/world.ts';
import { challengeAmong } from './change-facts.ts';
import type { Goal } from './goal.ts';
import { VisualWatch } from './visuals.ts';

export interface Unfinished {
  all: Fact[];
  navigating: boolean;
  writing: boolean;
  requesting: boolean;
  /** The browser refused to submit a form. */
  refused: boolean;
  /** A request ended while the page was being asked, so the page may have started more work since it answered. */
  outdated: boolean;
}

export function isQuiet({ all, outdated }: Unfinished): boolean {
  return all.length === 0 && !outdated;
}

interface Beginning {
  /** Further questions for the page as it is before the input. */
  more?(frames: Frame[]): Promise<void>;
  /** Set if what the action moves or draws is to be followed, in the document of its input. */
  visuals?: Watch['visuals'];
}

const MAX_EARLIER = 6;

const pending = (work: PageWork | 'popup' | 'new-tab') => ({ kind: 'pending', work }) as PendingFact;

/** What happens in the browser from an action's baseline on. */
export class Recording {
  readonly tab: Tab;
  readonly url: string;
  readonly documents: number;
  readonly purpose: Purpose;
  /** The HTTP method that loaded the baseline's page, and the address before it. */
  readonly method: string;
  readonly cameFrom: string | undefined;
  /** The document in which the input lands, if it is not the top one. */
  world: World | undefined;
  /** Changes between the last reply and the baseline. */
  earlier: string[] = [];
  earlierFacts: Fact[] = [];
  answersDialog = false;
  visuals: VisualWatch | undefined;
  #frames: Frame[] = [];
  #framesLoaded = 0;
  #firstFrameIds: (string | undefined)[] = [];
  readonly #tabs = new Set<Tab>();

  constructor(tab: Tab, purpose: Purpose, world?: World) {
    this.world = world;
    this.purpose = purpose;
    this.method = tab.navigation.method;
    this.cameFrom = tab.navigation.trail.at(-1);
    this.tab = tab;
    this.url = tab.navigation.url;
    this.documents = tab.navigation.documents;
    this.#tabs.add(tab);
  }

  /** The page cannot be asked, and still has the baseline of the action that raised the dialog. */
  resumeAfterDialog(): void {
    this.answersDialog = true;
    if (!this.tab.isActing) this.tab.begin(this.purpose);
  }

  /** The goals keep the baseline of the action that was held. A page whose navigation is held cannot be asked. */
  async resumeAfterHold(page: Page, held: Recording | undefined): Promise<void> {
    this.tab.begin(this.purpose);
    const isNavigating = this.withheldWrites.some(({ exchange }) => exchange.type === 'document');
    if (!held || held.hasLeft(page) || isNavigating) return;
    this.world = held.world;
    await page.ask(await page.look(), ({ engine }) =>
      engine.begin({ expiresInMs: page.deadline.left, thorough: true }),
    );
  }

  async begin(page: Page, goals: Goal[], { more, visuals }: Beginning = {}): Promise<void> {
    const sharedLook = page.withOneLook();
    const frames = await sharedLook.look({ justRead: this.world ? [this.world] : [] });
    const watch = () => ({ expiresInMs: page.deadline.left, thorough: goals.length > 0 });
    const stage = visuals && (frames.find(({ world }) => world === this.world) ?? frames[0]);
    const takeBaselines = async () => {
      for (const goal of goals) await goal.takeBaseline(sharedLook);
      await more?.(frames);
      return page.ask(
        frames,
        (frame) => frame.engine.begin({ ...watch(), ...(frame === stage && { visuals }) }),
        this.world,
      );
    };
    // A document takes calls in the order they were sent, so the baselines need not wait for the answer before them.
    const [, begun] = await Promise.all([this.#noteEarlier(page, frames), takeBaselines()]);
    const canvas = begun.find(([frame]) => frame === stage)?.[1];
    this.visuals = stage && (await VisualWatch.begin(page, stage, canvas));
    this.#frames = frames;
    this.#firstFrameIds = frames.map(({ id }) => id);
    this.tab.begin(this.purpose);
  }

  async #noteEarlier(page: Page, frames: Frame[]): Promise<void> {
    const diffs = await page.ask(frames, ({ engine }) => engine.diff(MAX_EARLIER));
    const lines = diffs.flatMap(([frame, diff]) =>
      (diff?.changes ?? [])
        // A message that has gone since it was reported is no news.
        .filter(({ kind, line }) => kind !== 'removed' || !/^(status|alert)$/.test(line.role))
        .map((change) => page.formatChange(frame, change)),
    );
    const left = diffs.reduce((sum, [, diff]) => sum + (diff ? diff.total - diff.changes.length : 0), 0);
    this.earlier = left > 0 ? [...lines, `… and ${left} more`] : lines;
    this.earlierFacts = challengeAmong(diffs.flatMap(([, diff]) => diff?.changes ?? []));
  }

  end(): void {
    for (const tab of this.#tabs) tab.end();
  }

  /** Whether the current tab shows another document than at the baseline. */
  hasLeft(page: Page): boolean {
    return page.tabs.isEmpty || page.tab !== this.tab || this.tab.navigation.documents !== this.documents;
  }

  /** The documents that were last asked what is unfinished. */
  get followed(): World[] {
    return this.#frames.map(({ world }) => world);
  }

  get frames(): Frame[] {
    return this.#frames;
  }

  get requests(): Request[] {
    return [...this.#tabs].flatMap((tab) => tab.network.requests);
  }

  /** Whether the page has asked its server for a change. */
  get hasWritten(): boolean {
    return this.requests.some((request) => request.write);
  }

  get withheldWrites(): Request[] {
    return [...this.#tabs].flatMap((tab) => tab.network.withheldWrites);
  }

  /** Whether a tab, or a frame that showed at the baseline, was kept from a site. A new frame may be an advert. */
  get wasFenced(): boolean {
    if (this.tab.refusedPopup) return true;
    const watched = [...this.#firstFrameIds, ...[...this.#tabs].map(({ id }) => id)];
    return this.requests.some(({ exchange: { rule, frameId } }) => rule?.did === 'fenced' && watched.includes(frameId));
  }

  /** The writes, or those with this fate. One that did not succeed is left out if the page retried it. */
  writes(fate?: Fate): Request[] {
    const writes = this.requests.filter((request) => request.write);
    const wasRepeated = (write: Request, at: number) =>
      writes
        .slice(at + 1)
        .some(
          ({ exchange: { method, url }, key }) =>
            method === write.exchange.method && url === write.exchange.url && (wasGivenUp(write) || key === write.key),
        );
    const latest = writes.filter((write, at) => fateOf(write) === 'done' || !wasRepeated(write, at));
    return latest.filter((write) => fate === undefined || fateOf(write) === fate);
  }

  /** Lets the page draw a frame, and says what the action started that has not finished. */
  async unfinished(page: Page): Promise<Unfinished> {
    const { tab } = page;
    this.#tabs.add(tab);
    const askedAt = performance.now();
    const inPage = tab.navigation.destination ? undefined : await this.#unfinishedInPage(page);
    if (!inPage) await page.deadline.sleep(10);
    const { destination, url } = page.tab.navigation;
    const requests = this.requests.filter((request) => !isOver(request) && request.exchange.url !== destination);
    const all: Fact[] = [
      ...(destination ? [{ kind: 'pending', work: 'navigation', url: showUrl(destination, url) } as const] : []),
      ...(performance.now() < this.tab.popupDueBy ? [pending('popup')] : []),
      ...unfinishedFacts(requests, url),
      ...[...new Set<PageWork>(inPage?.work ?? (destination ? [] : ['document']))].map(pending),
      ...(page.tab === tab ? [] : [pending('new-tab')]),
    ];
    return {
      all,
      navigating: destination !== undefined,
      writing: requests.some((request) => request.write && fateOf(request) !== 'done'),
      requesting: requests.length > 0,
      refused: inPage?.refused ?? false,
      outdated: this.requests.some((request) => request.endsAt > askedAt && isOver(request)),
    };
  }

  async #unfinishedInPage(page: Page): Promise<{ work: PageWork[]; refused: boolean } | undefined> {
    try {
      const framesLoaded = this.requests.filter(
        (request) => request.exchange.type === 'document' && isOver(request),
      ).length;
      const isStale =
        this.#frames.length === 0 ||
        this.#frames.some(({ world }) => world.ended) ||
        this.#frames[0]?.renderer !== page.tab.top;
      if (isStale || framesLoaded !== this.#framesLoaded)
        this.#frames = page.tab.renderers.flatMap(({ all }) => all).length > 1 ? await page.look() : [await page.top()];
      this.#framesLoaded = framesLoaded;
      const answers = await page.ask(
        this.#frames,
        ({ engine, owner, world }) => engine.pending(!owner || world === this.world),
        this.world,
      );
      this.#frames = answers.map(([frame]) => frame);
      return { work: answers.flatMap(([, { work }]) => work), refused: answers.some(([, { refused }]) => refused) };
    } catch (error) {
      if (!hasCode(error, 'lost') || page.tabs.isEmpty) throw error;
      this.#frames = [];
      return undefined;
    }
  }
}
