// Whether a step may have written. Only a row of which no step may have is ever sent again unasked.
import { type Fact, factsOfKind, hasFact, type RequestFact } from '../contracts/facts.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { isUncertain } from '../driver/verdict/outcomes.ts';

/** It used a control that may be for anything, as opposed to setting a field, searching or going somewhere. */
const isPress = ({ effect }: Outcome) => effect === 'page' || effect === 'write';

/** After a press it goes by the method, since what the driver took for a query or for another site's may be the write. */
function mayChange(outcome: Outcome, { write, method }: Pick<RequestFact, 'write' | 'method'>): boolean {
  return write || (isPress(outcome) && !/^(GET|HEAD|OPTIONS)$/.test(method));
}

export function isWriting(outcome: Outcome): boolean {
  return outcome.facts.some(
    (fact) =>
      ((fact.kind === 'request' && fact.fate === 'open') || (fact.kind === 'pending' && fact.work === 'body')) &&
      mayChange(outcome, fact),
  );
}

/** Missing if nothing speaks against the step's writes. A refusal is about one of them, and says nothing of another. */
function wasTurnedDown(facts: Fact[]): boolean | undefined {
  const writes = factsOfKind(facts, 'request').filter(({ write }) => write);
  if (writes.some(isUncertain)) return false;
  const answered = writes.filter(({ fate }) => fate === 'done');
  if (answered.length < writes.length) return answered.length === 0;
  if (!hasFact(facts, 'refusal')) return undefined;
  // One press is often several messages on a socket.
  return answered.reduce((sum, { method, times = 1 }) => sum + (method === 'SEND' ? 1 : times), 0) <= 1;
}

/** A write may go unseen, as by a GET. So a press needs a sign that it was none, such as that the sample's write came later. */
export function mayHaveWritten(outcome: Outcome, { isPrelude = false } = {}): boolean {
  const { verdict, action, effect, wrote, facts } = outcome;
  if (verdict === 'blocked') return wrote === true;
  const wasCutOff = verdict === 'unknown' && (effect === undefined || isPress(outcome) || hasFact(facts, 'error'));
  if (wasCutOff || wrote || isWriting(outcome)) return true;
  const isTurnedDown = wasTurnedDown(facts);
  if (isTurnedDown !== undefined) return !isTurnedDown;
  if (effect === 'write' || factsOfKind(facts, 'request').some((request) => mayChange(outcome, request))) return true;
  if (hasFact(facts, 'invalid') || isPrelude || action === 'download') return false;
  const hasMissed = verdict === 'unmet' || verdict === 'unknown';
  if (effect !== 'page') return hasMissed && action !== 'fill' && effect !== 'field';
  // A press that only led to a form has sent nothing yet.
  return hasMissed || !hasFact(facts, 'fields-shown');
}
