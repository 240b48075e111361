import { type Advice, adviceIn, type Next, nextOf } from './advice.ts';
import type { SurefootError } from './errors.ts';
import { type FactLists, listsOf } from './fact-lines.ts';
import type { Fact, FactOf } from './facts.ts';

export type Verdict = 'verified' | 'changed' | 'no-change' | 'unmet' | 'blocked' | 'unknown';

export const EXIT = { ok: 0, failed: 1, usage: 2, approval: 3, unknown: 4 } as const;
/** What a shell reports after Ctrl+C. */
export const EXIT_STOPPED = 130;

export const LOOK_FIRST = 'It may have taken effect. Look at the page before you repeat it.';

/** A field as a person is shown it before approving. A password is masked. */
export interface FieldValue {
  name: string;
  value: string;
}

/** What an approval is for, in parts, for a door that words the question itself. */
export interface Asked {
  /** The action or the side effect, as the audit log names it. */
  action: string;
  /** It completes "it would …". The lexicon's risks are `pay`, `delete`, `send` and `publish`. */
  risk?: string | undefined;
  origin: string;
  /** The control's name. */
  label?: string | undefined;
  /** The page's words around the control, or the question of its dialog. */
  record?: string | undefined;
  /** The same was sent before, and may have been stored. */
  repeats?: true;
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
  /** The text or value that it looks for, if it is about one. */
  value?: string;
  /** It became true through the action. */
  achieved?: boolean;
}

/** What the page and the network did. */
export interface Evidence extends FactLists {
  /** `problems`, `events` and `pending` are these in words. */
  facts: Fact[];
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

/**
 * How far a write is proven.
 * - `stored`: the server showed the new state afterwards, in a later read or in a second look.
 * - `accepted`: the server answered without a refusal, and no known view shows the record.
 * - `none`: neither.
 */
export type Proof = FactOf<'proof'>['proof'];

export interface Outcome extends Evidence, Next {
  verdict: Verdict;
  /** What was done, or why it was not. */
  summary: string;
  /** Candidates or choices that the summary introduces. */
  details: string[];
  /** How Surefoot got there: a rebound ref, a fallback to keys. */
  notes: string[];
  checks: Check[];
  ticket?: string;
  /** With a ticket: what the action would do, the values that would go with it, and whether its approval can be remembered. */
  deed?: string;
  asked?: Asked;
  sends?: FieldValue[];
  remembers?: boolean;
  /** The person said no to its ticket. */
  declined?: true;
  /** The person stopped the run while it was under way. */
  stopped?: true;
  /** These are set once input was sent. `subject` is the element's role and name. */
  action?: string;
  subject?: string;
  /** The element's name alone, or the address that was opened. */
  label?: string;
  effect?: Effect;
  /** The element holds a value or a state, which using it sets whatever the site does. */
  onField?: boolean;
  /** A server has accepted a write of it. */
  wrote?: boolean;
  /** It is there if the action wrote, or was expected to. */
  proof?: Proof;
  /** An intercept rule answered or diverted one of its requests. */
  mocked?: true;
  /** It was a dry run. `sends` has each request that it would have sent, and then its payload. */
  dryRun?: true;
}

export function exitCodeOf({ verdict, ticket }: Pick<Outcome, 'verdict' | 'ticket'>): number {
  if (verdict === 'unknown') return EXIT.unknown;
  if (verdict === 'blocked' && ticket) return EXIT.approval;
  return verdict === 'blocked' || verdict === 'unmet' ? EXIT.failed : EXIT.ok;
}

type Given = Partial<Omit<Outcome, keyof FactLists | keyof Next>> & { next?: Advice | undefined };

export function outcomeOf(verdict: Verdict, summary: string, { facts = [], next, ...rest }: Given = {}): Outcome {
  return {
    verdict,
    summary,
    details: [],
    notes: [],
    checks: [],
    ...listsOf(facts),
    changes: [],
    earlier: [],
    ...rest,
    ...nextOf(next),
    facts,
  };
}

export function errorFact({ code, message, advice: { cause, about } }: SurefootError): FactOf<'error'> {
  return { kind: 'error', code, cause, ...(about && { about }), message };
}

/** The outcome of an action that an error kept from being sent. */
export function blockedBy(error: SurefootError): Outcome {
  const { details = [], ticket, deed, asked, sends, remembers } = error.advice;
  return outcomeOf('blocked', error.message, {
    details,
    ...(ticket && { ticket, deed, asked, sends, remembers }),
    next: adviceIn(error.advice),
    facts: [{ ...errorFact(error), kind: 'obstacle' }],
  });
}
