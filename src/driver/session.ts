import { type Deadline, outOfTime } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { Fact } from '../contracts/facts.ts';
import type { BrowserPort, NotesPort } from '../contracts/ports.ts';
import { unawaited } from '../contracts/unawaited.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { act } from './act.ts';
import type { Plan } from './actions/kind.ts';
import { ConsoleLog } from './debug/console-log.ts';
import { Emulation } from './debug/emulation.ts';
import { Pauses } from './debug/pauses.ts';
import { Rules } from './debug/rules.ts';
import type { Expectation } from './expectations/kind.ts';
import { type Bounds, Fence } from './fence.ts';
import { type Mode, WriteGate } from './gate/gate.ts';
import { releasing } from './gate/held.ts';
import { Repeats } from './gate/repeats.ts';
import { Goal } from './goal.ts';
import { Highlight } from './highlight.ts';
import { requestFacts } from './network/facts.ts';
import { Tracker } from './network/tracker.ts';
import { Page } from './page.ts';
import type { Refs } from './refs.ts';
import { type Hooks, Step } from './step.ts';
import type { Tab } from './tab.ts';
import type { TabChoice, TabStack } from './tab-stacks.ts';
import { Tabs } from './tabs.ts';
import { showUrl } from './urls.ts';
import type { World } from './world.ts';
import type { Demands } from './writes/case.ts';
import { LookTab } from './writes/look-tab.ts';
import { Prover } from './writes/prover.ts';
import { SecondLook } from './writes/second-look.ts';

/** What the caller wants of an action. */
export interface Wanted {
  expectations: Expectation[];
  demands: Demands;
}

const RECHECK_MS = 500;
const HIDE_MS = 300;

/** The driver's door: one browser, driven one command at a time. */
export class Session {
  readonly console = new ConsoleLog();
  readonly network: Tracker;
  readonly rules: Rules;
  readonly #fence = new Fence();
  readonly gate: WriteGate;
  readonly pauses: Pauses;
  readonly emulation: Emulation;
  readonly #lanes = new Map<number, Session>();
  readonly #tabs: Tabs;
  readonly #refs: Refs;
  readonly #notes: NotesPort;
  readonly #highlight: Highlight | undefined;
  /** What each caller's last action verified, to be checked once more before its next command. */
  readonly #verified = new WeakMap<TabStack, { tab: Tab; documents: number; expectations: Expectation[] }>();
  readonly #prover: Prover;
  /** The action that raised a tab's open dialog. */
  readonly #held = new WeakMap<Tab, Step | undefined>();
  /** The action whose write the gate holds. */
  readonly #waiting = new WeakMap<Tab, { step: Step; ticket: string }>();
  /** The documents in which the last action took its evidence. */
  #justRead: World[] = [];
  /** Set while a tab is being taken, so that a command that runs beside another does not take a second one. */
  #taking: Promise<unknown> | undefined;
  #hasHadTab = false;
  #isWarm = false;

