import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import type { Secrets } from '../guardrails/secrets.ts';
import type { Recorded } from './browser/action.ts';
import { redactData } from './redaction.ts';

const MAX_KEPT = 500;
const MAX_CHARS = 4_000_000;

/** The latest actions that went through, in memory only, for `workflow save`. */
export class Recorder {
  readonly steps: Recorded[] = [];
  readonly #sizes: number[] = [];

  /** Returns what it kept, if anything. */
  add(outcome: Outcome, { action, ...seen }: Omit<Recorded, 'effect'>, secrets: Secrets): Recorded | undefined {
    if (exitCodeOf(outcome) !== 0) return undefined;
    const isPassword = seen.meanings[action.on ?? '']?.secret;
    const step = redactData(
      {
        ...seen,
        action: isPassword ? { ...action, value: undefined } : action,
        effect: outcome.effect ?? 'navigation',
      },
      secrets,
    );
    this.steps.push(step);
    this.#sizes.push(JSON.stringify(step).length);
    while (
      this.steps.length > MAX_KEPT ||
      this.#sizes.reduce((sum, size) => sum + size) > MAX_CHARS + (this.#sizes.at(-1) ?? 0)
    ) {
      this.steps.shift();
      this.#sizes.shift();
    }
    return step;
  }
}
