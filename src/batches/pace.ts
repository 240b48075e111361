import type { Progress } from './batch.ts';

/** Returns the function that is told of each row, and says how many milliseconds are left of its phase. */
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
