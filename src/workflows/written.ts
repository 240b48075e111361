// Whether a step may have written. A row is sent again without asking only if none of its steps may have.
import { type Fact, factsOfKind, hasFact, type RequestFact } from '../contracts/facts.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { isUncertain } from '../driver/verdict/outcomes.ts';

/** It used a control that may be for anything, as opposed to setting a field, searching or going somewhere. */
const isPress = ({ effect }: Outcome) => effect === 'page' || effect === 'write';

/**
 * After a press, any unsafe method counts: a request that the driver took for a query or a third party's may be the
 * write.
 */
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

/**
 * Whether the step's writes were all refused; missing if there is no sign of a refusal. One refusal covers only one
 * write.
 */
function wasRefused(facts: Fact[]): boolean | undefined {
  const writes = factsOfKind(facts, 'request').filter(({ write }) => write);
  if (writes.some(isUncertain)) return false;
  const answered = writes.filter(({ fate }) => fate === 'done');
  if (answered.length < writes.length) return answered.length === 0;
  if (!hasFact(facts, 'refusal')) return undefined;
  // One press is often several messages on a socket.
  return answered.reduce((sum, { method, times = 1 }) => sum + (method === 'SEND' ? 1 : times), 0) <= 1;
}

/**
 * A write can go unseen, as with a GET. So a press counts as one unless something shows that it was not, such as that
 * the sample's write came at a later step.
 */
export function mayHaveWritten(outcome: Outcome, { precedesWrite = false } = {}): boolean {
  const { verdict, action, effect, wrote, facts } = outcome;
  if (verdict === 'blocked') return wrote === true;
  const wasCutOff = verdict === 'unknown' && (effect === undefined || isPress(outcome) || hasFact(facts, 'error'));
  if (wasCutOff || wrote || isWriting(outcome)) return true;
  const isRefused = wasRefused(facts);
  if (isRefused !== undefined) return !isRefused;
  if (effect === 'write' || factsOfKind(facts, 'request').some((request) => mayChange(outcome, request))) return true;
  if (hasFact(facts, 'invalid') || precedesWrite || action === 'download') return false;
  const hasMissed = verdict === 'unmet' || verdict === 'unknown';
  if (effect !== 'page') return hasMissed && action !== 'fill' && effect !== 'field';
  // A press that only led to a form has sent nothing yet.
  return hasMissed || !hasFact(facts, 'fields-shown');
}
