import { z } from 'zod';
import { nextOf } from '../../contracts/advice.ts';
import { DEFAULT_TIMEOUT_MS } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { EXIT, exitCodeOf, LOOK_FIRST } from '../../contracts/verdicts.ts';
import { outcomeLines, withoutPage } from '../../tools/reply.ts';
import { spell } from '../../tools/spell.ts';
import { defineTool, type Result } from '../../tools/tool.ts';
import { attemptOf, PAUSES, type Replayed, type Taken } from '../attempt.ts';
import { pastDialogs } from '../dialogs.ts';
import type { WorkflowStore } from '../file.ts';
import { type LookupOutcome, lookUp } from '../lookup.ts';
import { type Replaying, replay } from '../replay.ts';
import type { Attempt, LookupResult } from '../rows.ts';
import { assertSignsInAlone } from '../sign-in.ts';
import { actionsOf, nameSchema, readValues, workflowSchema } from '../workflow.ts';
import type { WorkflowHost } from './host.ts';
import { valuesSchema, withParamFlag } from './params.ts';
import { runSuite } from './suite.ts';

export const RUN_MS = 5 * 60_000;
const MAX_WORKFLOWS = 200;
const DOUBTED = { verdict: 'unknown', ...nextOf(LOOK_FIRST) } as const;

const listed = z.strictObject({
  name: nameSchema,
  more: z.array(nameSchema).max(MAX_WORKFLOWS).optional().describe('further workflows, each run in turn'),
  lookup: z.boolean().optional().describe('only ask its lookup whether the row exists'),
  samples: z.boolean().optional().describe('for a value that is not given, make up one like its sample'),
  junit: z.string().min(1).optional().describe('write the results to this file as JUnit XML'),
});
const parameters = listed.extend({
  params: valuesSchema.optional().describe('a value for each parameter'),
  /** A batch and a ticket bring the workflow along, so that an edit in the meantime changes nothing. */
  workflow: workflowSchema.optional().meta({ unlisted: true }),
  fromStep: z.int().min(1).optional().meta({ unlisted: true }),
  stepMs: z.number().min(100).optional().meta({ unlisted: true }),
});

/** What became of signing in. */
interface SignIn {
  worked: boolean;
  evidence: string[];
}

export function workflowRun(host: WorkflowHost) {
  /** Lanes that are signed out together share one try, since a site may lock an account after a few. */
  const signingIn = new Map<string, Promise<SignIn>>();
  function signInOnce(name: string, store: WorkflowStore, replaying: Replaying): Promise<SignIn> {
    const trying = signingIn.get(name) ?? signIn(name, store, replaying).finally(() => signingIn.delete(name));
    signingIn.set(name, trying);
    return trying;
  }

  return defineTool({
    id: 'workflow_run',
    description:
      'Do a saved workflow with these values; each step gets a verdict. Not again after unknown: ask its lookup.',
    parameters,
    pack: 'workflows',
    risk: 'act',
    permissions: ['browser', 'files'],
    timeoutMs: ({ more = [] }) => RUN_MS * (1 + more.length),
    commands: [
      withParamFlag(
        spell(listed, 'workflow run NAME [MORE…]', 'Do each workflow once, and verify each step', { junit: 'PATH' }),
        "a parameter's value",
      ),
    ],

    async execute(request, context) {
      const { name, params = {}, fromStep = 1, stepMs = DEFAULT_TIMEOUT_MS } = request;
      const { store } = host(context.env);
      if (request.more?.length || request.junit || request.samples) return runSuite(request, store, context);
      const workflow = request.workflow ?? (await store.read(name));
      const values = readValues(workflow, params, { forLookup: request.lookup });
      const isBatch = request.stepMs !== undefined;
      const replaying = (): Replaying => ({
        context: isBatch && !request.fromStep ? pastDialogs(context) : context,
        values,
        stepMs,
        resumeAt: (number) => ({ ...request, workflow, fromStep: number }),
        isBatch,
        closesPopups: isBatch && !request.lookup,
      });
      const signInAfter = ({ pause }: Pick<Replayed, 'pause'>) =>
        pause === 'signed-out' && workflow.signIn ? signInOnce(workflow.signIn, store, replaying()) : undefined;

      if (request.lookup) {
        const lookupOutcome = await lookUp(workflow, replaying());
        return resultOfLookup((await signInAfter(lookupOutcome)) ? await lookUp(workflow, replaying()) : lookupOutcome);
      }
      const actions = actionsOf(workflow, values).filter(({ number }) => number >= fromStep);
      if (actions.length === 0) throw new SurefootError('usage', `${name} has no step ${fromStep}`);
      const first = await replay(actions, replaying());
      // Signing in is a write, which a dry run would hold back.
      const signedIn = first.taken[0]?.outcome.dryRun ? undefined : await signInAfter(first);
      // Signing in also fails if another lane has just done it, so the row is tried again either way.
      const isRepeated = signedIn && /^(unsent|failed)$/.test(attemptOf(first).status);
      const replayed = isRepeated ? await replay(actions, replaying()) : first;
      const attempt = attemptOf(replayed);
      if (signedIn?.worked && !isRepeated) {
        delete attempt.pause;
        delete attempt.pausedFor;
      }
      const notes = signedIn && (signedIn.worked || attempt.pause) ? signedIn.evidence : [];
      return resultOfReplay(replayed, attempt, notes, workflow.steps.length);
    },
  });
}

