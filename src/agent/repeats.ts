// Detects a model that is stuck in a loop, or is about to resend a write that may have gone through.
import { EXIT } from '../contracts/verdicts.ts';
import { hasUncertainWrite } from '../driver/verdict/outcomes.ts';
import { outcomesIn } from '../tools/reply.ts';
import type { Event, RunEvent } from './events.ts';
import type { ModelCall } from './model.ts';

export const WARN_AT = 3;
export const STOP_AT = 5;

const LOOKS = /^(open|reload|back|dialog)$/;

/** Refs rise with every load, and would make the same page look new. */
const gistOf = ({ call, result }: Event<'result'>) =>
  JSON.stringify([call.tool, call.input]) + `${result.lines}${result.body}`.replace(/\bref=e\d+/g, '');

/**
 * How often the last call has had the same result since the last progress. Returning to a list between records is not a
 * loop.
 */
export function repetitions(events: RunEvent[]): number {
  const seen = new Set<string>();
  let recent: string[] = [];
  for (const event of events.slice(events.findLastIndex(({ type }) => type === 'start'))) {
    if (event.type !== 'result') continue;
    const gist = gistOf(event);
    if (event.result.exit === EXIT.ok && !seen.has(gist)) recent = [];
    seen.add(gist);
    recent.push(gist);
  }
  return recent.filter((gist) => gist === recent.at(-1)).length;
}

/**
 * Whether this call would act without the page having been read since an `unknown` or a server's error, in any run of
 * the chat.
 */
export function actsBlindly(call: ModelCall, events: RunEvent[]): boolean {
  const { actions } = (call.input ?? {}) as { actions?: unknown };
  if (call.tool === 'page_act' && Array.isArray(actions) && actions.every((each) => LOOKS.test(each?.do))) return false;

  const answered = new Set([call.id]);
  for (const event of events.toReversed()) {
    if (event.type === 'call' && event.acts && !answered.has(event.call.id)) return true;
    if (event.type !== 'result') continue;
    answered.add(event.call.id);
    const { exit, data } = event.result;
    if (exit === EXIT.usage || data.gaveUp) continue;
    return (
      exit === EXIT.unknown || (exit === EXIT.failed && outcomesIn(event.result).slice(-1).some(hasUncertainWrite))
    );
  }
  return false;
}
