// A model that goes round in circles, or is about to send again what may have gone through.
import { EXIT } from '../contracts/verdicts.ts';
import type { RunEvent } from './events.ts';
import type { ModelCall } from './model.ts';

type Answered = Extract<RunEvent, { type: 'result' }>;

/** Long enough for a cycle of a few steps to show. */
const WINDOW = 16;
export const WARN_AT = 3;
export const STOP_AT = 5;

const keyOf = ({ tool, input }: ModelCall) => JSON.stringify([tool, input]);
/** Refs rise with every load, and would make the same page look new. */
const gistOf = ({ call, result }: Answered) => keyOf(call) + `${result.lines}${result.body}`.replace(/\bref=e\d+/g, '');

function resultsOfRun(events: RunEvent[]): Answered[] {
  return events.slice(events.findLastIndex(({ type }) => type === 'start')).filter((event) => event.type === 'result');
}

/** How often, of late, the last call was made with the same result. Paging through a table is no repetition. */
export function repetitions(events: RunEvent[]): number {
  const recent = resultsOfRun(events).slice(-WINDOW).map(gistOf);
  return recent.filter((gist) => gist === recent.at(-1)).length;
}

/** Whether the call would act again, before anything has been read since an `unknown`. */
export function actsBlindly({ tool, input }: ModelCall, events: RunEvent[]): boolean {
  const last = resultsOfRun(events).findLast(({ result }) => !result.data.withheld);
  const { actions } = (input ?? {}) as { actions?: unknown };
  const looks = Array.isArray(actions) && /^(open|reload|back|dialog)$/.test(actions[0]?.do);
  return (
    last?.result.exit === EXIT.unknown &&
    (tool === 'page_act' ? !looks : keyOf(last.call) === JSON.stringify([tool, input]))
  );
}
