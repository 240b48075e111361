// A batch on this machine, from its file to its report, for every door. It runs in the door's process, so that it ends
// with it. This is loaded on demand, so that nothing else loads the parsers.

import { type Batch, dueRows, MAX_FAILURES, recoverQueued, runBatch, uncheckedRows } from '../../../batches/batch.ts';
import type { KnownRow } from '../../../batches/identity.ts';
import { type BatchPlan, planBatch } from '../../../batches/plan.ts';
import { type Runner, sessionRunner, type Task } from '../../../batches/runner.ts';
import { reportOf } from '../../../batches/standing.ts';
import { DEFAULT_TIMEOUT_MS } from '../../../contracts/deadline.ts';
import type { Authority } from '../../../guardrails/authority.ts';
import { digestOf } from '../../../text/digest.ts';
import { plural } from '../../../text/text.ts';
import { sitesOf } from '../../../workflows/workflow.ts';
import { homeFolder } from '../home.ts';
import { readPolicy } from '../settings.ts';
import { workflowsIn } from '../workflows.ts';
import { type BatchCheck, checkOf, type Selection } from './check.ts';
import { JournalFile } from './journal-file.ts';
import { type BatchEnding, type BatchOutcome, outcomeOf, rowOutcomeOf } from './outcome.ts';
import { checkWritable, refuseOverwrite, saveReports } from './reports.ts';
import { type BatchRequest, type Caller, checkJournalName, checkRequest, type Door, type Proposal } from './request.ts';
import { readSource } from './source.ts';

const QUEUED_LANES = 8;

interface Opened {
  task: Task;
  sourceName: string;
  journalName: string;
  journalFile: JournalFile;
  /** It goes by the journal as that was last read. */
  plan(): Promise<BatchPlan>;
}

/** Touches no page, and writes nothing. */
export async function checkBatch(request: BatchRequest, caller: Caller): Promise<BatchCheck> {
  const opened = await open(request, caller);
  await opened.journalFile.read();
  const plan = await opened.plan();
  return checkOf(plan, select(plan, request));
}

export async function sendBatch(request: BatchRequest, door: Door): Promise<BatchOutcome> {
  const opened = await open(request, door);
  const { task, journalName, journalFile } = opened;
  await journalFile.take();
  try {
    const plan = await opened.plan();
    await checkWritable(request.report, door.files);
    // It is filled in after the runner is made, since a queue may know that a row is still due.
    const authority: Authority = { asker: door.asker };
    const runner = await runnerOf(request, opened, door, authority);
    try {
      await recoverQueued({ ...plan, runner });
      const selection = select(plan, request);
      const check = checkOf(plan, selection);
      if (selection.due.length > 0) {
        authority.human = (await door.approve(await proposalOf(task, selection, check))).human;
        authority.approvedOn = sitesOf(task.workflow);
      }
      if (selection.due.length > 0 || plan.rows.some(({ repeats }) => repeats)) journalFile.fixIdentity(plan.identity);
      door.onStart?.(check);
      const ended = await sendRows(plan, selection, request, runner, door);
      const saved = await saveReports(reportOf(plan, task.name, opened.sourceName), request.report, door.files);
      return outcomeOf(plan, { ...selection, ...ended, ...saved, journalName });
    } finally {
      await runner.close();
    }
  } finally {
    journalFile.release();
  }
}

async function open(request: BatchRequest, caller: Caller): Promise<Opened> {
  const { name, key, columns, sheet, dates, decimal, encoding, hiddenRows, stepMs = DEFAULT_TIMEOUT_MS } = request;
  const reading = { key, columns, sheet, dates, decimal, encoding, hiddenRows };
  const home = homeFolder(caller.env);
  const task = { name, workflow: await workflowsIn(home).read(name), stepMs };
  checkRequest(request, task.workflow, caller.restrictions);
  refuseOverwrite(request, caller);
  const journalName = checkJournalName(request.journal ?? name);
  const journalFile = new JournalFile(home, journalName);
  const source = await readSource(request.source, caller.files);
  const plan = () => planBatch(task, source, reading, journalFile, readPolicy(home, caller.cwd).secrets);
  return { task, sourceName: source.name, journalName, journalFile, plan };
}

function select(plan: BatchPlan, { retryFailed = false, limit, only }: BatchRequest): Selection {
  const isChosen = ({ id }: KnownRow) => only?.has(id) ?? true;
  // A row that has just failed its retry is not waiting for another.
  const all = dueRows({ ...plan, retryFailed }).filter(
    (row) => isChosen(row) || plan.journal.stateOf(row.id).status === 'pending',
  );
  const due = new Set(dueRows({ ...plan, rows: all.filter(isChosen), retryFailed, limit }));
  return { due: [...due], overLimit: all.filter((row) => !due.has(row)) };
}

async function proposalOf({ workflow }: Task, { due }: Selection, check: BatchCheck): Promise<Proposal> {
  const sites = sitesOf(workflow).join(', ') || 'the sites that its rows name';
  return {
    scope: `on ${sites} for ${plural(due.length, 'row')}`,
    workflow,
    due,
    fingerprint: await digestOf([workflow, due.map(({ values }) => values)]),
    check,
  };
}

async function runnerOf(
  { queue }: BatchRequest,
  { task, journalName }: Opened,
  door: Door,
  authority: Authority,
): Promise<Runner> {
  if (queue === undefined) return sessionRunner(task, (request) => door.call({ ...request, authority }));
  const { queueRunner } = await import('./queue/queue.ts');
  return queueRunner({
    url: queue,
    env: door.env,
    batch: journalName,
    task,
    approvedOn: () => authority.approvedOn ?? [],
    say: (note) => door.onNote?.(note),
  });
}

async function sendRows(
  plan: BatchPlan,
  { due }: Selection,
  request: BatchRequest,
  runner: Runner,
  { signal, onProgress }: Door,
): Promise<Pick<BatchEnding, 'pause' | 'stopped' | 'unreached' | 'checked' | 'unchecked'>> {
  const turnsOf = ({ id }: KnownRow) => plan.journal.stateOf(id).turns;
  const turnsBefore = new Map(due.map((row) => [row, turnsOf(row)]));
  const checked = new Set(request.checked);
  const batch: Batch = {
    ...plan,
    runner,
    signal,
    lanes: request.parallel ?? (runner.queued ? QUEUED_LANES : 1),
    maxFailures: request.maxFailures ?? MAX_FAILURES,
    retryFailed: request.retryFailed ?? false,
    skipExisting: request.skipExisting ?? false,
    reconcile: request.reconcile ?? true,
    skips: (phase, row) => (phase === 'sending' ? !turnsBefore.has(row) : checked.has(row.id)),
    onProgress({ row, ...progress }) {
      if (progress.phase === 'checking') checked.add(row.id);
      onProgress({ ...progress, row: rowOutcomeOf(plan, row) });
    },
  };
  const pause = await runBatch(batch);
  const unreached = dueRows(batch).flatMap((row) => (turnsBefore.get(row) === turnsOf(row) ? row.id : []));
  const unchecked = uncheckedRows(batch).filter(({ id }) => !checked.has(id)).length;
  return { pause, stopped: signal.aborted, unreached, checked, unchecked };
}
