// `surefoot batch NAME FILE`. It runs here, in the client, so that it ends with it.

import { daemonLink } from '../../daemon/link.ts';
import { filesAt } from '../../hosts/node/files.ts';
import { JournalFile } from '../../hosts/node/journal-file.ts';
import { readPolicy } from '../../hosts/node/settings.ts';
import { keepHeapSmall } from '../../system/heap.ts';
import type { Result } from '../../tools/tool.ts';
import { type Batch, dueRows, recoverQueued, runBatch } from '../../workflows/batch/batch.ts';
import { planBatch } from '../../workflows/batch/plan.ts';
import { type Runner, sessionRunner } from '../../workflows/batch/runner.ts';
import { MAX_TABLE_BYTES } from '../../workflows/table/index.ts';
import { sitesOf } from '../../workflows/workflow.ts';
import { type Given, sessionOf } from '../own.ts';
import { approve } from './approval.ts';
import { type BatchOptions, batchOptions } from './options.ts';
import { progressOn, say, stopSignal } from './progress.ts';
import { describePlan, finish, resultOfCheck } from './summary.ts';

export { decideDoubts, listDoubts } from './doubts.ts';
export { work } from './worker.ts';

/** It is filled in after the runner is made, since a queue may know that a row is still due. */
interface Approval {
  human: boolean;
  approvedOn: string[];
}

export async function runFile(given: Given): Promise<Result> {
  keepHeapSmall();
  const options = await batchOptions(given);
  const file = new JournalFile(options.home, options.journal);
  const bytes = await filesAt(given.place.cwd).read(options.file, MAX_TABLE_BYTES);
  // Node ignores this signal, but the package that locks files would end the process on it, with no word of why.
  process.on('SIGXFSZ', () => undefined);
  await (given.flags.check ? file.read() : file.take());
  try {
    const { secrets } = readPolicy(options.home, given.place.cwd);
    const planned = await planBatch(options.task, { name: options.file, bytes }, options.reading, file, secrets);
    const batch = { ...options.running, ...planned };
    if (given.flags.check) return resultOfCheck(batch, dueRows(batch).length);

    await filesAt(given.place.cwd).writable(`${options.report}.csv`);
    const approval: Approval = { human: false, approvedOn: [] };
    const runner = await runnerOf(given, options, approval);
    try {
      await recoverQueued({ ...batch, runner });
      const due = dueRows(batch);
      const plan = describePlan(batch);
      if (due.length > 0) {
        approval.human = await approve(given, options.task, due, plan);
        approval.approvedOn = sitesOf(options.task.workflow);
        file.fixIdentity(planned.identity);
      }
      if (!approval.human && !given.options.json) say(plan.join('\n'));
      const ended = await runUntilStopped(given, { ...batch, runner });
      return await finish({ given, options, batch, due: due.length, ...ended });
    } finally {
      await runner.close();
    }
  } finally {
    file.release();
  }
}

async function runnerOf(
  { options, place }: Given,
  { task, queue, journal }: BatchOptions,
  approval: Approval,
): Promise<Runner> {
  if (queue !== undefined) {
    const { queueRunner } = await import('../../hosts/node/queue/queue.ts');
    return queueRunner({
      url: queue,
      env: place.env,
      batch: journal,
      task,
      approvedOn: () => approval.approvedOn,
      say,
    });
  }
  const link = daemonLink(sessionOf(options, place.env), place);
  const { browser, restrictions } = options;
  return sessionRunner(task, (request) =>
    link.call({ ...request, ...approval, browser, restrictions, asker: 'user', yes: false }),
  );
}

async function runUntilStopped({ options }: Given, batch: Omit<Batch, 'signal' | 'onProgress'>) {
  const signal = stopSignal();
  const progress = options.json ? undefined : progressOn(process.stderr, (row) => batch.journal.stateOf(row));
  const pause = await runBatch({ ...batch, signal, onProgress: (each) => progress?.show(each) });
  progress?.end();
  return { pause, stopped: signal.aborted };
}
