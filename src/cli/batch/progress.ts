// A running batch or worker at the terminal.
import type { Progress } from '../../workflows/batch/batch.ts';
import type { RowState } from '../../workflows/batch/journal.ts';
import { durationOf, paceKeeper } from '../../workflows/batch/pace.ts';
import type { Reported } from '../../workflows/rows.ts';

/** Where the line cannot be redrawn, it is printed this seldom. */
const LOG_EVERY_MS = 5000;

export const say = (line: string) => void process.stderr.write(`${line}\n`);

export const describeTrouble = ({ row, status, evidence }: Reported) =>
  `line ${row.line}, ${status}: ${evidence.slice(0, 3).join('; ')}`;

/** Is aborted by the first Ctrl+C. The second ends the process. */
export function stopSignal(): AbortSignal {
  const stopped = new AbortController();
  const stop = () => {
    say('\nFinishing the rows that are on their way. Ctrl+C again leaves them in doubt.');
    stopped.abort();
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  return stopped.signal;
}

/** Shows on stderr how far the batch is, and each row that goes wrong as it does. */
export function progressOn(stream: NodeJS.WriteStream, stateOf: (row: string) => RowState) {
  const wipe = stream.isTTY ? '\r\x1b[K' : '';
  const msLeftAt = paceKeeper();
  let lastShown = Date.now();
  return {
    show({ phase, done, total, row }: Progress): void {
      const left = durationOf(msLeftAt({ done, total }));
      const { status, evidence } = stateOf(row.id);
      if (phase === 'sending' && /^(failed|in-doubt|pending)$/.test(status))
        stream.write(`${wipe}${describeTrouble({ row, status, evidence })}\n`);
      if (!stream.isTTY && Date.now() - lastShown < LOG_EVERY_MS) return;
      lastShown = Date.now();
      stream.write(`${wipe}${phase}: ${done} of ${total} rows, about ${left} left${stream.isTTY ? '' : '\n'}`);
    },
    end: () => void stream.write(wipe),
  };
}
