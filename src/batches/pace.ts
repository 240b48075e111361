import type { Progress } from './batch.ts';

/** Returns a function to call after each row, which estimates the milliseconds left in the current phase. */
export function paceKeeper(): (progress: Pick<Progress, 'done' | 'total'>) => number {
  let [phaseStart, lastCall] = [Date.now(), Date.now()];
  return ({ done, total }) => {
    if (done === 1) phaseStart = lastCall;
    lastCall = Date.now();
    return ((lastCall - phaseStart) / done) * (total - done);
  };
}

export function durationOf(ms: number, { s, min, h } = { s: 's', min: 'min', h: 'h' }): string {
  const minutes = Math.round(ms / 60_000);
  if (ms < 90_000) return `${Math.ceil(ms / 1000)} ${s}`;
  return minutes < 90 ? `${minutes} ${min}` : `${Math.floor(minutes / 60)} ${h} ${minutes % 60} ${min}`;
}
