import { advise, command } from '../contracts/advice.ts';
import { outOfTime } from '../contracts/deadline.ts';
import type { ElementFacts, Meaning } from '../contracts/engine.ts';
import { hasCode, type SurefootError } from '../contracts/errors.ts';
import type { Fact, WithheldFact } from '../contracts/facts.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { Target } from '../contracts/target.ts';
import type { Typing } from './actions/secret.ts';
import type { Expectation } from './expectations/kind.ts';
import type { WriteGate } from './gate/gate.ts';
import type { Outgoing } from './gate/outgoing.ts';
import type { Passage } from './gate/passage.ts';
import { keysOfPress, type Unsettled } from './gate/repeats.ts';
import type { Goal } from './goal.ts';
import type { Gate } from './input/gate.ts';
import { Keyboard } from './input/keyboard.ts';
import { Mouse } from './input/mouse.ts';
import { type Found, locate, nameOf } from './locator.ts';
import { type Frame, NotYet, type Page } from './page.ts';
import { purposeOf } from './purpose.ts';
import { isQuiet, Recording, type Unfinished } from './recording.ts';
import { settle } from './settle.ts';
import type { AdapterFinder } from './widgets/added.ts';
import { finishAutosave } from './writes/autosave.ts';
import type { Demands } from './writes/case.ts';
import { Claims } from './writes/claims.ts';
import type { Entry } from './writes/entries.ts';
import type { WriteTrace } from './writes/trace.ts';

/** How an action uses its element: it presses it, presses Enter in it, or changes only the element itself. */
export type Use = 'press' | 'enter' | 'edit';

/** What is about to be sent, for the guardrails to judge. */
export interface Intent {
  url: string;
  use: Use;
  /** The element that was named. `facts` may be of another: its label's control, or the button that Enter presses. */
  target?: { role: string; name: string } | undefined;
  facts?: ElementFacts;
  /** The labels of the options that will be pressed once they show. */
  choices: string[];
  /** The message of the browser's own dialog that the action accepts. */
  dialog?: string | undefined;
  /** The element whose press raised that dialog. */
  raisedBy?: ElementFacts | undefined;
  dryRun?: boolean | undefined;
  /** The risk that the request of this very press had before. */
  knownRisk?: string | undefined;
  /** The write, of unknown fate, that this very press sent before. */
  repeats?: Unsettled | undefined;
}

/** The guardrails' say in one action. */
export interface Review {
  /** The ticket that runs the action, if one does. */
  readonly ticket: string | undefined;
  /** Throws to stop the action before any input. Says whether it passes on a ticket. */
  control(intent: Intent): Promise<boolean>;
  /** Whether a write that has a risk, or that would be a repeat, may go without a question. */
  permits(write: Outgoing): boolean;
  /** Issues the ticket for the writes that are held. */
  ask(held: Outgoing[], shown: WithheldFact[], withdraw: () => void): Promise<SurefootError>;
}

export interface Hooks {
  /** It comes straight after another action of the same call, so the page is as that one left it. */
  follows: boolean;
  files: FilesPort;
  /** Gets what each target meant, for a workflow. */
  meanings?: Record<string, Meaning> | undefined;
  /** Looks among the adapters that plugins add. */
  findAdapter?: AdapterFinder | undefined;
  review: Review;
  /** Gets the element, before the guardrails do. */
  point?(found: Found): void;
  /** Gets how the action's write went, if it sent one. */
  onWrite?: ((trace: WriteTrace) => void) | undefined;
  /** Gets what is about to be typed. */
  onTyping?: ((typing: Typing) => void) | undefined;
  /** The first input is about to go out. */
  journal(): Promise<void>;
}

