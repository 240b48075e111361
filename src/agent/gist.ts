// What is left of a result where there is little room: in a long chat's prompt, and in a terminal's progress.
import { hasFact } from '../contracts/facts.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { CHALLENGE_LINE, checkLines, errorIn, headlineOf, newsIn, outcomesIn } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';

const asProblems = (lines: string[] = []) => lines.map((line) => `! ${line}`);

/** The verdicts, the problems and the expectations. */
export function gistOf(result: Result): string[] {
  const error = errorIn(result);
  return [
    ...asProblems(newsIn(result)?.undoing),
    ...outcomesIn(result).flatMap((outcome) => [
      headlineOf(outcome),
      ...asProblems(outcome.problems),
      ...checkLines(outcome.checks.filter(({ readBack, holds }) => !readBack || !holds)).map((line) => `  ${line}`),
    ]),
    ...(error ? [`error: ${error.message}`] : []),
    ...(result.data.challenge ? [CHALLENGE_LINE] : []),
  ];
}

/** The heading of each page that a result shows whole. */
export function headingsIn({ data }: Result): string[] {
  const parts = [data.preceding ?? [], data].flat() as (Partial<Outcome> & { page?: string })[];
  return parts.flatMap(({ facts = [], snapshot, page }) =>
    snapshot && hasFact(facts, 'page') ? (page ?? snapshot.slice(0, 1)) : [],
  );
}
