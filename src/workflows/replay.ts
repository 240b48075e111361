// Doing a workflow for one row. Each step is an action like any other: guarded, settled and judged.
import { SurefootError } from '../contracts/errors.ts';
import { exitCodeOf, type Outcome, outcomeOf } from '../contracts/verdicts.ts';
import { createExpectations } from '../driver/expectations/index.ts';
import { challengeIn } from '../guardrails/challenge.ts';
import { type GivenAction, prepare } from '../tools/browser/action.ts';
import type { ToolContext } from '../tools/tool.ts';
import { asksToSignIn, CHALLENGED, SIGNED_OUT, type Taken } from './attempt.ts';
import { actionsOf, type Workflow } from './workflow.ts';

type Numbered = { number: number; action: GivenAction };

export interface Replaying {
  context: ToolContext;
  stepMs: number;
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
  { context, stepMs, resumeAt }: Replaying,
  objection: (outcome: Outcome) => string | undefined = () => undefined,
): Promise<Replayed> {
  // A mistake in the last step must not leave the first ones done.
  const steps = actions.map(({ number, action }) => ({ number, action, ...prepare(action, context.secrets) }));
  const signsIn = actions.some(({ action }) => action.secret !== undefined);
  const taken: Taken[] = [];
  for (const { number, action, ...step } of steps) {
    const outcome = await context.act({ ...step, timeoutMs: stepMs, rest: resumeAt(number) }).catch((error) => {
      if (!(error instanceof SurefootError)) throw error;
      return outcomeOf('blocked', error.message, { next: error.advice.next });
    });
    taken.push({ number, outcome });
    const hasFailed = exitCodeOf(outcome) !== 0;
    const isOpen = action.do === 'open';
    const pause =
      (challengeIn([...outcome.changes, ...(outcome.snapshot ?? [])]) && CHALLENGED) ||
      (!signsIn && (hasFailed || isOpen) && asksToSignIn(outcome, isOpen) && SIGNED_OUT) ||
      objection(outcome);
    if (pause || hasFailed) return { taken, pause };
  }
  return { taken };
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