/** One action on its way: what an action's code works with, and the gate that its input passes. */
export class Step implements Gate {
  readonly page: Page;
  readonly gate: WriteGate;
  readonly review: Review;
  readonly files: FilesPort;
  readonly findAdapter: AdapterFinder | undefined;
  readonly onWrite: Hooks['onWrite'];
  readonly onTyping: Hooks['onTyping'];
  readonly mouse: Mouse;
  readonly keyboard: Keyboard;
  readonly notes = new Set<string>();
  readonly events: Fact[] = [];
  /** What was done, in the past tense. It is set before the input, which a dialog may interrupt. */
  summary = '';
  /** Asked once the page has settled. */
  readBack: Expectation | undefined;
  /** Asked once the page has settled, for events that no snapshot shows. */
  afterwards: (() => Promise<Fact[]>) | undefined;
  /** Whether input followed the read-back, so that it proves only a part of the action. */
  wentOn = false;
  /** Whether what the read-back saw may rightly be gone by the next command. */
  readsBackOnce = false;
  openedPopup = false;
  choices: string[] = [];
  /** The message of the confirm or prompt that it accepts. */
  dialog: string | undefined;
  recording: Recording | undefined;
  sent = 0;
  ticketed = false;
  /** How long the target kept the action waiting, if that is worth saying. */
  waitedMs = 0;
  goals: Goal[];
  demands: Demands = {};
  /** The element that the action is about, how it is used, and what the guardrails were told of it. */
  found: Found | undefined;
  use: Use = 'edit';
  element: ElementFacts | undefined;
  /** What the action puts into its field. */
  entry: Entry | undefined;
  /** It goes to another page by itself. */
  leaves = false;
  /** Thrown in place of the first input, for an action that may only compare. */
  barrier: Error | undefined;
  claims: Claims;
  intent: Intent | undefined;
  passage: Passage | undefined;
  /** It lets the held write of `resumed` go. */
  releases = false;
  /** The action that raised the dialog which this one answers, or whose write was held. */
  resumed: Step | undefined;
  readonly #hooks: Hooks;
  #settled: { unfinished: Unfinished; sent: number } | undefined;

  constructor(page: Page, gate: WriteGate, goals: Goal[], hooks: Hooks) {
    this.gate = gate;
    this.review = hooks.review;
    this.page = page;
    this.goals = goals;
    this.claims = new Claims([], goals);
    this.files = hooks.files;
    this.findAdapter = hooks.findAdapter;
    this.onWrite = hooks.onWrite;
    this.onTyping = hooks.onTyping;
    this.#hooks = hooks;
    this.mouse = new Mouse(page, this);
    this.keyboard = new Keyboard(page, this);
  }

  /** Finds the element that the action is about. */
  async subject(target: Target, use: Use): Promise<Found> {
    const found = await locate(this.page, target);
    if (found.rebound) this.notes.add(`@${target.ref} had been redrawn, and was found again by its name and record`);
    return this.about(found, use);
  }

  about(found: Found, use: Use): Found {
    this.found = found;
    this.use = use;
    return found;
  }

  /** Says what the action is about to put into the field that it is about. */
  enters(kind: Entry['kind'], value: string): void {
    const { name: field = '', value: held = '', states = [] } = this.found?.line ?? {};
    const old = kind === 'toggle' ? (states.includes('checked') ? 'checked' : 'unchecked') : held;
    this.entry = { kind, field, value, old };
  }

  /** `resuming` is for the answer to a dialog. */
  async open(resuming = false): Promise<void> {
    if (this.barrier) throw this.barrier;
    if (this.sent === 0) {
      const { found, use } = this;
      if (found) this.page.tabs.fence.check(found.frame.barred.get(found.node) ?? '');
      if (found) this.#hooks.point?.(found);
      const engine = found?.frame.engine;
      const [facts, about] = await Promise.all([found && engine?.facts(found.node, use === 'enter'), engine?.about()]);
      const { url } = about ?? this.page.tab.navigation;
      this.element = facts;
      const { choices, dialog, raisedBy, demands, gate, resumed, review } = this;
      const typed = this.page.tab.network.entries.all.flatMap(({ kind, value }) => (kind === 'text' ? value : []));
      const press =
        resumed?.passage?.terms.press ?? (facts && use !== 'edit' ? await keysOfPress(url, facts, typed) : undefined);
      const history = press && !resumed ? gate.historyOf(press, demands) : {};
      const intent = { url, use, target: found?.line, facts, choices, dialog, raisedBy, dryRun: demands.dryRun };
      this.intent = (this.releases && resumed?.intent) || { ...intent, ...history };
      this.ticketed = await review.control(this.intent);
      if (this.leaves || (facts?.role === 'link' && use !== 'edit'))
        this.events.push(...(await finishAutosave(this.page)));
      await this.takeBaseline(resuming);
      const { tab, purpose } = this.recording as Recording;
      const terms = { tab, purpose, press, permits: (write: Outgoing) => review.permits(write), ...demands };
      this.passage = await gate.open(terms, this.page.deadline);
      if (found) await assertUnchanged(found);
      this.#checkTime();
      await this.#hooks.journal();
      this.passage.beforeInput();
    }
    this.#checkTime();
    this.sent++;
  }

