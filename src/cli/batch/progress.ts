import type { Progress } from '../../workflows/batch/batch.ts';
import type { RowState } from '../../workflows/batch/journal.ts';

/** Where the line cannot be redrawn, it is printed this seldom. */
const LOG_EVERY_MS = 5000;

function timeLeft(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 90_000) return `${Math.ceil(ms / 1000)} s`;
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Shows on stderr how far the batch is, and each row that goes wrong as it does. */
export function progressOn(stream: NodeJS.WriteStream, stateOf: (row: string) => RowState) {
  const wipe = stream.isTTY ? '\r\x1b[K' : '';
  let [phaseStart, lastCall, lastShown] = [Date.now(), Date.now(), Date.now()];
  return {
    show({ phase, done, total, row }: Progress): void {
      if (done === 1) phaseStart = lastCall;
      lastCall = Date.now();
      const { status, evidence } = stateOf(row.id);
      if (phase === 'sending' && /^(failed|in-doubt|pending)$/.test(status))
        stream.write(`${wipe}line ${row.line}, ${status}: ${evidence.slice(0, 3).join('; ')}\n`);
      if (!stream.isTTY && lastCall - lastShown < LOG_EVERY_MS) return;
      lastShown = lastCall;
      const left = timeLeft(((lastCall - phaseStart) / done) * (total - done));
      stream.write(`${wipe}${phase}: ${done} of ${total} rows, about ${left} left${stream.isTTY ? '' : '\n'}`);
    },
    end: () => void stream.write(wipe),
  };
}
