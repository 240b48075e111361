// A running batch or worker at the terminal.

import { durationOf, paceKeeper } from '../../batches/pace.ts';
import type { BatchProgress } from '../../hosts/node/batches/request.ts';
import { describeTrouble } from '../../hosts/node/batches/wording.ts';

/** Where the line cannot be redrawn, it is printed this seldom. */
const LOG_EVERY_MS = 5000;

export const say = (line: string) => void process.stderr.write(`${line}\n`);

/** The first Ctrl+C aborts it, as does a terminal that closes. The second Ctrl+C ends the process. */
export function stopOnSignals(controller = new AbortController()): AbortSignal {
  const stop = () => {
    say('\nFinishing the rows that are on their way. Ctrl+C again leaves them in doubt.');
    controller.abort();
  };
  process.once('SIGINT', stop).once('SIGTERM', stop).on('SIGHUP', stop);
  return controller.signal;
}

/** Shows on stderr how far the batch is, and each row that goes wrong as it does. */
export function progressOn(stream: NodeJS.WriteStream) {
  const wipe = stream.isTTY ? '\r\x1b[K' : '';
  const msLeftAt = paceKeeper();
  let lastShown = Date.now();
  return {
    show({ phase, done, total, row }: BatchProgress): void {
      const left = durationOf(msLeftAt({ done, total }));
      if (phase === 'sending' && /^(failed|in-doubt|pending)$/.test(row.status))
        stream.write(`${wipe}${describeTrouble(row)}\n`);
      if (!stream.isTTY && Date.now() - lastShown < LOG_EVERY_MS) return;
      lastShown = Date.now();
      stream.write(`${wipe}${phase}: ${done} of ${total} rows, about ${left} left${stream.isTTY ? '' : '\n'}`);
    },
    end: () => void stream.write(wipe),
  };
}
