// Results as plain text: short, problems first.
import { type Advice, type ErrorCode, isSurefootError, messageOf, SurefootError } from '../contracts/errors.ts';
import { type Check, EXIT, exitCodeOf, type Outcome, outcomeOf } from '../contracts/verdicts.ts';
import type { News } from '../driver/session.ts';
import type { Result } from './tool.ts';

/** How the first line of an outcome or an error starts. */
export const HEADLINE = /^(?:verified|changed|no-change|unmet|blocked|unknown|error): /;

/** Whether a line of a reply is a verdict, a problem or an expectation. */
export const isTelling = (line: string) => HEADLINE.test(line) || /^(! | {2}expected )/.test(line);

const prefixed = (prefix: string, lines: string[]) => lines.map((line) => prefix + line);

export function outcomeLines(outcome: Outcome): string[] {
  const { verdict, summary, checks, pending, earlier, next, ticket } = outcome;
  return [
    `${verdict}: ${summary}`,
    ...prefixed('! ', outcome.problems),
    ...prefixed('  ', [
      ...outcome.details,
      ...checks.flatMap(checkLine),
      ...outcome.notes,
      ...outcome.events,
      ...(pending.length > 0 ? [`still pending: ${pending.join(', ')}`] : []),
    ]),
    ...outcome.changes,
    ...(outcome.snapshot ?? []),
    ...(earlier.length > 0 ? ['before this action:', ...earlier] : []),
    ...(next ? [next] : []),
    ...(ticket ? [`Nothing was sent. To approve: surefoot confirm ${ticket}`] : []),
  ];
}

/** For an action whose page has gone by. */
export const withoutPage = (outcome: Outcome): Outcome => ({
  ...outcome,
  changes: [],
  earlier: [],
  snapshot: undefined,
});

function checkLine({ expected, actual, holds, readBack }: Check): string[] {
  if (!readBack) return [`expected ${expected}: ${actual}`];
  // The verdict says that much already.
  if (holds && actual === expected) return [];
  return [holds ? `read back: ${actual}` : `expected ${expected}, read back: ${actual}`];
}

export function resultOfOutcome(outcome: Outcome): Result {
  return { exit: exitCodeOf(outcome), lines: outcomeLines(outcome), data: { ...outcome } };
}

export function resultOfError(error: unknown): Result {
  const known = isSurefootError(error) ? error : undefined;
  if (known?.advice.ticket) return resultOfOutcome(outcomeOf('blocked', known.message, known.advice));
  const message = known?.message ?? `Surefoot itself failed: ${messageOf(error)}`;
  const { details = [], next } = known?.advice ?? {
    next: 'Look at the page before you repeat an action, and please report this as a bug.',
  };
  return {
    exit: known?.code === 'usage' ? EXIT.usage : EXIT.failed,
    lines: [`error: ${message}`, ...prefixed('  ', details), ...(next ? [next] : [])],
    data: { error: { code: known?.code ?? 'failed', message, details, next } },
  };
}

/** The error that a result stands for, if any. */
export function errorIn({ data }: Result): SurefootError | undefined {
  const error = data.error as ({ code: ErrorCode; message: string } & Advice) | undefined;
  return error && new SurefootError(error.code, error.message, { next: error.next, details: error.details });
}

/** A result's verdicts, in their order. */
export function outcomesIn({ data }: Result): Outcome[] {
  return [data.preceding ?? [], 'verdict' in data ? data : []].flat() as Outcome[];
}

export const newsIn = ({ data }: Result) => data.news as News | undefined;

/** What undoes the last verdict comes before all else; other news, right after the first line. */
export function withNews(result: Result, { undoing, notes }: News): Result {
  if (undoing.length + notes.length === 0) return result;
  const { lines } = result;
  return {
    ...result,
    lines: [...prefixed('! ', undoing), ...lines.slice(0, 1), ...prefixed('  note: ', notes), ...lines.slice(1)],
    data: { ...result.data, news: { undoing, notes } },
  };
}
