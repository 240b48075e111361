// The batch that runs in this panel, and the user's decisions on rows in doubt.

import { dueRows, MAX_FAILURES, type Progress, runBatch, uncheckedRows } from '../../batches/batch.ts';
import { type Decision, isDone } from '../../batches/journal.ts';
import { paceKeeper } from '../../batches/pace.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { sessionRunner } from '../../batches/runner.ts';
import { DEFAULT_TIMEOUT_MS } from '../../contracts/deadline.ts';
import { type Cause, SurefootError } from '../../contracts/errors.ts';
import { holdingBatch, readBatch, storeBatch } from '../../hosts/chrome/batches.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { readJournal } from '../../hosts/chrome/journal.ts';
import { sitesOf } from '../../workflows/workflow.ts';
import { askUser } from '../shell/ask.ts';
import { route } from '../shell/route.ts';
import { service, withBrowser } from '../shell/work.ts';
import { type BatchTerms, draft, journalUnder, placeFor, planOf } from './draft.ts';

export interface PanelProposal {
  terms: BatchTerms;
  plan: BatchPlan;
  due: number;
  answer(isApproved: boolean): void;
}

export interface RunningBatch {
  terms: BatchTerms;
  /** Its journal changes in place. */
  plan: BatchPlan;
  progress: Omit<Progress, 'row'> & { msLeft?: number };
  /** When the run began, in ISO form. */
  since: string;
  isPausing: boolean;
}

/** The batch that waits for its approval. */
export const proposal = new Cell<PanelProposal | undefined>(undefined);
export const running = new Cell<RunningBatch | undefined>(undefined);
/** Why the last run did not reach its end, unless the user paused it. */
export const halted = new Cell<{ name: string; why: string; cause: Cause | undefined } | undefined>(undefined);

const change = (part: Partial<RunningBatch>) => running.set({ ...(running.get() as RunningBatch), ...part });
const doneIn = ({ rows, journal }: BatchPlan) => rows.filter(({ id }) => isDone(journal.stateOf(id).status)).length;

/** Starts a batch, or goes on with it. The journal is read under the lock, so what is approved is what is due. */
export function startBatch(given: BatchTerms, retryFailed = false): Promise<void> {
  let terms = given;
  return withBrowser('batch', async (signal) => {
    const journal = await journalUnder(given.name);
    return holdingBatch(journal, async () => {
      const plan = await planOf(given);
      terms = { ...given, name: await placeFor(given) };
      const due = dueRows({ ...plan, retryFailed }).length;
      if (due > 0 && !(await approved({ terms, plan, due }, signal))) return;

      const { file, opened, ...choices } = terms;
      const { identity, rows } = plan;
      await storeBatch(
        { ...choices, journal, fileName: file.name, identity, rows: rows.length, at: Date.now() },
        file.bytes,
      );
      if (draft.get()?.name === given.name) draft.set(undefined);
      let cause: Cause | undefined;
      const onError = (error: unknown) => {
        cause ??= error instanceof SurefootError ? error.advice.cause : undefined;
      };
      const why = await run(terms, plan, { due, retryFailed, onError }, signal);
      halted.set(why ? { name: terms.name, why, cause } : undefined);
      await noteCount(terms.name, plan);
    });
  }).finally(() => running.get()?.terms === terms && running.set(undefined));
}

function approved(asked: Omit<PanelProposal, 'answer'>, signal: AbortSignal): Promise<boolean> {
  return askUser<boolean>((answer) => proposal.set({ ...asked, answer }), false, signal).finally(() =>
    proposal.set(undefined),
  );
}

function run(
  terms: BatchTerms,
  plan: BatchPlan,
  { due, retryFailed, onError }: { due: number; retryFailed: boolean; onError(error: unknown): void },
  signal: AbortSignal,
) {
  const { name, reconcile } = terms;
  const { workflow } = plan;
  const total = due || uncheckedRows({ ...plan, reconcile }).length;
  const progress = { phase: due > 0 ? 'sending' : 'checking', done: 0, total } as const;
  running.set({ terms, plan, progress, since: new Date().toISOString(), isPausing: false });
  signal.addEventListener('abort', () => running.get() && change({ isPausing: true }));
  if (route.get().tab === 'batches') route.set({ tab: 'batches', name });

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
export async function decideRow(name: string, seen: BatchPlan, row: string, decision: Decision): Promise<BatchPlan> {
  const journal = await journalUnder(name);
  return holdingBatch(journal, async () => {
    const plan = { ...seen, journal: await readJournal(journal) };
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
async function noteCount(name: string, plan: BatchPlan): Promise<void> {
  const note = async () => {
    const batch = await readBatch(name);
    if (batch) await storeBatch({ ...batch, at: Date.now(), done: doneIn(plan) });
  };
  await Promise.allSettled([note()]);
}
