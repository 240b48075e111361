export interface Limits {
  steps: number;
  ms: number;
  /** In and out, over the whole run. */
  tokens: number;
  /** Of one prompt. */
  context: number;
}

export const DEFAULT_LIMITS: Limits = { steps: 60, ms: 15 * 60_000, tokens: 2_000_000, context: 24_000 };
export const MIN_CONTEXT = 2500;
export const MAX_TASK_CHARS = 20_000;
