import { advise, flag } from './advice.ts';
import { SurefootError } from './errors.ts';

export const DEFAULT_TIMEOUT_MS = 10_000;
export const TICKET_LIFE_MS = 5 * 60_000;
const MAX_TIMEOUT_MS = 3_600_000;

/** The moment by which a call must have answered. Every wait takes one, and ends early if the caller leaves. */
export class Deadline {
  /** The caller named the time, so it is waited out even for something of which the page gives no sign. */
  readonly named: boolean;
  readonly #endsAt: number;
  readonly #signal: AbortSignal | undefined;

  constructor(ms: number, signal?: AbortSignal, named = false) {
    this.named = named;
    this.#endsAt = performance.now() + ms;
    this.#signal = signal;
  }

  /** Milliseconds that remain. */
  get left(): number {
    return this.#signal?.aborted ? 0 : Math.max(0, this.#endsAt - performance.now());
  }

  get passed(): boolean {
    return this.left === 0;
  }

  /** A deadline `ms` from now, or this one if it comes first. */
  within(ms: number): Deadline {
    return new Deadline(Math.min(ms, this.left), this.#signal, this.named);
  }

  /** An earlier deadline that leaves `ms` for what follows, but never takes more than a fifth of the time. */
  reserving(ms: number): Deadline {
    return this.within(Math.max(this.left - ms, this.left * 0.8));
  }

  /** Stops waiting at the deadline. The work itself goes on, so check `passed` before starting any with effects. */
  async race<T>(work: Promise<T>, complaint: () => SurefootError): Promise<T> {
    const result = await this.#first(work.then((value) => ({ value })));
    if (!result) throw complaint();
    return result.value;
  }

  /** Whether `work` finished in time. */
  async allows(work: Promise<unknown>): Promise<boolean> {
    return (await this.#first(work.then(() => true))) ?? false;
  }

  async sleep(ms: number): Promise<void> {
    await this.within(ms).#first(new Promise(() => undefined));
  }

  /** Asks until there is an answer, and once more at the deadline. */
  async poll<T>(ask: () => Promise<T | undefined | false>, everyMs = 25): Promise<T | undefined> {
    for (;;) {
      const answer = await ask();
      if (answer !== undefined && answer !== false) return answer;
      if (this.passed) return undefined;
      await this.sleep(everyMs);
    }
  }

  #first<T>(work: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const release = () => {
        clearTimeout(timer);
        this.#signal?.removeEventListener('abort', giveUp);
      };
      const giveUp = () => {
        release();
        resolve(undefined);
      };
      // Timers round down, and one that fired early would leave `passed` false.
      const timer = setTimeout(giveUp, Math.ceil(this.left) + 1);
      this.#signal?.addEventListener('abort', giveUp);
      work.then(resolve, reject).finally(release);
    });
  }
}

export function outOfTime(): SurefootError {
  return new SurefootError('timeout', 'time ran out', { next: advise`Give it longer with ${flag('timeout')}.` });
}

/** Reads `10s`, `500ms`, `2m` or a bare number of milliseconds. */
export function parseDuration(text: string): number {
  const [, amount, unit = 'ms'] = /^(\d+(?:\.\d+)?)(ms|s|m)?$/.exec(text.trim()) ?? [];
  const ms = Number(amount) * (unit === 'm' ? 60_000 : unit === 's' ? 1000 : 1);
  if (ms >= 100 && ms <= MAX_TIMEOUT_MS) return ms;
  throw new SurefootError('usage', `${JSON.stringify(text)} is not a time between 100ms and 60m`, {
    next: 'Write it with a unit, such as 500ms, 30s or 2m.',
  });
}
