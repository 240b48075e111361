// The batch that runs in this panel, and the user's decisions on rows in doubt.

import { dueRows, MAX_FAILURES, type Pause, type Progress, runBatch, uncheckedRows } from '../../batches/batch.ts';
import { type Decision, isDone } from '../../batches/journal.ts';
import { paceKeeper } from '../../batches/pace.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { sessionRunner } from '../../batches/runner.ts';
import { DEFAULT_TIMEOUT_MS } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { tabsForBatch } from '../../hosts/chrome/batch-tabs.ts';
import { holdingBatch, readBatch, storeBatch } from '../../hosts/chrome/batches.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { readJournal } from '../../hosts/chrome/journal.ts';
import { config } from '../../hosts/chrome/settings.ts';
import { sitesOf } from '../../workflows/workflow.ts';
import { askUser } from '../shell/ask.ts';
import { route } from '../shell/route.ts';
import { service, withBrowser, working } from '../shell/work.ts';
import { type BatchTerms, draft, journalUnder, placeFor, planOf } from './draft.ts';
import { isBarred } from './read-only.ts';

export interface RunChoices {
  retryFailed?: boolean;
  /** A trial sends only so many rows. */
  limit?: number | undefined;
}

export interface RunEnding {
  /** Why it did not reach its end, unless the user paused it. */
  pause: Pause | undefined;
  /** For how many rows the lookup could not tell. */
  unanswered: number;
  wasTrial: boolean;
}

export interface PanelProposal {
  terms: BatchTerms;
  plan: BatchPlan;
  due: number;
  isTrial: boolean;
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
/** The last run, with the name of its batch. */
export const ended = new Cell<(RunEnding & { name: string }) | undefined>(undefined);

const change = (part: Partial<RunningBatch>) => running.set({ ...(running.get() as RunningBatch), ...part });
const doneIn = ({ rows, journal }: BatchPlan) => rows.filter(({ id }) => isDone(journal.stateOf(id).status)).length;

/** Starts a batch, or goes on with it. The journal is read under the lock, so what is approved is what is due. */
export function startBatch(given: BatchTerms, { retryFailed = false, limit }: RunChoices): Promise<void> {
  let terms = given;
  return withBrowser('batch', async (signal) => {
    const journal = await journalUnder(given.name);
    return holdingBatch(journal, async () => {
      const plan = await planOf(given);
      terms = { ...given, name: await placeFor(given) };
      const due = dueRows({ ...plan, retryFailed, limit }).length;
      if (due > 0 && !(await approved({ terms, plan, due, isTrial: limit !== undefined }, signal))) return;
      // The screens say so, and disable their buttons. It may have been turned on while the user was being asked.
      if (due > 0 && isBarred(plan.workflow)) return;

      const { file, opened, ...choices } = terms;
      const { identity, rows } = plan;
      await storeBatch(
        { ...choices, journal, fileName: file.name, identity, rows: rows.length, at: Date.now() },
        file.bytes,
      );
      if (draft.get()?.name === given.name) draft.set(undefined);
      ended.set({ name: terms.name, ...(await run(terms, plan, { due, retryFailed, limit }, signal)) });
      await noteCount(terms.name, plan);
    });
  }).finally(() => running.get()?.terms === terms && running.set(undefined));
}

function approved(asked: Omit<PanelProposal, 'answer'>, signal: AbortSignal): Promise<boolean> {
  return askUser<boolean>((answer) => proposal.set({ ...asked, answer }), false, signal).finally(() =>
    proposal.set(undefined),
  );
}

async function run(
  terms: BatchTerms,
  plan: BatchPlan,
  { due, retryFailed = false, limit }: RunChoices & { due: number },
  signal: AbortSignal,
): Promise<RunEnding> {
  const { name, reconcile } = terms;
  const { workflow, journal } = plan;
  const unchecked = () => uncheckedRows({ ...plan, reconcile });
  const progress = { phase: due > 0 ? 'sending' : 'checking', done: 0, total: due || unchecked().length } as const;
  running.set({ terms, plan, progress, since: new Date().toISOString(), isPausing: signal.aborted });
  signal.addEventListener('abort', () => running.get() && change({ isPausing: true }));
  if (route.get().tab === 'batches') route.set({ tab: 'batches', name });

  const tabs = await tabsForBatch(() => service.session(), sitesOf(workflow));
  const approval = due > 0 && { human: true, approvedOn: sitesOf(workflow) };
  // A row gets no signal: one that is on its way is finished, so that a pause leaves none in doubt.
  const runner = sessionRunner({ name: terms.workflow, workflow, stepMs: DEFAULT_TIMEOUT_MS }, (request) =>
    service.call({ ...request, lane: tabs.lane, authority: { asker: 'user', ...approval } }),
  );
  const unsubscribe = config.subscribe(() => due > 0 && isBarred(workflow) && working.get()?.stop());
  const msLeftAt = paceKeeper();
  let pause: Pause | undefined;
  try {
    await runBatch({
      ...plan,
      runner,
      signal,
      retryFailed,
      limit,
      reconcile,
      skipExisting: terms.skipExisting,
      lanes: 1,
      maxFailures: MAX_FAILURES,
      onPause: (why) => {
        pause = why;
      },
      onProgress: (progress) => change({ progress: { ...progress, msLeft: msLeftAt(progress) } }),
    });
  } finally {
    unsubscribe();
    await tabs.close({ handsOver: pause?.kind === 'signed-out' || pause?.kind === 'challenged' });
  }
  const wereAsked = workflow.lookup && !signal.aborted;
  const unanswered = wereAsked ? unchecked().filter(({ id }) => journal.stateOf(id).onSite === undefined).length : 0;
  return { pause, unanswered, wasTrial: limit !== undefined && !signal.aborted };
}

/** Returns the plan with its journal as it is afterwards. */
export async function decideRow(name: string, seen: BatchPlan, row: string, decision: Decision): Promise<BatchPlan> {
  const journal = await journalUnder(name);
  return holdingBatch(journal, async () => {
    const plan = { ...seen, journal: await readJournal(journal) };
    const { status, time } = plan.journal.stateOf(row);
    if (status !== 'in-doubt' || time !== seen.journal.stateOf(row).time)
      throw new SurefootError('refused', 'this row has changed in another window; nothing was decided', {
        cause: 'row-changed-elsewhere',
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
