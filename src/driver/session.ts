import { type Deadline, outOfTime } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { BrowserPort } from '../contracts/ports.ts';
import { unawaited } from '../contracts/unawaited.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { act } from './act.ts';
import type { Plan } from './actions/kind.ts';
import { ConsoleLog } from './debug/console-log.ts';
import { Emulation } from './debug/emulation.ts';
import { NetworkLog } from './debug/network-log.ts';
import { Pauses } from './debug/pauses.ts';
import { Rules } from './debug/rules.ts';
import type { Expectation } from './expectations/kind.ts';
import { type Bounds, Fence } from './fence.ts';
import { Goal } from './goal.ts';
import { Highlight } from './highlight.ts';
import { Page } from './page.ts';
import type { Refs } from './refs.ts';
import { describeRequests, fateOf, showUrl } from './requests.ts';
import { type Hooks, Step } from './step.ts';
import type { Tab } from './tab.ts';
import { Tabs } from './tabs.ts';
import type { World } from './world.ts';

/** What has happened since the last reply. */
export interface News {
  /** What undoes the last verdict. */
  undoing: string[];
  notes: string[];
}

/** It starts the one piece of undoing news that is no failure in itself. */
export const WENT_ON = 'since the last verdict, the page went on by itself to';

const RECHECK_MS = 500;
const HIDE_MS = 300;

/** The driver's door: one browser, driven by one caller, one command at a time. */
export class Session {
  readonly console = new ConsoleLog();
  readonly network = new NetworkLog();
  readonly rules: Rules;
  readonly #fence = new Fence();
  readonly pauses: Pauses;
  readonly emulation: Emulation;
  readonly #lanes = new Map<number, Session>();
  readonly #tabs: Tabs;
  readonly #refs: Refs;
  readonly #highlight: Highlight | undefined;
  /** What the last action verified, to be checked once more before the next command. */
  #verified: { tab: Tab; documents: number; expectations: Expectation[] } | undefined;
  /** The goals of the action that raised the open dialog. */
  #held: Goal[] = [];
  /** The documents in which the last action took its evidence. */
  #justRead: World[] = [];
  /** Set while a tab is being taken, so that a command that runs beside another does not take a second one. */
  #taking: Promise<unknown> | undefined;
  #hasHadTab = false;

  constructor(browser: BrowserPort, refs: Refs, main?: Session) {
    // A write that the user has mocked must not go out through a lane.
    this.rules = main?.rules ?? new Rules();
    this.emulation = main?.emulation ?? new Emulation();
    this.pauses = new Pauses([this.#fence, this.rules], this.network);
    // No command can read a lane's logs.
    const logs = main ? [] : [this.console, this.network];
    this.#tabs = new Tabs(browser, this.#fence, [...logs, this.pauses, this.emulation], {
      isLane: main !== undefined,
    });
    this.#refs = refs;
    this.#highlight = browser.highlights ? new Highlight() : undefined;
  }

  get connected(): boolean {
    return this.#tabs.browser.connected;
  }

  get currentTab(): Tab | undefined {
    return this.#tabs.all.at(-1);
  }

  /** The address of the current tab, if there is one. */
  get url(): string | undefined {
    return this.currentTab?.navigation.url;
  }

