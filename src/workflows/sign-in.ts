// Detects a sign-in page in place of the workflow's own, and checks that a workflow is fit to sign in.
import { SurefootError } from '../contracts/errors.ts';
import { factsOfKind, type RequestFact } from '../contracts/facts.ts';
import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import { SIGNED_OUT_STATUSES } from '../driver/reading/sign-in.ts';
import { isSignInRefusal } from '../driver/verdict/outcomes.ts';
import type { Workflow } from './workflow.ts';

export function assertSignsInAlone(name: string, { parameters }: Workflow): void {
  const names = Object.keys(parameters).join(', ');
  if (names)
    throw new SurefootError('usage', `${name} needs a value for ${names}, so it cannot sign in with nobody there`, {
      next: 'Save it without parameters: the user name is kept as it was typed, and the password is a secret.',
    });
}

/** `outcomes` are the row's so far. */
export function asksToSignIn(outcomes: Outcome[]): boolean {
  const last = outcomes.at(-1) as Outcome;
  if (last.facts.some(isSignInRefusal)) return true;
  const hasFailed = exitCodeOf(last) !== 0;
  if (!hasFailed && last.action !== 'open') return false;
  // A 401 during a page's load may be only its check of whether anyone is signed in.
  const isTurnedAway = ({ method, status = 0, thirdParty }: RequestFact) =>
    SIGNED_OUT_STATUSES.includes(status) && !thirdParty && !(last.snapshot && method === 'GET');
  if (hasFailed && factsOfKind(last.facts, 'request').some(isTurnedAway)) return true;

  // A step that finds no target may be on the page that an earlier one led to.
  const shown = last.verdict === 'blocked' ? outcomes.findLast(({ snapshot }) => snapshot) : last;
  const signIn = factsOfKind(shown?.facts ?? [], 'page')[0]?.signIn;
  const lacksTarget = factsOfKind(last.facts, 'obstacle').some(({ cause }) => cause === 'no-match');
  return signIn === 'stated' || (signIn === 'possible' && lacksTarget);
}
