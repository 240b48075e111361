// A session's actions, one after another. An action may go on where another stopped: at a dialog, or at a held write.
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Outcome } from '../../contracts/verdicts.ts';
import type { Expectation } from '../expectations/kind.ts';
import type { Prover } from '../proof/prover.ts';
import type { Demands } from '../proof/write-case.ts';
import { Goal } from '../settle/goal.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import type { World } from '../tab/world.ts';
import type { Rechecks } from '../verdict/rechecks.ts';
import { releasing } from './held.ts';
import type { GateParts, SentAction } from './input-gate.ts';
import type { ActionOrder, Hooks } from './order.ts';
import type { Plan } from './plan.ts';
import { runAction } from './run.ts';

/** What the caller wants of an action. */
export interface ActionDemands {
  expectations: Expectation[];
  demands: Demands;
}

type Parts = GateParts & { prover: Prover; rechecks: Rechecks };

/** In the user's own browser, a popup that comes later than this after an action is the user's. */
const POPUP_MS = 3000;
const WITHDRAW_MS = 500;

export class Pipeline {
  readonly #parts: Parts;
  /** By tab, the action that raised its open dialog, and the one whose write is held. */
  readonly #atDialog = new WeakMap<Tab, SentAction | undefined>();
  readonly #atHold = new WeakMap<Tab, { sent: SentAction; ticket: string }>();
  /** The documents in which the last action took its evidence. */
  #justRead: World[] = [];
  #hasTyped = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async run(page: Page, plan: Plan, wanted: ActionDemands, hooks: Hooks): Promise<Outcome> {
    const { writeGate, highlight } = this.#parts;
    const { tabs, tab, deadline } = page;
    const approved = this.#approvedHold(tab, hooks);
    if (approved) Object.assign(hooks.meanings ?? {}, approved.order.page.meanings);
    else await this.withdrawHolds(tab, deadline);

    const dialogOpener = tab.dialog && this.#atDialog.get(tab);
    const resumed = approved ?? (plan.resumes ? dialogOpener : undefined);
    const dryRun = writeGate.isDryRun || wanted.demands.dryRun || dialogOpener?.order.demands.dryRun;
    const demands = demandsOf({ ...wanted.demands, dryRun }, resumed?.order.demands);
    const expectations = approved || dryRun ? [] : wanted.expectations;
    const goals =
      expectations.length === 0 && resumed ? resumed.order.goals : expectations.map((each) => new Goal(each));
    const order: ActionOrder = { page, plan: approved ? releasing(approved, writeGate) : plan, goals, demands, hooks };

    await deadline.race(tabs.unfollowed.seal(dryRun || writeGate.isReadOnly), outOfTime);
    if (hooks.follows) page.justRead = this.#justRead;
    tabs.followPopupsFor(deadline.left);
    const { outcome, sent } = await runAction(order, this.#parts, resumed);
    tabs.followPopupsFor(POPUP_MS);

    // The highlight stays while approval is pending, to show which element it is for.
    if (highlight && !outcome.ticket) unawaited(highlight.hide());
    this.#justRead = sent?.baseline.recording.followed ?? [];
    if (sent && !tabs.isEmpty) this.#followUp(sent, outcome);
    return outcome;
  }

  /** Fails the held writes. Their ticket stays valid: confirming it then runs the action again. */
  async withdrawHolds(tab: Tab | undefined, deadline: Deadline): Promise<void> {
    const { writeGate } = this.#parts;
    const wasNavigating = writeGate.holdsNavigation;
    await deadline.race(writeGate.withdraw(), outOfTime);
    if (wasNavigating) await deadline.within(WITHDRAW_MS).poll(async () => !tab?.navigation.destination, 5);
  }

  #approvedHold(tab: Tab, { review }: Hooks): SentAction | undefined {
    const waiting = this.#atHold.get(tab);
    this.#atHold.delete(tab);
    const isApproved = waiting?.ticket === review.ticket && this.#parts.writeGate.holds.length > 0;
    return isApproved ? waiting?.sent : undefined;
  }

  #followUp(sent: SentAction, { verdict, ticket }: Outcome): void {
    const { order, action, result } = sent;
    const { tab, tabs } = order.page;
    if (ticket) this.#atHold.set(tab, { sent, ticket });
    this.#atDialog.set(tab, tab.dialog && sent);
    // An `open` that timed out must not finish later, during another command.
    if (verdict === 'unknown' && order.plan.navigates) tab.stopLoading();
    // Closing idle connections takes long the first time, and a write is likely to follow what is typed.
    if (action.entry && !this.#hasTyped) unawaited(Promise.resolve(tabs.browser.closeIdleConnections?.()));
    this.#hasTyped ||= action.entry !== undefined;

    const lasting = order.goals.filter((goal) => goal.lasting).map((goal) => goal.recheckable);
    if (result.readBack && !result.wentOn && !result.readsBackOnce) lasting.push(result.readBack);
    this.#parts.rechecks.set(order.page, verdict === 'verified' ? lasting : undefined);
  }
}

function demandsOf(own: Demands, resumed: Demands = {}): Demands {
  return {
    ...own,
    stored: own.dryRun ? undefined : (own.stored ?? resumed.stored),
    lookAt: own.lookAt ?? resumed.lookAt,
  };
}