  /** A second pair of hands in the same browser, with tabs of its own. Lane 0 is the session itself. */
  lane(number: number): Session {
    if (number === 0) return this;
    this.#tabs.leaveActiveTab();
    if (!this.#lanes.has(number)) this.#lanes.set(number, new Session(this.#tabs.browser, this.#refs, this));
    return this.#lanes.get(number) as Session;
  }

  /** They hold until the next are given, also between commands. */
  async keepWithin(bounds: Bounds, deadline: Deadline): Promise<void> {
    const { watched } = this.#fence.bounds;
    this.#fence.bounds = bounds;
    if (bounds.watched === watched) return;
    await deadline.race(Promise.all([this.pauses.refresh(), this.#tabs.strays.refresh()]), outOfTime);
  }

  async page(deadline: Deadline, meanings?: Page['meanings']): Promise<Page> {
    while (this.#taking) await deadline.race(this.#taking, outOfTime);
    const ready = this.#tabs.ready(deadline);
    this.#taking = Promise.allSettled([ready]).then(() => {
      this.#taking = undefined;
    });
    await ready;
    this.#hasHadTab = true;
    // It would be in a picture.
    if (this.#highlight) await deadline.within(HIDE_MS).allows(this.#highlight.hide());
    return new Page(this.#tabs, this.#refs, deadline, meanings);
  }

  /** Starts the logs on the first tab. Unlike `page`, it opens none in place of one that has closed. */
  async watch(deadline: Deadline): Promise<void> {
    if (!this.#hasHadTab) await this.page(deadline);
  }

  async act(plan: Plan, expectations: Expectation[], deadline: Deadline, hooks: Hooks): Promise<Outcome> {
    const page = await this.page(deadline, hooks.meanings);
    if (hooks.follows) page.justRead = this.#justRead;
    const inherits = plan.resumes && expectations.length === 0;
    const step = new Step(page, inherits ? this.#held : expectations.map((expectation) => new Goal(expectation)), {
      ...hooks,
      point: (found) => this.#highlight?.show(found),
    });
    const outcome = await act(step, plan);
    // While a person is asked, it shows them what about.
    if (this.#highlight && !outcome.ticket) unawaited(this.#highlight.hide());
    this.#justRead = step.recording?.followed ?? [];
    if (outcome.verdict === 'blocked' || this.#tabs.isEmpty) return outcome;

    const { tab } = page;
    this.#held = tab.dialog ? step.goals : [];
    const lasting = step.goals.filter((goal) => goal.lasting).map((goal) => goal.recheckable);
    if (step.readBack && !step.wentOn && !step.readsBackOnce) lasting.push(step.readBack);
    this.#verified =
      outcome.verdict === 'verified' ? { tab, documents: tab.navigation.documents, expectations: lasting } : undefined;
    return outcome;
  }

  /** With `again`, a verdict that still holds is checked before the next command too. */
  async news(deadline: Deadline, again = false): Promise<News> {
    const tabs = this.#tabs;
    if (tabs.isEmpty) return { undoing: [], notes: tabs.takeEvents() };
    const tab = tabs.current;
    tab.closeAlert();
    const writes = tab.network.takeLateWrites();
    if (!this.#fence.allows(tab.navigation.url)) {
      // What that page has said and done stays untold, also later.
      tab.takeEvents();
      if (!tab.navigation.showsOwnPage) writes.length = 0;
    }
    const describe = (succeeded: boolean) =>
      describeRequests(
        writes.filter((write) => (fateOf(write) === 'done') === succeeded),
        tab.navigation.url,
      ).map((line) => `since the last reply, ${line}`);
    const undone = await this.#recheck(new Page(tabs, this.#refs, deadline.within(RECHECK_MS)).atOneGlance());
    if (!again || undone.length > 0) this.#verified = undefined;
    return {
      undoing: [...undone, ...describe(false)],
      notes: [...tabs.takeEvents(), ...tab.takeEvents(), ...describe(true)],
    };
  }

  async #recheck(page: Page): Promise<string[]> {
    const verified = this.#verified;
    if (verified?.tab !== page.tab) return [];
    const { documents, url } = page.tab.navigation;
    if (verified.documents !== documents) return [`${WENT_ON} ${showUrl(url)}`];
    const undone = [];
    try {
      for (const expectation of verified.expectations) {
        const { holds, actual } = await expectation.read(page);
        if (!holds) undone.push(`the last verdict no longer holds: expected ${expectation.expected}: ${actual}`);
      }
    } catch (error) {
      // A page that cannot be asked now is the next command's to report.
      if (!(error instanceof SurefootError)) throw error;
    }
    return undone;
  }
}
