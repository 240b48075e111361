// The batch that runs in this panel, and the user's decisions on rows in doubt.
import { DEFAULT_TIMEOUT_MS } from '../../contracts/deadline.ts';
import { type Cause, SurefootError } from '../../contracts/errors.ts';
import { holdingBatch, readBatch, storeBatch } from '../../hosts/chrome/batches.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { readJournal } from '../../hosts/chrome/journal.ts';
import { dueRows, MAX_FAILURES, type Progress, runBatch, uncheckedRows } from '../../workflows/batch/batch.ts';
import { type Decision, isDone } from '../../workflows/batch/journal.ts';
import { paceKeeper } from '../../workflows/batch/pace.ts';
import type { Plan } from '../../workflows/batch/plan.ts';
import { sessionRunner } from '../../workflows/batch/runner.ts';
import { sitesOf } from '../../workflows/workflow.ts';
import { askUser } from '../shell/ask.ts';
import { place } from '../shell/place.ts';
import { service, withBrowser } from '../shell/work.ts';
import { draft, planOf, type Terms } from './draft.ts';

export interface Proposal {
  terms: Terms;
  plan: Plan;
  due: number;
  answer(isApproved: boolean): void;
}

export interface Running {
  terms: Terms;
  /** Its journal changes in place. */
  plan: Plan;
  progress: Omit<Progress, 'row'> & { msLeft?: number };
  /** When the run began, in ISO form. */
  since: string;
  isPausing: boolean;
}

/** The batch that waits for its approval. */
export const proposal = new Cell<Proposal | undefined>(undefined);
export const running = new Cell<Running | undefined>(undefined);
/** Why the last run did not reach its end, unless the user paused it. */
export const halted = new Cell<{ name: string; why: string; cause: Cause | undefined } | undefined>(undefined);

const change = (part: Partial<Running>) => running.set({ ...(running.get() as Running), ...part });
const doneIn = ({ rows, journal }: Plan) => rows.filter(({ id }) => isDone(journal.stateOf(id).status)).length;

/** Starts a batch, or goes on with it. The journal is read under the lock, so what is approved is what is due. */
export function startBatch(terms: Terms, retryFailed = false): Promise<void> {
  return withBrowser('batch', (signal) =>
    holdingBatch(terms.name, async () => {
      const plan = await planOf(terms);
      const due = dueRows({ ...plan, retryFailed }).length;
      if (due > 0 && !(await approved({ terms, plan, due }, signal))) return;

      const { file, ...choices } = terms;
      const { identity, rows } = plan;
      await storeBatch({ ...choices, fileName: file.name, identity, rows: rows.length, at: Date.now() }, file.bytes);
      let cause: Cause | undefined;
      const onError = (error: unknown) => {
        cause ??= error instanceof SurefootError ? error.advice.cause : undefined;
      };
      const why = await run(terms, plan, { due, retryFailed, onError }, signal);
      halted.set(why ? { name: terms.name, why, cause } : undefined);
      await noteCount(terms.name, plan);
    }),
  ).finally(() => running.get()?.terms === terms && running.set(undefined));
}

function approved(asked: Omit<Proposal, 'answer'>, signal: AbortSignal): Promise<boolean> {
  return askUser<boolean>((answer) => proposal.set({ ...asked, answer }), false, signal).finally(() =>
    proposal.set(undefined),
  );
}

function run(
  terms: Terms,
  plan: Plan,
  { due, retryFailed, onError }: { due: number; retryFailed: boolean; onError(error: unknown): void },
  signal: AbortSignal,
) {
  const { name, reconcile } = terms;
  const { workflow } = plan;
  const total = due || uncheckedRows({ ...plan, reconcile }).length;
  const progress = { phase: due > 0 ? 'sending' : 'checking', done: 0, total } as const;
  running.set({ terms, plan, progress, since: new Date().toISOString(), isPausing: false });
  signal.addEventListener('abort', () => running.get() && change({ isPausing: true }));
  if (draft.get()?.name === name) draft.set(undefined);
  if (place.get().tab === 'batches') place.set({ tab: 'batches', name });

  const approval = due > 0 && { human: true, approvedOn: sitesOf(workflow) };
  // A row gets no signal: one that is on its way is finished, so that a pause leaves none in doubt.
  const runner = sessionRunner({ name: terms.workflow, workflow, stepMs: DEFAULT_TIMEOUT_MS }, (request) =>
    service.call({ ...request, authority: { asker: 'user', ...approval } }),
  );
  const msLeftAt = paceKeeper();
  return runBatch({
    ...plan,
    runner,
    signal,
    retryFailed,
    reconcile,
    skipExisting: terms.skipExisting,
    lanes: 1,
    maxFailures: MAX_FAILURES,
    onError,
    onProgress: (progress) => change({ progress: { ...progress, msLeft: msLeftAt(progress) } }),
  }).finally(() => runner.close());
}

/** Returns the plan with its journal as it is afterwards. */
export function decideRow(name: string, seen: Plan, row: string, decision: Decision): Promise<Plan> {
  return holdingBatch(name, async () => {
    const plan = { ...seen, journal: await readJournal(name) };
    const { status, time } = plan.journal.stateOf(row);
    if (status !== 'in-doubt' || time !== seen.journal.stateOf(row).time)
      throw new SurefootError('refused', 'this row has changed in another window; nothing was decided', {
        next: 'Open the batch again.',
      });
    await plan.journal.record({ type: 'decision', row, decision });
    await noteCount(name, plan);
    return plan;
  });
}

/** Only the list of batches goes by it, so a failure to store it is none of the batch's. */
async function noteCount(name: string, plan: Plan): Promise<void> {
  const note = async () => {
    const batch = await readBatch(name);
    if (batch) await storeBatch({ ...batch, at: Date.now(), done: doneIn(plan) });
  };
  await Promise.allSettled([note()]);
}
