// Where a batch's rows are done: in a session of this machine, or by workers behind a queue.

import { listsOf } from '../contracts/fact-lines.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { errorIn, newsIn, undoingIn } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';
import type { Reason } from '../workflows/reason.ts';
import type { Attempt, LookupResult } from '../workflows/rows.ts';
import type { Workflow } from '../workflows/workflow.ts';

export interface Job {
  /** The row's id, and which of its attempts this is, from 1. */
  row: string;
  attempt: number;
  values: Record<string, string>;
}

/** Evidence that the previous row in the same lane was rolled back. */
type LateRollback = { undoing?: string[] };

/** Lanes count from 0, and each has one call at a time. No method throws: what is not known is in doubt. */
export interface Runner {
  /** Whether rows pass through a queue, which may know more about one that was cut off. */
  readonly queued: boolean;
  send(job: Job, lane: number): Promise<Attempt & LateRollback>;
  lookUp(values: Record<string, string>, lane: number): Promise<LookupResult & LateRollback>;
  /**
   * The outcome of a job that an earlier run queued. It is `unsent` only if the job was not sent and no longer can be.
   */
  recover?(job: Job): Promise<Attempt | undefined>;
  /** Takes back the jobs that no worker has started. */
  callOff?(): void;
  /**
   * The rollbacks of this run's rows that workers have seen. A worker's lanes serve many runs, so `undoing` cannot
   * carry them.
   */
  undone?(): Promise<{ row: string; undoing: string[] }[]>;
  close(): Promise<void>;
}

export interface Task {
  name: string;
  workflow: Workflow;
  stepMs: number;
}

const SIGN_IN_STEPS = 10;

/** Beyond its steps, a row may have to wait for a browser, for another's command, or to sign in and start again. */
export function rowTimeOf({ workflow: { steps, lookup, signIn }, stepMs }: Omit<Task, 'name'>): number {
  const count = Math.max(steps.length, lookup?.steps.length ?? 0) + 1;
  return stepMs * (signIn ? 2 * count + SIGN_IN_STEPS : count) + 30_000;
}

/** `call` reaches the registry, in the lane's own tab, with the batch's approval. */
export function sessionRunner(
  { name, workflow, stepMs }: Task,
  call: (request: { tool: string; input: unknown; lane: number; timeoutMs: number }) => Promise<Result>,
): Runner {
  const lanes = new Set<number>();
  const timeoutMs = rowTimeOf({ workflow, stepMs });
  const run = (params: Record<string, string>, lane: number, lookup: boolean) => {
    lanes.add(lane);
    return call({ tool: 'workflow_run', input: { name, workflow, params, stepMs, lookup }, lane, timeoutMs });
  };
  const rollbackIn = (result: Result) => ({ undoing: listsOf(undoingIn(newsIn(result)?.facts)).problems });
  return {
    queued: false,
    async send({ values }, lane) {
      const result = await run(values, lane, false);
      return { ...attemptIn(result), ...rollbackIn(result) };
    },
    async lookUp(values, lane) {
      const result = await run(values, lane, true);
      return {
        ...((result.data.finding as LookupResult | undefined) ?? {
          evidence: result.lines.slice(0, 1),
          reason: obstacleIn(result),
        }),
        ...rollbackIn(result),
      };
    },
    async close() {
      const extra = [...lanes].filter((lane) => lane > 0);
      await Promise.all(
        extra.map((lane) => call({ tool: 'browser_tabs', input: { do: 'close' }, lane, timeoutMs: stepMs })),
      );
    },
  };
}

/** A step that raises a dialog has not failed, but a row that ends at one has not gone through. */
function attemptIn(result: Result): Attempt {
  const { attempt, facts = [], events = [] } = result.data as Partial<Outcome> & { attempt?: Attempt };
  if (!attempt) return attemptOfSilence(result);
  if (result.exit !== 0 || !facts.some((fact) => fact.kind === 'dialog' && fact.open)) return attempt;
  return {
    status: 'in-doubt',
    evidence: ['it ended at a dialog that no step answers', ...events],
    reason: { kind: 'dialog' },
  };
}

/** The tool gave no account of the row. Only a refusal before its first step is sure to have sent nothing. */
function attemptOfSilence(result: Result): Attempt {
  const error = errorIn(result);
  const evidence = [error?.message ?? String(result.data.summary)];
  const isUnsent = error?.code === 'usage' || error?.advice.cause === 'unsent';
  const reason = obstacleIn(result);
  return isUnsent ? { status: 'unsent', evidence, reason } : { status: 'in-doubt', evidence, reason, lost: true };
}

function obstacleIn(result: Result): Reason | undefined {
  const error = errorIn(result);
  return error && { kind: 'obstacle', code: error.code, cause: error.advice.cause, about: error.advice.about };
}
