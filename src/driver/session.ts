import { advise, command, flag } from '../contracts/advice.ts';
import { type Deadline, outOfTime } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { Fact } from '../contracts/facts.ts';
import type { BrowserPort, NotesPort } from '../contracts/ports.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { type Mode, WriteGate } from './gate/gate.ts';
import { Repeats } from './gate/repeats.ts';
import { Highlight } from './locator/highlight.ts';
import { Faults } from './network/faults.ts';
import { HttpAuth } from './network/http-auth.ts';
import { fenceInterceptor, Pauses } from './network/pauses.ts';
import { Rules } from './network/rules.ts';
import { Tracker } from './network/tracker.ts';
import type { Hooks } from './pipeline/order.ts';
import { type ActionDemands, Pipeline } from './pipeline/pipeline.ts';
import type { Plan } from './pipeline/plan.ts';
import { LookTab } from './proof/look-tab.ts';
import { Prover } from './proof/prover.ts';
import { SecondLook } from './proof/second-look.ts';
import { requestFacts } from './requests/facts.ts';
import { ConsoleLog } from './tab/console-log.ts';
import { Emulation } from './tab/emulation.ts';
import { type Bounds, Fence } from './tab/fence.ts';
import { Page } from './tab/page.ts';
import type { Refs } from './tab/refs.ts';
import type { Tab, TabInstrument } from './tab/tab.ts';
import type { TabChoice } from './tab/tab-stacks.ts';
import { Tabs } from './tab/tabs.ts';
import { Rechecks } from './verdict/rechecks.ts';

const RECHECK_MS = 500;
const HIDE_MS = 300;

/** What all the lanes of one browser have in common. */
export interface Shared {
  /** A write that the user has mocked must not go out through a lane. */
  rules: Rules;
  emulation: Emulation;
  httpAuth: HttpAuth;
  /** The host's own. */
  instruments: TabInstrument[];
}

/** The driver's entry point: one browser, driven one command at a time. */
export class Session {
  readonly console = new ConsoleLog();
  readonly network: Tracker;
  readonly rules: Rules;
  readonly faults = new Faults();
  readonly #fence = new Fence();
  readonly gate: WriteGate;
  readonly pauses: Pauses;
  readonly emulation: Emulation;
  readonly httpAuth: HttpAuth;
  readonly prover: Prover;
  readonly #shared: Shared;
  readonly #lanes = new Map<number, Session>();
  readonly #tabs: Tabs;
  readonly #refs: Refs;
  readonly #notes: NotesPort;
  readonly #highlight: Highlight | undefined;
  readonly #rechecks = new Rechecks();
  readonly #pipeline: Pipeline;
  /** Set while a tab is being taken, so that a command that runs beside another does not take a second one. */
  #taking: Promise<unknown> | undefined;
  #hasHadTab = false;

