import { type Advice, type AdvicePart, hintsAmong, inShell, type Next, nextOf } from './advice.ts';
import type { BatchCause } from './causes/batches.ts';
import type { ModelCause, RunCause } from './causes/models.ts';
import type { PageCause } from './causes/pages.ts';
import type { PanelCause } from './causes/panel.ts';
import type { WorkflowCause } from './causes/workflows.ts';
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

/** What went wrong, for a caller that treats the case in a way of its own, or tells it in a person's words. */
export type Cause =
  | PageCause
  | ModelCause
  | RunCause
  | WorkflowCause
  | BatchCause
  | PanelCause
  /** The call ended before it began, so it is certain that nothing was sent. */
  | 'unsent'
  /** The asker cannot confirm the ticket, and the advice says what a person can do. */
  | 'needs-person'
  /** A browser could not open its window. */
  | 'no-display'
  | ExtensionCause;

/** These happen only in the extension. */
export type ExtensionCause =
  'off-limits' | 'debugging-cancelled' | 'tab-in-use' | 'busy' | 'storage-full' | 'no-file-access';

/** The names and numbers that a message holds, for whoever words its cause anew. */
export type About = Record<string, string | number>;

/** What an error says besides its message. */
export interface ErrorDetails extends Pick<Outcome, 'deed' | 'asked' | 'sends' | 'remembers'> {
  /** What the caller can do about it, as a sentence. */
  next?: Advice;
  cause?: Cause;
  about?: About;
  /** Snapshot lines or choices that the message introduces. */
  details?: Advice[];
  /** The message and the details in parts, where they name a command or a flag. */
  hints?: AdvicePart[][];
  /** The call needs approval, and this is what approves it. */
  ticket?: string;
}

/** An error that is meant to be read: it is shown as a message, never as a stack trace. */
export class SurefootError extends Error {
  override readonly name = 'SurefootError';
  readonly code: ErrorCode;
  readonly advice: Omit<ErrorDetails, 'next' | 'details'> & Next & { details?: string[] };

  constructor(code: ErrorCode, message: Advice, { next, details, hints = [], ...rest }: ErrorDetails = {}) {
    super(inShell(message));
    this.code = code;
    const named = [...hintsAmong([message, ...(details ?? [])]), ...hints];
    this.advice = {
      ...rest,
      ...(details && { details: details.map(inShell) }),
      ...(named.length > 0 && { hints: named }),
      ...nextOf(next),
    };
  }
}

export const usageError = (message: string, next: Advice) => new SurefootError('usage', message, { next });

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is SurefootError {
  return error instanceof SurefootError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Any write may meet a full disk, and that is no bug. */
export function asFullDisk(error: unknown): SurefootError | undefined {
  const { code, path } = (error ?? {}) as { code?: string; path?: string };
  if (code !== 'ENOSPC' && code !== 'EDQUOT') return undefined;
  return new SurefootError('failed', `the disk ${path ? `that holds ${path} ` : ''}is full`, {
    next: 'Free some space. Look at the page before you repeat an action.',
  });
}

/** For a `catch` around a question that a page may fail to answer, where going without the answer is safe. */
export function orNothing(error: unknown): undefined {
  if (hasCode(error, 'timeout', 'lost', 'refused', 'failed')) return undefined;
  throw error;
}
