// Batches for a program: its options checked, and the outcome as a reply.
import { z } from 'zod';
import { DATE_ORDERS, DECIMAL_MARKS } from '../batches/table/wanted.ts';
import { inShell } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { EXIT, EXIT_STOPPED } from '../contracts/verdicts.ts';
import type { BatchOutcome } from '../hosts/node/batches/outcome.ts';
import { type BatchRequest, type Caller, type Door, MAX_QUEUED, MAX_TABS } from '../hosts/node/batches/request.ts';
import { describeOutcome, describePlan, resultOfCheck } from '../hosts/node/batches/wording.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { readPolicy } from '../hosts/node/settings.ts';
import { complaintAbout, explain } from '../tools/parameters.ts';
import { errorIn, resultOfError } from '../tools/reply.ts';
import type { BatchCheckReply, BatchOptions, BatchReply, BatchSource } from './batch-types.ts';

const MAX_LISTED = 5;

const count = z.int().min(1);
const choices = z
  .strictObject({
    key: z.string(),
    limit: count,
    parallel: count.max(MAX_QUEUED),
    retryFailed: z.boolean(),
    skipExisting: z.boolean(),
    reconcile: z.boolean(),
    maxFailures: count,
    report: z.string().min(1),
    journal: z.string(),
    columns: z.record(z.string(), z.string()),
    sheet: z.string(),
    dates: z.enum(DATE_ORDERS),
    decimal: z.enum(DECIMAL_MARKS),
    encoding: z.string(),
    hiddenRows: z.boolean(),
    queue: z.string(),
  })
  .partial()
  .refine(({ queue, parallel = 1 }) => queue !== undefined || parallel <= MAX_TABS, {
    path: ['parallel'],
    error: `must be at most ${MAX_TABS}`,
  });

/** Loads the batches on demand. Whatever they throw reaches the caller as a `SurefootError`. */
async function withBatches<T>(
  use: (batches: typeof import('../hosts/node/batches/batch.ts')) => Promise<T>,
): Promise<T> {
  try {
    return await use(await import('../hosts/node/batches/batch.ts'));
  } catch (error) {
    throw errorIn(resultOfError(error));
  }
}

function requestOf(name: string, source: BatchSource, options: BatchOptions): BatchRequest {
  const { timeoutMs, yes, signal, onProgress, ...given } = options;
  if (typeof name !== 'string' || (typeof source !== 'string' && !Array.isArray(source)))
    throw new SurefootError('usage', "a batch takes a workflow's name, and a file's path or a list of rows");
  const parsed = choices.safeParse(given, { error: complaintAbout });
  if (!parsed.success) throw new SurefootError('usage', explain(parsed.error, 'the options'));
  return { ...parsed.data, name, source, stepMs: timeoutMs };
}

export async function checkBatch(
  name: string,
  source: BatchSource,
  options: BatchOptions,
  caller: Caller,
): Promise<BatchCheckReply> {
  const request = requestOf(name, source, options);
  const check = await withBatches((batches) => batches.checkBatch(request, caller));
  const { hints, warnings, ...data } = check;
  return {
    ...data,
    warnings: warnings.map(inShell),
    ok: true,
    exit: EXIT.ok,
    text: resultOfCheck(check).lines.join('\n'),
  };
}

export async function sendBatch(
  name: string,
  source: BatchSource,
  options: BatchOptions,
  door: Caller & Pick<Door, 'call' | 'signal'>,
): Promise<BatchReply> {
  const request = requestOf(name, source, options);
  const threw = new AbortController();
  const outcome = await withBatches((batches) =>
    batches.sendBatch(request, {
      ...door,
      asker: 'user',
      signal: AbortSignal.any([door.signal, threw.signal]),
      async approve({ scope, check }) {
        const { humanOnly } = readPolicy(homeFolder(door.env), door.cwd);
        if (options.yes === true && !humanOnly) return { human: false };
        const needs = humanOnly ? "a person's approval" : 'approval';
        throw new SurefootError('refused', `the workflow ${name} would run ${scope}, which needs ${needs}`, {
          details: describePlan(check),
          next: humanOnly ? 'Run `surefoot batch` at a terminal.' : 'Nothing was sent. Give `yes: true` to approve it.',
        });
      },
      onProgress(progress) {
        try {
          options.onProgress?.(progress);
        } catch (error) {
          threw.abort(error);
        }
      },
    }),
  );
  threw.signal.throwIfAborted();
  return replyOf(outcome);
}

function replyOf(outcome: BatchOutcome): BatchReply {
  const { status, rows, counts, left, pause, reports, warnings } = outcome;
  const exit = status === 'stopped' ? EXIT_STOPPED : outcome.exit;
  const text = describeOutcome(outcome, MAX_LISTED).join('\n');
  return {
    status,
    rows,
    counts,
    left,
    pause,
    reports,
    warnings: warnings.map(inShell),
    exit,
    ok: exit === EXIT.ok,
    text,
  };
}
