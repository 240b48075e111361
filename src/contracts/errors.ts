import type { Outcome } from './verdicts.ts';

/**
 * Why a call did not go through.
 * - `usage`: the call itself is wrong, whatever the page holds.
 * - `refused`: the call is fine, but the page does not allow it: the target is missing, stale, covered.
 * - `timeout`: the deadline passed, or the caller left.
 * - `lost`: the document, the tab or the browser went away.
 * - `failed`: anything else that we can explain.
 */
export type ErrorCode = 'usage' | 'refused' | 'timeout' | 'lost' | 'failed';

export interface Advice extends Pick<Outcome, 'sends' | 'remembers'> {
  /** What the caller can do about it, as a sentence. */
  next?: string;
  /** Snapshot lines or choices that the message introduces. */
  details?: string[];
  /** The call needs approval, and this is what approves it. */
  ticket?: string;
}

/** An error that is meant to be read: it is shown as a message, never as a stack trace. */
export class SurefootError extends Error {
  override readonly name = 'SurefootError';
  readonly code: ErrorCode;
  readonly advice: Advice;

  constructor(code: ErrorCode, message: string, advice: Advice = {}) {
    super(message);
    this.code = code;
    this.advice = advice;
  }
}

export const usageError = (message: string, next: string) => new SurefootError('usage', message, { next });

/** Each bundle has its own copy of the class, so `instanceof` would miss an error that comes from another. */
export function isSurefootError(error: unknown): error is SurefootError {
  return error instanceof Error && error.name === 'SurefootError';
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is SurefootError {
  return isSurefootError(error) && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
