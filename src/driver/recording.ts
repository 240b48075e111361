import { hasCode } from '../contracts/errors.ts';
import { isFenceNote } from './fence.ts';
import type { Goal } from './goal.ts';
import { ABANDONED } from './network.ts';
import type { Frame, Page } from './page.ts';
import { describeRequest, fateOf, isOver, type Request, showUrl } from './requests.ts';
import type { Tab } from './tab.ts';
import type { World } from './world.ts';

export interface Unfinished {
  /** Everything, in words. */
  all: string[];
  navigating: boolean;
  writing: boolean;
  requesting: boolean;
  /** The browser refused to submit a form. */
  refused: boolean;
  /** A request ended while the page was asked, and may have started work that its answer does not know of. */
  outdated: boolean;
}

export function isQuiet({ all, outdated }: Unfinished): boolean {
  return all.length === 0 && !outdated;
}

const MAX_EARLIER = 6;

/** What happens in the browser from an action's baseline on. */
export class Recording {
  readonly tab: Tab;
  readonly url: string;
  readonly documents: number;
  /** The document in which the input lands, if it is not the top one. */
  world: World | undefined;
  /** Changes between the last reply and the baseline. */
  earlier: string[] = [];
  answersDialog = false;
  #frames: Frame[] = [];
  #framesLoaded = 0;
  #firstFrameIds: (string | undefined)[] = [];
  readonly #tabs = new Set<Tab>();

  constructor(tab: Tab) {
    this.tab = tab;
    this.url = tab.navigation.url;
    this.documents = tab.navigation.documents;
    this.#tabs.add(tab);
  }

  /** For the answer to a dialog: the page cannot be asked, and still has the baseline of the action that raised it. */
  resume(): void {
    this.answersDialog = true;
    if (!this.tab.isActing) this.tab.begin();
  }

  async begin(page: Page, goals: Goal[]): Promise<void> {
    const glance = page.atOneGlance();
    const frames = await glance.look({ justRead: this.world ? [this.world] : [] });
    const diffs = await page.ask(frames, ({ engine }) => engine.diff(MAX_EARLIER));
    const lines = diffs.flatMap(([frame, diff]) =>
      (diff?.changes ?? [])
        // A message that has gone since it was reported is no news.
        .filter(({ kind, line }) => kind !== 'removed' || !/^(status|alert)$/.test(line.role))
        .map((change) => page.formatChange(frame, change)),
    );
    const left = diffs.reduce((sum, [, diff]) => sum + (diff ? diff.total - diff.changes.length : 0), 0);
    this.earlier = left > 0 ? [...lines, `… and ${left} more`] : lines;
    for (const goal of goals) await goal.takeBaseline(glance);
    const watch = () => ({ expiresInMs: page.deadline.left, thorough: goals.length > 0 });
    await page.ask(frames, ({ engine }) => engine.begin(watch()), this.world);
    this.#frames = frames;
    this.#firstFrameIds = frames.map(({ id }) => id);
    this.tab.begin();
  }

  end(): void {
    for (const tab of this.#tabs) tab.end();
  }

  /** Whether the current tab shows another document than at the baseline. */
  hasLeft(page: Page): boolean {
    return page.tab !== this.tab || this.tab.navigation.documents !== this.documents;
  }

  /** The documents that were last asked what is unfinished. */
  get followed(): World[] {
    return this.#frames.map(({ world }) => world);
  }

  get requests(): Request[] {
    return [...this.#tabs].flatMap((tab) => tab.network.requests);
  }

  /** Whether a tab, or a frame that showed at the baseline, was kept from a site. A new frame may be an advert. */
  get wasFenced(): boolean {
    if (this.tab.refusedPopup) return true;
    const watched = [...this.#firstFrameIds, ...[...this.#tabs].map(({ id }) => id)];
    return this.requests.some(({ rule, frameId }) => isFenceNote(rule) && watched.includes(frameId));
  }

  /** The writes that came to this, unless the page made up for them with a later one to the same address. */
  writes(fate: ReturnType<typeof fateOf>): Request[] {
    const writes = this.requests.filter((request) => request.write && request.error !== ABANDONED);
    const wasRepeated = (write: Request, at: number) =>
      writes
        .slice(at + 1)
        .some(
          (later) =>
            later.method === write.method &&
            later.url === write.url &&
            (write.error === 'ERR_ABORTED' || later.key === write.key),
        );
    return writes.filter((write, at) => fateOf(write) === fate && (fate === 'done' || !wasRepeated(write, at)));
  }

  /** Lets the page draw a frame, and says what the action started that has not finished. */
  async unfinished(page: Page): Promise<Unfinished> {
    const { tab } = page;
    this.#tabs.add(tab);
    const askedAt = performance.now();
    const inPage = tab.navigation.destination ? undefined : await this.#unfinishedInPage(page);
    if (!inPage) await page.deadline.sleep(10);
    const { destination, url } = page.tab.navigation;
    const requests = this.requests.filter((request) => !isOver(request) && request.url !== destination);
    const all = [
      ...(destination ? [`the navigation to ${showUrl(destination, url)}`] : []),
      ...(performance.now() < this.tab.popupDueBy ? ['a new tab'] : []),
      ...requests.map(
        (request) =>
          `${request.status ? 'the body of ' : ''}${describeRequest({ ...request, status: undefined }, url)}`,
      ),
      ...(inPage?.work ?? (destination ? [] : ['the document'])),
      ...(page.tab === tab ? [] : ['the new tab']),
    ];
    return {
      all: [...new Set(all)],
      navigating: destination !== undefined,
      writing: requests.some((request) => request.write && fateOf(request) !== 'done'),
      requesting: requests.length > 0,
      refused: inPage?.refused ?? false,
      outdated: this.requests.some((request) => request.endsAt > askedAt && isOver(request)),
    };
  }

  async #unfinishedInPage(page: Page): Promise<{ work: string[]; refused: boolean } | undefined> {
    try {
      const framesLoaded = this.requests.filter((request) => request.type === 'Document' && isOver(request)).length;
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