  /** `--force`: has the engine make the input up, wherever the element is. */
  async force(input: () => Promise<void>): Promise<void> {
    this.notes.add("forced: the input was a script's, not a person's, who might not be able to do this");
    await this.open();
    await input();
  }

  takeBack(): void {
    this.sent--;
  }

  async takeBaseline(resuming = false): Promise<void> {
    const { page, found, element, resumed } = this;
    const edits = this.use !== 'enter' && this.entry !== undefined;
    const purpose = resumed?.recording?.purpose ?? (this.leaves ? 'browse' : purposeOf(found?.line, element, edits));
    const { entries } = page.tab.network;
    if (this.entry && found && purpose !== 'search')
      this.entry = entries.add(`${found.frame.world.contextId} ${found.node}`, this.entry);
    this.recording = new Recording(page.tab, purpose);
    this.recording.world = found?.frame.world;
    this.claims = new Claims(entries.all, this.goals);
    this.claims.before = resumed?.claims.before;
    if (resuming) return this.recording.resume(page, this.releases ? resumed?.recording : undefined);
    // A page that stays can be asked later what it showed. One that a form replaces cannot.
    const mayBeReplaced =
      /^(save|press)$/.test(purpose) && this.use !== 'edit' && (element?.submits || entries.all.length > 0);
    const note = async (frames: Frame[]) => {
      if (mayBeReplaced) this.claims.before = await this.claims.ask(page, { frames });
    };
    try {
      await this.recording.begin(page, this.goals, note);
    } catch (error) {
      // A page that the engine cannot read must still be possible to leave.
      if (this.found || !hasCode(error, 'failed')) throw error;
      page.tab.begin(purpose);
    }
  }

  /** Between the inputs of one action: lets the page finish what they started, for at most `patienceMs`. */
  async settle(patienceMs = 1500): Promise<void> {
    if (this.recording) await settle(this.page, this.recording, { goals: [], claims: false, patienceMs });
  }

  /** One round of settling. If it finds nothing unfinished and no input follows, the action needs no other. */
  async letDraw(): Promise<void> {
    const unfinished = await this.recording?.unfinished(this.page);
    this.#settled = unfinished && isQuiet(unfinished) ? { unfinished, sent: this.sent } : undefined;
  }

  get settled(): Unfinished | undefined {
    return this.#settled?.sent === this.sent ? this.#settled.unfinished : undefined;
  }

  /** The element that raised the dialog which this action answers, or the first of several dialogs in a row. */
  get raisedBy(): ElementFacts | undefined {
    return this.resumed?.element ?? this.resumed?.raisedBy;
  }

  /** Whether the page has asked its server for a change, after which no input is repeated. */
  get hasWritten(): boolean {
    return this.recording?.requests.some((request) => request.write) ?? false;
  }

  #checkTime(): void {
    if (this.page.deadline.passed) throw outOfTime();
  }
}

/** Scrolling to an element, or time alone, may have handed it to another record. */
async function assertUnchanged(found: Found): Promise<void> {
  const resolved = found.line.handle ? await found.frame.engine.resolve(found.line.handle) : undefined;
  if (resolved && ('stale' in resolved || resolved.node !== found.node)) {
    throw new NotYet(`${nameOf(found)} keeps changing`, { next: advise`Run ${command('snapshot')}, and try again.` });
  }
}
