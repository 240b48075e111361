// A batch's outcome for a model.
import { inShell } from '../../contracts/advice.ts';
import type { BatchOutcome, RowOutcome } from '../../hosts/node/batches/outcome.ts';
import { dataOf, describeOutcome } from '../../hosts/node/batches/wording.ts';
import { capped, quote } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';

const MAX_LISTED = 20;

export function resultOfOutcome(outcome: BatchOutcome): Result {
  const next = adviceOn(outcome).join(' ') || undefined;
  return {
    exit: outcome.exit,
    lines: [
      ...describeOutcome(outcome, MAX_LISTED),
      ...outcome.warnings.map((warning) => `! ${inShell(warning)}`),
      ...capped(outcome.rows.flatMap(describeRead), MAX_LISTED),
      ...(next ? [next] : []),
    ],
    data: { ...dataOf(outcome), next },
  };
}

function describeRead({ line, read = {} }: RowOutcome): string[] {
  const values = Object.entries(read).map(([name, value]) => `${name} ${quote(value, 200)}`);
  return values.length > 0 ? [`  line ${line} read: ${values.join(', ')}`] : [];
}

function adviceOn({ status, counts, left, pause, journal }: BatchOutcome): string[] {
  const goOn = pause
    ? 'See to the cause of the pause, and then repeat the call.'
    : status === 'stopped'
      ? 'The time of this call is up, and the batch is not finished. Repeat the same call to go on.'
      : left > 0 && 'Call again to send the rows that are left.';
  return [
    goOn,
    counts.failed && 'Once their cause is mended, retryFailed sends the failed rows again.',
    counts['in-doubt'] &&
      `Rows in doubt may have been written: send them in no other way. Only the user decides, with \`surefoot batch doubts ${journal}\`.`,
    counts.unverified && 'Unverified rows were sent, and the workflow has no expectation to prove them.',
  ].filter((advice) => typeof advice === 'string');
}
