// Doing a workflow for one row. Each step is an action like any other: guarded, settled and judged.
import { SurefootError } from '../contracts/errors.ts';
import { exitCodeOf, LOOK_FIRST, type Outcome, outcomeOf } from '../contracts/verdicts.ts';
import { createExpectations } from '../driver/expectations/index.ts';
import type { Step } from '../driver/step.ts';
import type { Tab } from '../driver/tab.ts';
import { challengeIn } from '../guardrails/challenge.ts';
import { prepare } from '../tools/browser/action.ts';
import type { ToolContext } from '../tools/tool.ts';
import { CHALLENGED, SIGNED_OUT, type Taken } from './attempt.ts';
import { asksToSignIn } from './sign-in.ts';
import { actionsOf, type Numbered, type Workflow } from './workflow.ts';

export interface Replaying {
  context: ToolContext;
  stepMs: number;
  /** In a batch, each row would leave one more open. */
  closesPopups: boolean;
  /** The parameters that go on from a step, for a ticket. */
  resumeAt(number: number): unknown;
}

export interface Replayed {
  taken: Taken[];
  /** Why no other row should be tried for now. */
  pause?: string | undefined;
}

/** Stops at the first step that fails, or to which `objection` objects. */
export async function replay(
  actions: Numbered[],
  replaying: Replaying,
  objection: (outcome: Outcome) => string | undefined = () => undefined,
): Promise<Replayed> {
  // A mistake in the last step must not leave the first ones done.
  const steps = actions.map((each) => ({ ...each, prepared: prepare(each.action, replaying.context.secrets) }));
  const taken: Taken[] = [];
  let pause: string | undefined;
  let own: Tab | undefined;
  for (const [at, { number, opensRow, prepared }] of steps.entries()) {
    const outcome = await take(prepared, number, replaying);
    if (replaying.closesPopups && at === 0 && outcome.action) own = (await replaying.context.session()).currentTab;
    const later = steps.slice(at + 1).map(({ action }) => action);
    taken.push({ number, outcome, isDeed: opensRow && later.every((action) => action.do === 'open') });
    const willSignIn = later.some(({ secret }) => secret !== undefined);
    pause =
      (challengeIn([...outcome.changes, ...(outcome.snapshot ?? [])]) && CHALLENGED) ||
      (!willSignIn && asksToSignIn(taken.map((each) => each.outcome)) && SIGNED_OUT) ||
      objection(outcome);
    if (pause || exitCodeOf(outcome) !== 0) break;
  }
  if (own && !pause) await closePopups(own, replaying);
  return { taken, pause };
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
  // A popup that stays takes nothing from the row's verdicts.
  await Promise.allSettled([close()]);
}

/** An error must not cost the verdicts of the steps before, nor pass for `blocked` once input has gone out. */
async function take(
  { plan, ...action }: ReturnType<typeof prepare>,
  number: number,
  { context, stepMs, resumeAt }: Replaying,
): Promise<Outcome> {
  let begun: Step | undefined;
  const perform = (step: Step) => {
    begun = step;
    return plan.perform(step);
  };
  try {
    return await context.act({ ...action, plan: { ...plan, perform }, timeoutMs: stepMs, rest: resumeAt(number) });
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
    if (begun?.sent) return outcomeOf('unknown', error.message, { action: action.name, next: LOOK_FIRST });
    return outcomeOf('blocked', error.message, { next: error.advice.next });
  }
}

export interface Finding {
  /** Missing if the lookup could not tell. */
  found?: boolean | undefined;
  evidence: string[];
  pause?: string | undefined;
}

/** The last step's expectations are read once, on the settled page: waiting for a row that is absent would take the whole deadline. */
export async function lookUp(
  { lookup }: Workflow,
  values: Record<string, string>,
  replaying: Replaying,
): Promise<Finding> {
  if (!lookup)
    throw new SurefootError('usage', 'this workflow has no lookup', {
      next: 'Save one with `surefoot workflow save NAME --lookup`.',
    });
  const actions = actionsOf(lookup.steps, values);
  const last = actions.at(-1) as Numbered;
  const expectations = createExpectations(last.action.expect);
  const unexpecting = actions.with(-1, { ...last, action: { ...last.action, expect: undefined } });
  const { taken, pause } = await replay(unexpecting, replaying, ({ effect }) =>
    effect === 'write' && !lookup.mayPost ? 'the lookup sent a write, and must only read' : undefined,
  );

  const { number, outcome } = taken.at(-1) as Taken;
  const trouble = [
    ...outcome.problems,
    ...outcome.pending.filter((work) => !/^(a timer|an animation|rendering)$/.test(work)),
  ];
  if (pause || exitCodeOf(outcome) !== 0 || trouble.length > 0 || expectations.length === 0)
    return {
      pause,
      evidence: [`the lookup could not tell: step ${number}, ${outcome.verdict}: ${outcome.summary}`, ...trouble],
    };
  const page = (await replaying.context.page()).within(replaying.stepMs);
  const evidence = [];
  let found = true;
  for (const expectation of expectations) {
    const { holds, actual } = await page.persist(() => expectation.read(page));
    evidence.push(`${expectation.expected}: ${actual}`);
    found &&= holds;
  }
  return { found, evidence };
}
