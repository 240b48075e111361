// Every input passes this gate. Before the first one it has the action reviewed, takes the baseline and writes the
// journal, so the code of an action cannot skip them.
import { advise, command } from '../../contracts/advice.ts';
import { outOfTime } from '../../contracts/deadline.ts';
import type { SurefootError } from '../../contracts/errors.ts';
import type { Fact } from '../../contracts/facts.ts';
import type { WriteGate } from '../gate/gate.ts';
import type { Outgoing } from '../gate/outgoing.ts';
import type { Passage } from '../gate/passage.ts';
import { keysOfPress, type PressKeys } from '../gate/repeats.ts';
import type { Gate } from '../input/gate.ts';
import type { Highlight } from '../locator/highlight.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import { finishAutosave } from '../proof/autosave.ts';
import type { Recording } from '../settle/recording.ts';
import { NotYet } from '../tab/page.ts';
import { Baseline } from './baseline.ts';
import type { ActionOrder, Intent } from './order.ts';
import type { ActionResult, ResolvedAction } from './plan.ts';

/** What the gate knows of an action once it has reviewed it. */
interface Admission {
  intent: Intent;
  press: PressKeys | undefined;
  baseline: Baseline;
}

/** An action that has got past its input. */
export interface SentAction extends Admission {
  order: ActionOrder;
  action: ResolvedAction;
  result: ActionResult;
  /** The error that cut its input short, after which the page cannot be observed. */
  interruption?: SurefootError | undefined;
}

export interface GateParts {
  writeGate: WriteGate;
  highlight: Highlight | undefined;
}

export class InputGate implements Gate {
  sent = 0;
  ticketed = false;
  /** Facts about the autosaves that the action waited for before it left the page. */
  readonly autosaves: Fact[] = [];
  readonly #order: ActionOrder;
  readonly #parts: GateParts;
  readonly #resumed: Admission | undefined;
  #action: ResolvedAction | undefined;
  #admission: Admission | undefined;
  #passage: Passage | undefined;

  /** `resumed` is the earlier action whose dialog this one accepts, or whose held write it releases. */
  constructor(order: ActionOrder, parts: GateParts, resumed: Admission | undefined) {
    this.#order = order;
    this.#parts = parts;
    this.#resumed = resumed;
  }

  get recording(): Recording | undefined {
    return this.#admission?.baseline.recording;
  }

  /** The terms on which the action's writes pass. An action that sent no input has none. */
  get passage(): Passage | undefined {
    return this.#passage;
  }

  /** Sets the action that will be reviewed at the first input. */
  setAction(action: ResolvedAction): void {
    this.#action = action;
  }

  async open(): Promise<void> {
    if (this.sent === 0) await this.#admit(this.#action as ResolvedAction);
    this.#checkTime();
    this.sent++;
  }

  takeBack(): void {
    this.sent--;
  }

  /** An action that found nothing to do has had no review, and is judged against the page as it is now. */
  async admission(action: ResolvedAction): Promise<Admission> {
    if (this.#admission) return this.#admission;
    const intent: Intent = { url: this.#order.page.tab.navigation.url, use: 'edit', choices: [] };
    this.#admission = { intent, press: undefined, baseline: new Baseline(this.#order, action) };
    await this.#admission.baseline.take();
    return this.#admission;
  }

  async #admit(action: ResolvedAction): Promise<void> {
    const { page, plan, demands, hooks } = this.#order;
    const { found } = action;
    if (found) page.tabs.fence.check(found.frame.barred.get(found.node) ?? '');
    if (found) this.#parts.highlight?.show(found);
    await hooks.beforeInput?.(found ? nameOf(found) : '');

    const { intent, press } = action.clears === 'hold' && this.#resumed ? this.#resumed : await this.#describe(action);
    this.ticketed = await hooks.review.checkControl(intent);
    const followsLink = found && intent.facts?.role === 'link' && intent.use !== 'edit';
    if (plan.navigates || followsLink) this.autosaves.push(...(await finishAutosave(page)));

    const baseline = new Baseline(this.#order, action, intent.facts, this.#resumed?.baseline);
    this.#admission = { intent, press, baseline };
    await baseline.take();
    const { tab, purpose } = baseline.recording;
    const permits = (write: Outgoing) => hooks.review.permits(write);
    this.#passage = await this.#parts.writeGate.open({ ...demands, tab, purpose, press, permits }, page.deadline);

    if (found) await assertUnchanged(found);
    this.#checkTime();
    await hooks.journal();
    this.#passage.beforeInput();
  }

  async #describe({
    found,
    tool,
    use = 'edit',
    choices = [],
    dialog,
    times,
  }: ResolvedAction): Promise<Omit<Admission, 'baseline'>> {
    const { page, demands } = this.#order;
    const engine = found?.frame.engine;
    const [own, about] = await Promise.all([found && engine?.facts(found.node, use === 'enter'), engine?.about()]);
    const facts = tool?.facts ?? own;
    const { url } = tool ?? about ?? page.tab.navigation;
    const { dryRun } = demands;
    const intent: Intent = { url, use, target: found?.line, facts, tool, choices, dialog, times, dryRun };
    const resumed = this.#resumed;
    if (resumed) return { intent: { ...intent, raisedBy: resumed.baseline.element }, press: resumed.press };
    if (!facts || use === 'edit') return { intent, press: undefined };
    const press = await keysOfPress(url, facts, page.tab.network.entries.all);
    return { intent: { ...intent, ...this.#parts.writeGate.historyOf(press, demands) }, press };
  }

  #checkTime(): void {
    if (this.#order.page.deadline.passed) throw outOfTime();
  }
}

/** A list may have reused the element for another record since it was found, for example on scrolling. */
async function assertUnchanged(found: Found): Promise<void> {
  const resolved = found.line.handle ? await found.frame.engine.resolve(found.line.handle) : undefined;
  if (resolved && ('stale' in resolved || resolved.node !== found.node)) {
    throw new NotYet(`${nameOf(found)} keeps changing`, { next: advise`Run ${command('snapshot')}, and try again.` });
  }
}
