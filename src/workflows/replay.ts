// Doing a workflow for one row. Each step is an action like any other: guarded, settled and judged.
import { hasCode, SurefootError } from '../contracts/errors.ts';
import { listsOf } from '../contracts/fact-lines.ts';
import { factsOfKind, hasFact } from '../contracts/facts.ts';
import { blockedBy, exitCodeOf, LOOK_FIRST, type Outcome, outcomeOf } from '../contracts/verdicts.ts';
import { comparing } from '../driver/actions/compare.ts';
import { finishAutosave } from '../driver/proof/autosave.ts';
import type { WriteTrace } from '../driver/proof/trace.ts';
import type { Tab } from '../driver/tab/tab.ts';
import { prepare, prepareFor } from '../tools/browser/action.ts';
import type { ToolContext } from '../tools/tool.ts';
import type { Replayed, Taken } from './attempt.ts';
import { asksToSignIn } from './sign-in.ts';
import { takesValue } from './step.ts';
import type { Values } from './template.ts';
import type { Numbered } from './workflow.ts';
import { demandsOf, deviationFrom } from './yardstick.ts';

export interface Replaying {
  context: ToolContext;
  values: Values;
  stepMs: number;
  /** Closes the popups that the row opened, which would pile up over a batch. */
  closesPopups: boolean;
  isBatch: boolean;
  /** It is a lookup, which must not write. */
  onlyReads?: boolean;
  /** The parameters that go on from a step, for a ticket. */
  resumeAt(number: number): unknown;
}

type Prepared = ReturnType<typeof prepare>;

/** Stops at the first step that fails, or whose write goes otherwise than the sample's. */
export async function replay(actions: Numbered[], replaying: Replaying): Promise<Replayed> {
  const { context, values } = replaying;
  // A mistake in the last step must not leave the first ones done.
  const steps = actions.map((each) => ({ ...each, prepared: prepareFor(each.action, context) }));
  const opened = steps[0]?.prepared.plan.opens ?? (await context.session()).url ?? '';
  const replayed: Replayed = { taken: [] };
  let own: Tab | undefined;
  for (const [at, { number, opensRow, sample, compares, prepared }] of steps.entries()) {
    const demands = {
      ...prepared.demands,
      mayRepeat: replaying.isBatch,
      ...(sample && demandsOf(sample, values, opened)),
    };
    const action = { ...prepared, demands, plan: compares ? comparing(prepared.plan) : prepared.plan };
    const { outcome, write } = await (number === 1 ? start(action, replaying) : take(action, number, replaying));
    if (replaying.closesPopups && at === 0 && outcome.action) own = (await context.session()).currentTab;
    const [rest, later] = [steps.slice(at), steps.slice(at + 1)];
    replayed.taken.push({
      number,
      outcome,
      isWritingOpen: opensRow && later.every(({ action }) => action.do === 'open'),
      precedesWrite: !sample && later.some((each) => each.sample),
      onlyReadsFromHere: rest.every(({ action }) => takesValue(action)),
    });
    replayed.pause = pauseAfter(replayed.taken, later, replaying);
    if (replayed.pause || exitCodeOf(outcome) !== 0) break;
    // The steps after a write that was held back would find a page that the site never gave.
    if (outcome.dryRun && factsOfKind(outcome.facts, 'withheld').some(({ write }) => write)) break;
    if (outcome.dryRun) continue;
    // A field that holds its value already has nothing to save.
    if (sample && (write || outcome.effect !== 'field')) replayed.doubt = deviationFrom(sample, write, values);
    // After a write with no proper answer, the page is not the one that the record's values are read from.
    if (replayed.doubt || (write?.wasInDoubt && later.every(({ action }) => takesValue(action)))) break;
  }
  if (replayed.pause) return replayed;
  const effects = replayed.taken.map(({ outcome }) => outcome.effect);
  const ending = effects.lastIndexOf('field') > effects.lastIndexOf('write') ? await lastSaves(replaying) : {};
  if (own) await closePopups(own, replaying);
  return { ...replayed, ...ending, doubt: replayed.doubt ?? ending.doubt };
}

function pauseAfter(taken: Taken[], later: Numbered[], { onlyReads }: Replaying): Replayed['pause'] {
  const outcomes = taken.map(({ outcome }) => outcome);
  const { facts, effect } = outcomes.at(-1) as Outcome;
  if (hasFact(facts, 'challenge')) return 'challenged';
  if (!later.some(({ action }) => action.secret !== undefined) && asksToSignIn(outcomes)) return 'signed-out';
  return onlyReads && effect === 'write' ? 'lookup-wrote' : undefined;
}

/** An address that differs only in its hash keeps the document, and with it whatever the last row left open. */
async function start(opening: Prepared, replaying: Replaying): ReturnType<typeof take> {
  const { context } = replaying;
  const [address = '', hash] = opening.plan.opens?.split('#') ?? [];
  if (hash !== undefined && (await context.session()).url?.split('#')[0] === address) {
    const left = await take(prepare({ do: 'open', value: 'about:blank' }, context.secrets), 1, replaying);
    if (exitCodeOf(left.outcome) !== 0 || (await context.session()).currentTab?.dialog) return left;
  }
  return take(opening, 1, replaying);
}

/**
 * Turns an error into an outcome, so that the earlier steps keep their verdicts. Once input has been sent, it is
 * `unknown`.
 */
async function take(
  action: Prepared,
  number: number,
  { context, stepMs, resumeAt }: Replaying,
): Promise<{ outcome: Outcome; write?: WriteTrace | undefined }> {
  let hasSent = false;
  let write: WriteTrace | undefined;
  const onInput = () => {
    hasSent = true;
  };
  const onWrite = (trace: WriteTrace) => {
    write = trace;
  };
  try {
    const terms = { timeoutMs: stepMs, rest: resumeAt(number), onInput, onWrite };
    return { outcome: await context.act({ ...action, ...terms }), write };
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
    if (!hasSent) return { outcome: blockedBy(error) };
    return { outcome: outcomeOf('unknown', error.message, { action: action.name, next: LOOK_FIRST }) };
  }
}

/** A page may save what was typed some seconds later. That is this row's write, and the next row would cut it off. */
async function lastSaves({ context, stepMs }: Replaying): Promise<Pick<Replayed, 'doubt' | 'autosaved'>> {
  const session = await context.session();
  if (!session.currentTab || !session.connected) return {};
  try {
    const { problems, events } = listsOf(await finishAutosave((await context.page()).within(stepMs)));
    return { autosaved: events, ...(problems.length > 0 && { doubt: { evidence: problems, lost: true } }) };
  } catch (error) {
    if (!hasCode(error, 'refused', 'timeout', 'lost', 'failed')) throw error;
    return { doubt: { evidence: [error.message, ...(error.advice.details ?? [])], lost: true } };
  }
}

async function closePopups(own: Tab, { context, stepMs }: Replaying): Promise<void> {
  if ((await context.session()).currentTab === own) return;
  const close = async () => {
    const { tabs, deadline } = (await context.page()).within(stepMs);
    while (tabs.all.includes(own) && tabs.current !== own) {
      const current = (await tabs.list(deadline)).find((tab) => tab.current);
      if (!current) return;
      await tabs.close(current, deadline);
    }
  };
  // A popup that cannot be closed does not affect the row's verdicts.
  await Promise.allSettled([close()]);
}