/** A sign-in workflow's own `signIn` is not followed. */
export async function signIn(name: string, store: WorkflowStore, replaying: Replaying): Promise<SignIn> {
  const failed = (why: string[]) => ({ worked: false, evidence: [`signing in with ${name} failed`, ...why] });
  try {
    const workflow = await store.read(name);
    assertSignsInAlone(name, workflow);
    const resumeAt = (fromStep: number) => ({ name, workflow, fromStep });
    const { status, evidence } = attemptOf(
      await replay(actionsOf(workflow, {}), { ...replaying, values: {}, resumeAt }),
    );
    if (status !== 'verified' && status !== 'unverified') return failed(evidence);
    return { worked: true, evidence: [`signed in again with ${name}`] };
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
    return failed([messageOf(error)]);
  }
}

function resultOfLookup({ found, evidence, reason, pause }: LookupOutcome): Result {
  const finding: LookupResult = { found, evidence, reason, pause: pause && PAUSES[pause], pausedFor: pause };
  const headline = found === undefined ? 'the lookup could not tell' : found ? 'found' : 'not found';
  const lines = [headline, ...(pause ? [`! ${finding.pause}`] : []), ...evidence.map((line) => `  ${line}`)];
  return { exit: found ? EXIT.ok : EXIT.failed, lines, data: { finding } };
}

/** Steps that went through show only their verdicts, since their pages are no longer current. */
function resultOfReplay({ taken, pause, doubt }: Replayed, attempt: Attempt, notes: string[], total: number): Result {
  const { number, outcome } = taken.at(-1) as Taken;
  const wentThrough = exitCodeOf(outcome) === 0;
  const problems = [...(doubt?.evidence ?? []), ...outcome.problems];
  const last = doubt ? { ...outcome, problems, ...(wentThrough && DOUBTED) } : outcome;
  const preceding = taken.slice(0, -1).map(({ outcome }) => withoutPage(outcome));
  const exit = exitCodeOf(last) || (pause ? EXIT.failed : EXIT.ok);
  const [verdict = '', ...rest] = outcomeLines(last);
  const said = [
    ...(exit !== 0 ? [`! stopped at step ${number} of ${total}${pause ? `: ${PAUSES[pause]}` : ''}`] : []),
    ...(exit === 0 && attempt.status === 'unverified' ? ['  no expectation proves that it worked'] : []),
    ...notes.map((note) => `  ${note}`),
  ];
  return {
    exit,
    lines: [...preceding.flatMap(outcomeLines), verdict, ...said, ...rest],
    data: {
      ...last,
      preceding,
      step: number,
      read: attempt.read,
      attempt: { ...attempt, evidence: [...attempt.evidence, ...notes] },
    },
  };
}
