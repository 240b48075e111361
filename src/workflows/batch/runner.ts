// Where a batch's rows are done: in a session of this machine, or by workers behind a queue.

import type { Outcome } from '../../contracts/verdicts.ts';
import { WENT_ON } from '../../driver/session.ts';
import { ANSWER_DIALOG } from '../../driver/tab.ts';
import { errorIn, newsIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import type { Finding } from '../replay.ts';
import type { Attempt } from '../rows.ts';
import type { Workflow } from '../workflow.ts';

export interface Job {
  /** The row's id, and which of its attempts this is, from 1. */
  row: string;
  attempt: number;
  values: Record<string, string>;
}

/** What has come to light about the row before, in the same lane. */
type Late = { undoing?: string[] };

/** Lanes count from 0, and each has one call at a time. No method throws: what is not known is in doubt. */
export interface Runner {
  /** Whether rows pass through a queue, which may know more about one that was cut off. */
  readonly queued: boolean;
  send(job: Job, lane: number): Promise<Attempt & Late>;
  lookUp(values: Record<string, string>, lane: number): Promise<Finding & Late>;
  /** What became of a queued job of an earlier run. `unsent` only if it never was, and now never will be. */
  recover?(job: Job): Promise<Attempt | undefined>;
  /** Takes back the jobs that no worker has started. */
  callOff?(): void;
  /** What workers have seen undone of this run's rows. Their lanes are not ours, so it cannot come as `undoing`. */
  undone?(): Promise<{ row: string; undoing: string[] }[]>;
  close(): Promise<void>;
}

export interface Task {
  name: string;
  workflow: Workflow;
  stepMs: number;
}

/** Beyond its steps, a row may have to wait for a browser, or for another's command. */
export const rowTimeOf = ({ workflow, stepMs }: Omit<Task, 'name'>) =>
  stepMs * (Math.max(workflow.steps.length, workflow.lookup?.steps.length ?? 0) + 1) + 30_000;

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
  const lateIn = (result: Result) => ({ undoing: newsIn(result)?.undoing.filter((line) => !line.startsWith(WENT_ON)) });
  return {
    queued: false,
    async send({ values }, lane) {
      const result = await run(values, lane, false);
      return { ...attemptIn(result), ...lateIn(result) };
    },
    async lookUp(values, lane) {
      const result = await run(values, lane, true);
      return {
        ...((result.data.finding as Finding | undefined) ?? { evidence: result.lines.slice(0, 1) }),
        ...lateIn(result),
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
  const { attempt, next, events = [] } = result.data as Partial<Outcome> & { attempt?: Attempt };
  if (!attempt) return attemptOfSilence(result);
  if (result.exit !== 0 || next !== ANSWER_DIALOG) return attempt;
  return { status: 'in-doubt', evidence: ['it ended at a dialog that no step answers', ...events] };
}

/** The tool gave no account of the row. Only a refusal before its first step is sure to have sent nothing. */
function attemptOfSilence(result: Result): Attempt {
  const error = errorIn(result);
  const evidence = [error?.message ?? String(result.data.summary)];
  const isUnsent = error?.code === 'usage' || error?.message.endsWith('nothing was sent');
  return isUnsent ? { status: 'unsent', evidence } : { status: 'in-doubt', evidence, lost: true };
}