  constructor(browser: BrowserPort, refs: Refs, notes: NotesPort, main?: Session) {
    this.#notes = notes;
    // A write that the user has mocked must not go out through a lane.
    this.rules = main?.rules ?? new Rules();
    this.emulation = main?.emulation ?? new Emulation();
    // No command can read a lane's logs.
    this.network = new Tracker({ logs: !main });
    this.gate = new WriteGate(browser, this.network, new Repeats(notes), () => this.#tabs.stack);
    this.pauses = new Pauses([this.#fence, this.rules], this.network, this.gate);
    const lookTab = new LookTab(browser, this.#fence, this.rules, this.emulation);
    this.#prover = new Prover(this.network.bodies, new SecondLook(lookTab));
    const logs = main ? [this.network] : [this.console, this.network];
    this.#tabs = new Tabs(browser, this.#fence, [...logs, this.pauses, this.gate.seal, this.emulation], {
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

  /** Whose the current tab is. */
  get owner(): string | undefined {
    return this.#tabs.stack.owner;
  }

  /** Gives a caller its turn: until the next is selected, the current tab is this one's. */
  select(choice: TabChoice, deadline: Deadline): Promise<void> {
    return this.#tabs.select(choice, deadline);
  }

  /** A second pair of hands in the same browser, with tabs of its own. Lane 0 is the session itself. */
  lane(number: number): Session {
    if (number === 0) return this;
    this.#tabs.leaveActiveTab();
    if (!this.#lanes.has(number))
      this.#lanes.set(number, new Session(this.#tabs.browser, this.#refs, this.#notes, this));
    return this.#lanes.get(number) as Session;
  }

  /** They hold until the next are given, also between commands. */
  async keepWithin(bounds: Bounds, mode: Mode, deadline: Deadline): Promise<void> {
    await this.gate.setMode(mode, deadline);
    const { watched } = this.#fence.bounds;
    this.#fence.bounds = bounds;
    if (bounds.watched === watched) return;
    await deadline.race(Promise.all([this.pauses.refresh(), this.#tabs.strays.refresh()]), outOfTime);
  }

  async page(deadline: Deadline, meanings?: Page['meanings']): Promise<Page> {
    if (this.gate.holds.some((hold) => hold.isNavigation)) await this.#withdraw(deadline);
    return this.#page(deadline, meanings);
  }

  async #page(deadline: Deadline, meanings: Page['meanings']): Promise<Page> {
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

  async act(given: Plan, wanted: Wanted, deadline: Deadline, hooks: Hooks): Promise<Outcome> {
    const page = await this.#page(deadline, hooks.meanings);
    const waiting = this.#waiting.get(page.tab);
    const isApproved = waiting !== undefined && waiting.ticket === hooks.review.ticket && this.gate.holds.length > 0;
    const released = isApproved ? waiting.step : undefined;
    if (!released) await this.#withdraw(deadline);
    else Object.assign(hooks.meanings ?? {}, released.page.meanings);
    this.#waiting.delete(page.tab);
    const plan = released ? releasing(released) : given;
    const dryRun = wanted.demands.dryRun || (page.tab.dialog && this.#held.get(page.tab)?.demands.dryRun);
    await deadline.race(this.#tabs.strays.seal(dryRun || this.gate.isReadOnly), outOfTime);
    const { demands } = wanted;
    const expectations = released || dryRun ? [] : wanted.expectations;
    if (hooks.follows) page.justRead = this.#justRead;
    const resumed = released ?? (plan.resumes ? this.#held.get(page.tab) : undefined);
    const goals = expectations.length === 0 && resumed ? resumed.goals : expectations.map((each) => new Goal(each));
    const step = new Step(page, this.gate, goals, {
      ...hooks,
      point: (found) => this.#highlight?.show(found),
    });
    step.resumed = resumed;
    step.demands = {
      ...demands,
      dryRun,
      stored: dryRun ? undefined : (demands.stored ?? resumed?.demands.stored),
      lookAt: demands.lookAt ?? resumed?.demands.lookAt,
    };
    const outcome = await act(step, plan, this.#prover);
    // The first closing takes long to set up, and a write is likely to follow.
    if (step.entry && !this.#isWarm) unawaited(Promise.resolve(page.tabs.browser.closeIdleConnections?.()));
    this.#isWarm ||= step.entry !== undefined;
    // While a person is asked, it shows them what about.
    if (this.#highlight && !outcome.ticket) unawaited(this.#highlight.hide());
    this.#justRead = step.recording?.followed ?? [];
    if (outcome.ticket && this.gate.holds.length > 0) this.#waiting.set(page.tab, { step, ticket: outcome.ticket });
    if (step.sent > 0) this.#verified.delete(this.#tabs.stack);
    if (outcome.verdict === 'blocked' || this.#tabs.isEmpty) return outcome;

    const { tab } = page;
    this.#held.set(tab, tab.dialog ? step : undefined);
    const lasting = step.goals.filter((goal) => goal.lasting).map((goal) => goal.recheckable);
    if (step.readBack && !step.wentOn && !step.readsBackOnce) lasting.push(step.readBack);
    if (outcome.verdict !== 'verified') this.#verified.delete(this.#tabs.stack);
    else this.#verified.set(this.#tabs.stack, { tab, documents: tab.navigation.documents, expectations: lasting });
    return outcome;
  }

  /** What has happened since the last reply. With `again`, a verdict that still holds is checked before the next command too. */
  async news(deadline: Deadline, again = false): Promise<Fact[]> {
    const tabs = this.#tabs;
    if (tabs.isEmpty) return tabs.takeEvents();
    const tab = tabs.current;
    tab.closeAlert();
    const writes = tab.network.takeLateWrites();
    if (!this.#fence.allows(tab.navigation.url)) {
      // What that page has said and done stays untold, also later.
      tab.takeEvents();
      if (!tab.navigation.showsOwnPage) writes.length = 0;
    }
    const late = requestFacts(writes, tab.navigation.url).map((write): Fact => ({ ...write, late: true }));
    const undone = await this.#recheck(new Page(tabs, this.#refs, deadline.within(RECHECK_MS)).atOneGlance());
    if (!again || undone.length > 0) this.#verified.delete(tabs.stack);
    this.gate.repeats.catchUp();
    const refused = this.gate.takeRefused(() => false).map((fact): Fact => ({ ...fact, late: true }));
    return [...undone, ...tabs.takeEvents(), ...tab.takeEvents(), ...late, ...refused];
  }

  /** The held write's ticket stays good, and then does its action again. */
  async #withdraw(deadline: Deadline): Promise<void> {
    const wasNavigating = this.gate.holds.some((hold) => hold.isNavigation);
    await deadline.race(this.gate.withdraw(), outOfTime);
    if (wasNavigating) await deadline.within(RECHECK_MS).poll(async () => !this.currentTab?.navigation.destination, 5);
  }

  async #recheck(page: Page): Promise<Fact[]> {
    const verified = this.#verified.get(page.tabs.stack);
    if (verified?.tab !== page.tab) return [];
    const { documents, url } = page.tab.navigation;
    if (verified.documents !== documents) return [{ kind: 'went-on', url: showUrl(url) }];
    const undone: Fact[] = [];
    try {
      for (const expectation of verified.expectations) {
        const { holds, actual, unsure } = await expectation.read(page);
        if (!holds && !unsure) undone.push({ kind: 'no-longer-holds', expected: expectation.expected, actual });
      }
    } catch (error) {
      // A page that cannot be asked now is the next command's to report.
      if (!(error instanceof SurefootError)) throw error;
    }
    return undone;
  }
}
