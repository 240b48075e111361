// What a row's outcomes add up to. When in doubt, it is in doubt.
import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import { proofsIn } from '../driver/proof.ts';
import type { Attempt } from './rows.ts';

export interface Taken {
  /** The step's place in the workflow, from 1. */
  number: number;
  outcome: Outcome;
}

export const SIGNED_OUT = 'the site asks to sign in';
export const CHALLENGED = 'the page shows a bot challenge';

const isChange = ({ effect }: Outcome) => effect !== undefined && effect !== 'navigation';

/** Whether a page for signing in came where the workflow fills no password. */
export function asksToSignIn({ snapshot = [], problems }: Outcome, isOpen: boolean): boolean {
  if (problems.some((problem) => / answered (401|419|440)\b/.test(problem))) return true;
  const [heading = ''] = snapshot;
  // The heading of an `open` names an address only if that is not the one that was asked for.
  const wasSentOn = !isOpen || /^page( "(\\.|[^"\\])*")? (\/|http)/.test(heading);
  return (
    wasSentOn &&
    (snapshot.some((line) => /^ *textbox .* type=password/.test(line)) || /\/(log|sign)[-_]?(in|on)\b/i.test(heading))
  );
}

export function attemptOf(taken: Taken[], pause?: string): Attempt {
  const outcomes = taken.map(({ outcome }) => outcome);
  const { number, outcome: last } = taken.at(-1) as Taken;
  const went = outcomes.flatMap(({ wrote, events }) => (wrote ? events : []));

  if (exitCodeOf(last) === 0 && !pause) {
    const proofs = outcomes.slice(Math.max(0, outcomes.findLastIndex(isChange))).flatMap(proofsIn);
    const seen = proofs.map(({ expected, actual }) => `${expected}: ${actual}`);
    return { status: proofs.length > 0 ? 'verified' : 'unverified', evidence: [...went, ...seen] };
  }
  const missed = last.checks
    .filter(({ holds }) => !holds)
    .map(({ expected, actual }) => `expected ${expected}: ${actual}`);
  const evidence = [
    `step ${number}, ${last.verdict}: ${last.summary}`,
    ...last.problems,
    ...missed,
    ...last.details.slice(0, 3),
    ...went,
  ];
  const status = statusOf(outcomes, last);
  return {
    status,
    evidence,
    ...(status === 'in-doubt' && last.verdict === 'unknown' && { lost: true }),
    ...(pause && { pause }),
  };
}

function statusOf(outcomes: Outcome[], last: Outcome): Attempt['status'] {
  if (
    outcomes.every(({ action, verdict }) => action === 'open' || verdict === 'blocked') &&
    (last.action === 'open' || outcomes.length === 1)
  )
    return 'unsent';
  if (last.verdict === 'unknown' || outcomes.some(({ wrote }) => wrote)) return 'in-doubt';
  // A press that was answered by nothing may have written in a way that we do not see, such as over a WebSocket.
  const isUnexplained = last.verdict === 'unmet' && last.effect !== 'field' && last.problems.length === 0;
  return isUnexplained ? 'in-doubt' : 'failed';
}
