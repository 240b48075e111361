// Results as plain text: short, problems first.

import { type Advice, adviceIn, hintsAmong, inShell, type Next } from '../contracts/advice.ts';
import { type About, asFullDisk, type Cause, type ErrorCode, messageOf, SurefootError } from '../contracts/errors.ts';
import { isProblem, listsOf } from '../contracts/fact-lines.ts';
import type { Fact } from '../contracts/facts.ts';
import { blockedBy, type Check, EXIT, exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import type { Result } from './tool.ts';

export const CHALLENGE_LINE = '! the page shows a bot challenge, which is for the user to answer';

const prefixed = (prefix: string, lines: string[]) => lines.map((line) => prefix + line);

export const headlineOf = ({ verdict, summary }: Pick<Outcome, 'verdict' | 'summary'>) => `${verdict}: ${summary}`;

/** An action whose write is held may have sent another. */
export const unsent = ({ wrote }: Pick<Outcome, 'wrote'>): string =>
  wrote ? 'That request was not sent.' : 'Nothing was sent.';

export function outcomeLines(outcome: Outcome): string[] {
  const { checks, pending, earlier, next, ticket } = outcome;
  return [
    headlineOf(outcome),
    ...prefixed('! ', outcome.problems),
    ...prefixed('  ', [
      ...outcome.details,
      ...checkLines(checks),
      ...outcome.notes,
      ...outcome.events,
      ...(pending.length > 0 ? [`still pending: ${pending.join(', ')}`] : []),
    ]),
    ...outcome.changes,
    ...(outcome.snapshot ?? []),
    ...(earlier.length > 0 ? ['before this action:', ...earlier] : []),
    ...(next ? [next] : []),
    ...(ticket ? [`${unsent(outcome)} To approve: surefoot confirm ${ticket}`] : []),
  ];
}

/** Leaves out the page's content, for an action whose page is no longer the current one. */
export const withoutPage = (outcome: Outcome): Outcome => ({
  ...outcome,
  changes: [],
  earlier: [],
  snapshot: undefined,
});

export const checkLines = (checks: Check[]) => checks.flatMap(checkLine);

function checkLine({ expected, actual, holds, readBack }: Check): string[] {
  if (!readBack) return [`expected ${expected}: ${actual}`];
  // The verdict says that much already.
  if (holds && actual === expected) return [];
  return [holds ? `read back: ${actual}` : `expected ${expected}, read back: ${actual}`];
}

/** A result's lines, of which some may name a command. */
export function worded(entries: Advice[]): Pick<Result, 'lines' | 'hints'> {
  const hints = hintsAmong(entries);
  return { lines: entries.map(inShell), ...(hints.length > 0 && { hints }) };
}

export function resultOfOutcome(outcome: Outcome): Result {
  return { exit: exitCodeOf(outcome), lines: outcomeLines(outcome), data: { ...outcome } };
}

export function resultOfError(error: unknown): Result {
  const known = error instanceof SurefootError ? error : asFullDisk(error);
  if (known?.advice.ticket) return resultOfOutcome(blockedBy(known));
  const message = known?.message ?? `Surefoot itself failed: ${messageOf(error)}`;
  const {
    details = [],
    next,
    nextParts,
    cause,
    about,
  }: SurefootError['advice'] = known?.advice ?? {
    next: 'Look at the page before you repeat an action, and please report this as a bug.',
  };
  return {
    exit: known?.code === 'usage' ? EXIT.usage : EXIT.failed,
    lines: [`error: ${message}`, ...prefixed('  ', details), ...(next ? [next] : [])],
    ...(known?.advice.hints && { hints: known.advice.hints }),
    data: { error: { code: known?.code ?? 'failed', cause, about, message, details, next, nextParts } },
  };
}

/** The error that a result stands for, if any. */
export function errorIn({ data }: Result): SurefootError | undefined {
  const error = data.error as
    | ({ code: ErrorCode; cause?: Cause; about?: About; message: string; details: string[] } & Next)
    | undefined;
  if (!error) return undefined;
  return new SurefootError(error.code, error.message, {
    cause: error.cause,
    about: error.about,
    details: error.details,
    next: adviceIn(error),
  });
}

/** A result's verdicts, in their order. */
export function outcomesIn({ data }: Result): Outcome[] {
  return [data.preceding ?? [], 'verdict' in data ? data : []].flat() as Outcome[];
}

/** The facts of a result's actions, or of what it read. */
export function factsIn({ data }: Result): Fact[] {
  return ([data.preceding ?? [], data].flat() as Partial<Outcome>[]).flatMap(({ facts = [] }) => facts);
}

/** What has happened since the last reply. */
export interface News {
  /** In words: what undoes the last verdict, and the rest. */
  undoing: string[];
  notes: string[];
  facts: Fact[];
}

/** The news that takes a verdict back. A page that goes on by itself has not failed. */
export const undoingIn = (news: Fact[] = []) => news.filter((fact) => isProblem(fact) && fact.kind !== 'went-on');

export const newsIn = ({ data }: Result) => data.news as News | undefined;

/** What undoes the last verdict comes before all else; other news, right after the first line. */
export function withNews(result: Result, facts: Fact[]): Result {
  if (facts.length === 0) return result;
  const { problems: undoing, events: notes } = listsOf(facts);
  const { lines } = result;
  return {
    ...result,
    lines: [...prefixed('! ', undoing), ...lines.slice(0, 1), ...prefixed('  note: ', notes), ...lines.slice(1)],
    data: { ...result.data, news: { undoing, notes, facts } },
  };
}
