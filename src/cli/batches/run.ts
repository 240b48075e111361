// `surefoot batch NAME FILE`.

import { sessionOf } from '../../commands/options.ts';
import { EXIT_STOPPED } from '../../contracts/verdicts.ts';
import { daemonLink } from '../../daemon/link.ts';
import type { BatchOutcome } from '../../hosts/node/batches/outcome.ts';
import { dataOf, describeOutcome, describePlan, resultOfCheck } from '../../hosts/node/batches/wording.ts';
import { filesAt } from '../../hosts/node/files.ts';
import { keepHeapSmall } from '../../system/heap.ts';
import type { Result } from '../../tools/tool.ts';
import type { CommandContext } from '../handler.ts';
import { approve } from './approval.ts';
import { requestOf } from './options.ts';
import { progressOn, say, stopOnSignals } from './progress.ts';

const MAX_LISTED = 5;

export async function runFile(context: CommandContext): Promise<Result> {
  keepHeapSmall();
  const { callerProcess, options } = context;
  const { browser, restrictions } = options;
  const request = requestOf(context);
  const caller = { ...callerProcess, files: filesAt(callerProcess.cwd), restrictions };
  const { checkBatch, sendBatch } = await import('../../hosts/node/batches/batch.ts');
  if (context.flags.check) return resultOfCheck(await checkBatch(request, caller));

  // Node ignores this signal, but the package that locks files would end the process on it, with no word of why.
  process.on('SIGXFSZ', () => undefined);
  const link = daemonLink(sessionOf(options, callerProcess.env), callerProcess);
  const stop = new AbortController();
  let human = false;
  let progress: ReturnType<typeof progressOn> | undefined;
  const outcome = await sendBatch(request, {
    ...caller,
    signal: stop.signal,
    asker: 'user',
    call: (row) => link.call({ ...row, browser, restrictions }),
    async approve(proposal) {
      human = await approve(context, proposal);
      return { human };
    },
    onStart(check) {
      stopOnSignals(stop);
      if (options.json) return;
      if (!human) say(describePlan(check).join('\n'));
      progress = progressOn(process.stderr);
    },
    onProgress: (each) => progress?.show(each),
    onNote: say,
  }).finally(() => progress?.end());
  return {
    exit: outcome.status === 'stopped' ? EXIT_STOPPED : outcome.exit,
    lines: [...describeOutcome(outcome, MAX_LISTED), ...adviceOn(outcome, request.limit)],
    data: dataOf(outcome),
  };
}

function adviceOn({ counts, left, pause, journal }: BatchOutcome, limit: number | undefined): string[] {
  const goOn =
    limit === undefined
      ? 'Run the same command again to go on.'
      : 'Run the same command again to go on, or without --limit to send all the rest.';
  return [
    ...(left > 0 || pause ? [goOn] : []),
    ...(counts.failed ? ['Once the cause is mended, --retry-failed sends the failed rows again.'] : []),
    ...(counts['in-doubt'] ? [`Rows in doubt wait for your decision: \`surefoot batch doubts ${journal}\`.`] : []),
    ...(counts.unverified ? ['Unverified rows were sent, and the workflow has no expectation to prove them.'] : []),
  ];
}
