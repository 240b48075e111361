export type Verdict = 'verified' | 'changed' | 'no-change' | 'unmet' | 'blocked' | 'unknown';

export const EXIT = { ok: 0, failed: 1, usage: 2, approval: 3, unknown: 4 } as const;

export const LOOK_FIRST = 'It may have taken effect. Look at the page before you repeat it.';

/** A field as a person is shown it before approving. A password is masked. */
export interface FieldValue {
  name: string;
  value: string;
}

/** One expectation, as it stood when the page had settled. */
export interface Check {
  expected: string;
  actual: string;
  holds: boolean;
  /** It is the action's own read-back, not something that the caller asked for. */
  readBack?: true;
  /** Its key in `expect`. */
  kind?: string;
  /** It became true through the action. */
  achieved?: boolean;
}

/** What the page and the network did. Every entry is one line of the reply. */
export interface Evidence {
  /** Failed requests, thrown errors, validation messages. */
  problems: string[];
  /** Dialogs, navigations, tabs, downloads, writes that went through. */
  events: string[];
  /** What had not finished when the reply was written. */
  pending: string[];
  /** Snapshot lines, marked `+` added, `-` removed, `~` changed or moved, `±` came and went. */
  changes: string[];
  /** Changes that came after the last reply and before this action. */
  earlier: string[];
  /** After a navigation, the new page. */
  snapshot?: string[];
}

/**
 * The most that an action was seen to do.
 * - `navigation`: it only went somewhere, searched, or showed something.
 * - `field`: it set a field.
 * - `page`: anything else that sent no write, a click that did nothing included.
 * - `write`: it asked a server for a change, or needed approval.
 */
export type Effect = 'navigation' | 'field' | 'page' | 'write';

export interface Outcome extends Evidence {
  verdict: Verdict;
  /** What was done, or why it was not. */
  summary: string;
  /** Candidates or choices that the summary introduces. */
  details: string[];
  /** How Surefoot got there: a rebound ref, a fallback to keys. */
  notes: string[];
  checks: Check[];
  next?: string;
  ticket?: string;
  /** With a ticket: the values that would go with the action, and whether its approval can be remembered. */
  sends?: FieldValue[];
  remembers?: boolean;
  /** These are set once input was sent. `subject` is the element's role and name. */
  action?: string;
  subject?: string;
  effect?: Effect;
  /** A server has accepted a write of it. */
  wrote?: boolean;
  /** An intercept rule answered or diverted one of its requests. */
  mocked?: true;
}

export function exitCodeOf({ verdict, ticket }: Pick<Outcome, 'verdict' | 'ticket'>): number {
  if (verdict === 'unknown') return EXIT.unknown;
  if (verdict === 'blocked' && ticket) return EXIT.approval;
  return verdict === 'blocked' || verdict === 'unmet' ? EXIT.failed : EXIT.ok;
}

export function outcomeOf(verdict: Verdict, summary: string, rest: Partial<Outcome> = {}): Outcome {
  return {
    verdict,
    summary,
    details: [],
    notes: [],
    checks: [],
    problems: [],
    events: [],
    pending: [],
    changes: [],
    earlier: [],
    ...rest,
  };
}