  constructor(browser: BrowserPort, refs: Refs, notes: NotesPort, given: Partial<Shared> = {}, isLane = false) {
    this.#notes = notes;
    const { rules = new Rules(), emulation = new Emulation(), instruments = [] } = given;
    const { httpAuth = new HttpAuth(browser.visible) } = given;
    this.#shared = { rules, emulation, httpAuth, instruments };
    this.rules = rules;
    this.emulation = emulation;
    this.httpAuth = httpAuth;
    // No command can read a lane's logs.
    this.network = new Tracker({ logs: !isLane });
    this.gate = new WriteGate(browser, this.network, new Repeats(notes), () => this.#tabs.stack);
    const interceptors = [fenceInterceptor(this.#fence), rules, this.faults];
    this.pauses = new Pauses(interceptors, this.network, httpAuth, this.gate);
    const lookTab = new LookTab(browser, this.#fence, rules, httpAuth, emulation);
    this.prover = new Prover(this.network.bodies, new SecondLook(lookTab));
    const logs = isLane ? [this.network] : [this.console, this.network];
    const inEveryTab = [...logs, this.pauses, this.gate.seal, emulation, ...instruments];
    this.#tabs = new Tabs(browser, this.#fence, inEveryTab, { isLane });
    this.#refs = refs;
    this.#highlight = browser.highlights ? new Highlight() : undefined;
    this.#pipeline = new Pipeline({
      writeGate: this.gate,
      highlight: this.#highlight,
      prover: this.prover,
      rechecks: this.#rechecks,
    });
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

  /** Whether the guardrails let it show this address. */
  allows(url: string): boolean {
    return this.#fence.allows(url);
  }

  /** Whose the current tab is. */
  get owner(): string | undefined {
    return this.#tabs.stack.owner;
  }

  /** Gives a caller its turn: until the next is selected, the current tab is this one's. */
  select(choice: TabChoice, deadline: Deadline): Promise<void> {
    return this.#tabs.select(choice, deadline);
  }

  /** A further session in the same browser, with tabs of its own. Lane 0 is the session itself. */
  lane(number: number): Session {
    if (number === 0) return this;
    this.#tabs.leaveActiveTab();
    if (!this.#lanes.has(number))
      this.#lanes.set(number, new Session(this.#tabs.browser, this.#refs, this.#notes, this.#shared, true));
    return this.#lanes.get(number) as Session;
  }

  /** Sets the allowed sites and the gate's mode. They stay in force between commands. */
  async keepWithin(bounds: Bounds, mode: Mode, deadline: Deadline): Promise<void> {
    await this.gate.setMode(mode, deadline);
    const { watched } = this.#fence.bounds;
    this.#fence.bounds = bounds;
    if (bounds.watched === watched) return;
    await deadline.race(Promise.all([this.pauses.refresh(), this.#tabs.unfollowed.refresh()]), outOfTime);
  }

  async page(deadline: Deadline, meanings?: Page['meanings']): Promise<Page> {
    if (this.gate.holdsNavigation) await this.#pipeline.withdrawHolds(this.currentTab, deadline);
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
    // The highlight would show in a screenshot.
    if (this.#highlight) await deadline.within(HIDE_MS).allows(this.#highlight.hide());
    return new Page(this.#tabs, this.#refs, deadline, meanings);
  }

  /** Starts the logs on the first tab. Unlike `page`, it opens none in place of one that has closed. */
  async watch(deadline: Deadline): Promise<void> {
    if (!this.#hasHadTab) await this.page(deadline);
  }

  async act(plan: Plan, wanted: ActionDemands, deadline: Deadline, hooks: Hooks): Promise<Outcome> {
    if (this.#tabs.everyones.some((tab) => tab.hasPerson)) {
      throw new SurefootError('refused', 'a person is being recorded in this session; nothing was sent', {
        cause: 'unsent',
        next: advise`End that with ${command('workflow finish')}, or use another ${flag('session')}.`,
      });
    }
    return this.#pipeline.run(await this.#page(deadline, hooks.meanings), plan, wanted, {
      ...hooks,
      saveFiles: (isOn) => this.pauses.saveFiles(isOn),
      signInAt: (origin, credentials) => this.httpAuth.remember(origin, credentials),
    });
  }

  /** What has happened since the last reply. With `again`, a verdict that still holds is checked before the next command too. */
  async news(deadline: Deadline, again = false): Promise<Fact[]> {
    const tabs = this.#tabs;
    if (tabs.isEmpty) return tabs.takeEvents();
    const tab = tabs.current;
    tab.closeAlert();
    const writes = tab.network.takeLateWrites();
    if (!this.#fence.allows(tab.navigation.url)) {
      // Nothing from a page that is not allowed is reported, now or later.
      tab.takeEvents();
      if (!tab.navigation.showsOwnPage) writes.length = 0;
    }
    const late = requestFacts(writes, tab.navigation.url).map((write): Fact => ({ ...write, late: true }));
    const undone = await this.#rechecks.run(
      new Page(tabs, this.#refs, deadline.within(RECHECK_MS)).withOneLook(),
      again,
    );
    return [...undone, ...tabs.takeEvents(), ...tab.takeEvents(), ...late, ...this.gate.news()];
  }
}
