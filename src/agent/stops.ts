// Why a run ends before its model says that it is done, and what that makes of its evidence.
import { type Advice, advise, flag, nextOf } from '../contracts/advice.ts';
import { LOOK_FIRST } from '../contracts/verdicts.ts';
import { questionIn } from '../tools/approval.ts';
import type { Result } from '../tools/tool.ts';
import type { RunEnding, RunEvent } from './events.ts';
import { Ledger } from './ledger.ts';
import type { ModelCall } from './model.ts';
import { STOP_AT } from './repeats.ts';

export type Stop = Pick<RunEnding, 'status' | 'reason' | 'cause'> & { next?: Advice | undefined };

const GAVE_UP: Stop = { status: 'failed', reason: 'the model gave up', cause: 'gave-up' };

export const HAND_OVER: Stop = {
  status: 'needs-user',
  reason: 'the page shows a bot challenge',
  cause: 'challenge',
  next: advise`Answer it yourself, in a session that has a window (${flag('headed')} or ${flag('cdp')}).`,
};

export const overLimit = (limit: string): Stop => ({
  status: 'failed',
  reason: `it reached its limit of ${limit}`,
  cause: 'over-limit',
});

/**
 * `times` is how often the call has had this result. While the run `isStopping`, an unanswered approval is expected.
 */
export function stopAfter(call: ModelCall, result: Result, times: number, isStopping: boolean): Stop | undefined {
  if (result.data.gaveUp) {
    const { needsUser } = (call.input ?? {}) as { needsUser?: unknown };
    return needsUser === true ? { status: 'needs-user', reason: 'the model needs you', cause: 'model-asks' } : GAVE_UP;
  }
  if (result.data.challenge) return HAND_OVER;
  const question = !isStopping && questionIn(result);
  if (question) {
    const next = `${result.data.wrote ? 'It was not' : 'Nothing was'} sent, because there was nobody to ask.`;
    return { status: 'needs-user', reason: question.lines.join('; '), next };
  }
  if (times < STOP_AT) return undefined;
  return {
    status: 'failed',
    reason: `the model made the same call ${times} times, with the same result`,
    cause: 'model-stuck',
  };
}

/** Without a stop, the evidence alone gives the status. */
export function conclude(
  stop: Stop | undefined,
  events: RunEvent[],
): Omit<RunEnding, 'answer' | 'steps' | 'usage' | 'ms'> {
  const ledger = Ledger.of(events);
  const { status, reason, cause, next }: Stop = stop ?? ledger.judge();
  const lookFirst = next ? advise`${LOOK_FIRST} ${next}` : LOOK_FIRST;
  return {
    status: ledger.isInDoubt && status === 'failed' ? 'unknown' : status,
    reason,
    proof: ledger.proof,
    cause,
    evidence: ledger.evidence,
    doubts: ledger.doubts,
    ...nextOf(ledger.isInDoubt ? lookFirst : next),
    unfinished: ledger.isInDoubt || status === 'needs-user' || (stop !== undefined && stop !== GAVE_UP),
  };
}
