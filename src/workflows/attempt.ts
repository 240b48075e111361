// What a row's outcomes add up to. When in doubt, it is in doubt.
import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import { proofsIn } from '../driver/proof.ts';
import type { Attempt } from './rows.ts';

export interface Taken {
  /** The step's place in the workflow, from 1. */
  number: number;
  outcome: Outcome;
  /** It is an `open` that may be the row's write, since its address holds the row's values and only `open`s follow. */
  isDeed?: boolean;
}

export const SIGNED_OUT = 'the site asks to sign in';
export const CHALLENGED = 'the page shows a bot challenge';

const WRITE = /^(the body of )?(POST|PUT|PATCH|DELETE) /;
const REFUSED_WRITE = /^(POST|PUT|PATCH|DELETE) \S+ (answered [45]|failed)/;
const NEW_FIELD = /^\+ *(textbox|searchbox|combobox|spinbutton|checkbox|radio) /;

const isChange = ({ effect }: Outcome) => effect !== undefined && effect !== 'navigation';
const isWriting = ({ pending }: Outcome) => pending.some((work) => WRITE.test(work));

/** `taken` may start after the first step, if a ticket resumed the row. */
export function attemptOf(taken: Taken[], pause?: string): Attempt {
  const outcomes = taken.map(({ outcome }) => outcome);
  const { number, outcome: last } = taken.at(-1) as Taken;
  const went = outcomes.flatMap(({ wrote, events }) => (wrote ? events : []));

  if (exitCodeOf(last) === 0 && !pause) {
    const since = outcomes.slice(Math.max(0, outcomes.findLastIndex(isChange)));
    const seen = since.flatMap(proofsIn).map(({ expected, actual }) => `${expected}: ${actual}`);
    if (seen.length > 0) return { status: 'verified', evidence: [...went, ...seen] };
    const pending = since.flatMap((outcome) => (isWriting(outcome) ? outcome.pending : []));
    if (pending.length === 0) return { status: 'unverified', evidence: went };
    return { status: 'in-doubt', lost: true, evidence: [`still pending: ${pending.join(', ')}`, ...went] };
  }
  const missed = last.checks.flatMap(({ holds, expected, actual }) => (holds ? [] : `expected ${expected}: ${actual}`));
  const status = statusOfStopped(taken);
  return {
    status,
    evidence: [
      `step ${number}, ${last.verdict}: ${last.summary}`,
      ...last.problems,
      ...missed,
      ...last.details.slice(0, 3),
      ...went,
    ],
    ...(status === 'in-doubt' && last.verdict === 'unknown' && { lost: true }),
    ...(pause && { pause }),
  };
}

function statusOfStopped(taken: Taken[]): Attempt['status'] {
  const wasResumed = taken[0]?.number !== 1;
  if (wasResumed || taken.some(mayHaveWritten)) return 'in-doubt';
  const onlyOpened = taken.every(({ outcome }, at) => outcome.action === 'open' || (at === 0 && !outcome.action));
  return onlyOpened ? 'unsent' : 'failed';
}

/** A write may go where we do not see it, such as over a WebSocket. So a press needs a sign that it was none. */
function mayHaveWritten({ outcome, isDeed = false }: Taken): boolean {
  const { verdict, action, effect, wrote, problems, events, changes, snapshot } = outcome;
  if (verdict === 'blocked') return false;
  if (action === 'open') return isDeed;
  if (verdict === 'unknown' || wrote || isWriting(outcome)) return true;
  if (problems.some((problem) => REFUSED_WRITE.test(problem))) return false;
  // A form may post to another site, which no verdict depends on.
  if (effect !== 'field' && events.some((event) => WRITE.test(event))) return true;
  if (effect === 'write') return true;
  if (problems.some((problem) => problem.includes(' is invalid: '))) return false;
  if (effect !== 'page') return verdict === 'unmet' && action !== 'fill' && effect !== 'field';
  const ledToForm = !snapshot && changes.some((line) => NEW_FIELD.test(line));
  return verdict === 'unmet' || !ledToForm;
}
