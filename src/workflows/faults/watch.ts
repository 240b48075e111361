// Watches a page while its write meets a fault, and notes all that it shows its user. A toast may be gone by the end.
import type { PageMessage } from '../../contracts/display.ts';
import { orNothing } from '../../contracts/errors.ts';
import { Claims, type Showing } from '../../driver/proof/claims.ts';
import { fitted, takePicture } from '../../driver/reading/screenshot.ts';
import { isDistinctiveText } from '../../driver/requests/entries.ts';
import { isSafeMethod } from '../../driver/requests/request.ts';
import { IdleWatch } from '../../driver/tab/idle-watch.ts';
import type { Page } from '../../driver/tab/page.ts';
import type { ToolContext } from '../../tools/tool.ts';

const EVERY_MS = 120;
const GLANCE_MS = 5000;
/** For a toast to finish fading in, and for a page that has spoken to take its word back. */
const FADE_MS = 300;
const CALM_MS = 1000;
/** How long a page that could still change gets, after its last write has ended. */
const PATIENCE_MS = 10_000;

/** The page at one moment. */
export interface Glance {
  showing: Showing;
  texts: string[];
  spinners: number;
}

/** What the page came to show, beyond what it showed before. */
export interface Sighting {
  /** `stayed`: it still showed at the end. */
  messages: (PageMessage & { stayed: boolean })[];
  texts: string[];
  spins: boolean;
  /** It shows a typed value as content, as a new row does. */
  showsRecord: boolean;
  asksToSignIn: boolean;
  /** The tab shows the browser's error page, or a document with an error's status. */
  errorPage: boolean;
  picture: string | undefined;
}

export function glance(page: Page, claims: Claims): Promise<Glance | undefined> {
  const { destination, showsOwnPage } = page.tab.navigation;
  if (destination || showsOwnPage || page.hasDialog) return Promise.resolve(undefined);
  const read = async (page: Page) => {
    const frames = await page.look();
    const [showing, answers] = await Promise.all([
      claims.ask(page, { frames }),
      page.ask(frames, ({ engine }) => engine.shown()),
    ]);
    const shown = answers.map(([, each]) => each);
    const spinners = shown.reduce((sum, each) => sum + each.spinners, 0);
    return showing && { showing, texts: shown.flatMap(({ texts }) => texts), spinners };
  };
  return read(page.within(GLANCE_MS)).catch(orNothing);
}

export function pictureOf(page: Page, { secrets }: ToolContext): Promise<string | undefined> {
  const take = async (page: Page) => (await fitted(page, await takePicture(page, {}, secrets.patternsFor), true)).data;
  return take(page.within(GLANCE_MS)).catch(orNothing);
}

export class Watch {
  readonly claims: Claims;
  readonly before: Glance | undefined;
  readonly #page: Page;
  readonly #context: ToolContext;
  readonly #documents: number;
  readonly #messages = new Map<string, PageMessage>();
  #now: Glance | undefined;
  /** When the latest message came, and a picture of it. */
  #spokeAt = 0;
  #ofMessage: string | undefined;

  static async begin(page: Page, context: ToolContext): Promise<Watch> {
    const claims = new Claims(page.tab.network.entries.all, []);
    return new Watch(page, context, claims, await glance(page, claims));
  }

  private constructor(page: Page, context: ToolContext, claims: Claims, before: Glance | undefined) {
    this.claims = claims;
    this.#page = page;
    this.#context = context;
    this.before = before;
    this.#documents = page.tab.navigation.documents;
  }

  /** Watches until `acting` has ended and the page has had its say. */
  async until(acting: Promise<unknown>): Promise<Sighting> {
    const page = this.#page;
    const idle = new IdleWatch();
    let isActing = true;
    void Promise.allSettled([acting]).then(() => {
      isActing = false;
    });
    let busyAt = performance.now();
    while (isActing || !page.deadline.passed) {
      // Whatever the action's end brought must be seen by one more glance.
      const wasBusy = isActing || this.#isWriting;
      await this.#look();
      if (wasBusy) busyAt = performance.now();
      else if (this.#hasSpoken || performance.now() - busyAt > PATIENCE_MS || !this.#now || (await idle.isIdle(page)))
        break;
      await (page.deadline.passed ? Promise.allSettled([acting]) : page.deadline.sleep(EVERY_MS));
    }
    return this.#sighting();
  }

  get #isWriting(): boolean {
    if (this.#page.tabs.isEmpty) return false;
    const { navigation, network } = this.#page.tab;
    return navigation.destination !== undefined || network.inFlight.some(({ method }) => !isSafeMethod(method));
  }

  get #hasSpoken(): boolean {
    const isClear = [...this.#messages.values()].some(({ tone }) => tone !== 'neutral');
    return isClear && !this.#spins && performance.now() - this.#spokeAt > CALM_MS;
  }

  get #spins(): boolean {
    return (this.#now?.spinners ?? 0) > (this.before?.spinners ?? 0);
  }

  async #look(): Promise<void> {
    const page = this.#page;
    this.#now = page.tabs.isEmpty ? undefined : await glance(page, this.claims);
    if (!this.#now) return;
    const old = page.tab.navigation.documents === this.#documents ? (this.before?.showing.messages ?? []) : [];
    const isNew = ({ text }: PageMessage) => !this.#messages.has(text) && !old.some((each) => each.text === text);
    const news = this.#now.showing.messages.filter(isNew);
    for (const message of news) this.#messages.set(message.text, message);
    if (news.every(({ tone }) => tone === 'neutral')) return;
    this.#spokeAt = performance.now();
    await page.deadline.sleep(FADE_MS);
    this.#ofMessage = await pictureOf(page, this.#context);
  }

  async #sighting(): Promise<Sighting> {
    const [page, before, now] = [this.#page, this.before, this.#now];
    const stays = (text: string) => now?.showing.messages.some((each) => each.text === text) ?? false;
    const messages = [...this.#messages.values()].map((each) => ({ ...each, stayed: stays(each.text) }));
    const hasFaded = this.#ofMessage && messages.some(({ tone, stayed }) => tone !== 'neutral' && !stayed);
    const old = new Set(before?.texts);
    const timesIn = (glance: Glance | undefined, value: string) => glance?.showing.of(value).content ?? 0;
    const navigation = page.tabs.isEmpty ? undefined : page.tab.navigation;
    return {
      messages,
      texts: now?.texts.filter((text) => !old.has(text)) ?? [],
      spins: this.#spins,
      showsRecord: this.claims.entries
        .filter(isDistinctiveText)
        .some(({ value }) => timesIn(now, value) > timesIn(before, value)),
      asksToSignIn: now?.showing.asksForPassword === true && !before?.showing.asksForPassword,
      errorPage:
        navigation !== undefined &&
        navigation.documents !== this.#documents &&
        (navigation.showsOwnPage || (navigation.status ?? 200) >= 400),
      picture: hasFaded || !navigation ? this.#ofMessage : await pictureOf(page, this.#context),
    };
  }
}
