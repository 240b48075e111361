// Whether doing a chat's last task again could do something twice.
import { partsFrom, type RunEvent } from '../../agent/events.ts';
import type { Fact } from '../../contracts/facts.ts';
import { EXIT, type Outcome } from '../../contracts/verdicts.ts';
import { newsIn, outcomesIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';

/** `sure`: a site has taken a write. `maybe`: something was done that cannot be shown to have changed nothing. */
export type EarlierWrite = 'sure' | 'maybe';

/** It looks at every try of that task, and at the unfinished task that it went on with. */
export function earlierWriteIn(chat: RunEvent[]): EarlierWrite | undefined {
  const runs = partsFrom('start', chat);
  const isFinished = (run: RunEvent[] = []) => run.some((event) => event.type === 'end' && !event.unfinished);
  const first = runs.findLastIndex(([start], at) => at === 0 || (!start.again && isFinished(runs[at - 1])));
  const tries = runs.slice(Math.max(first, 0));
  const outcomes = tries.flat().flatMap((event) => (event.type === 'result' ? outcomesIn(event.result) : []));
  if (outcomes.some(({ proof }) => proof === 'stored' || proof === 'accepted')) return 'sure';
  return outcomes.some(mayHaveChanged) || tries.some(hasUnjudgedChange) ? 'maybe' : undefined;
}

/** A press that sent nothing may still have changed what a page keeps in the browser. */
function mayHaveChanged({ verdict, effect, wrote, dryRun }: Outcome): boolean {
  if (wrote || verdict === 'unknown') return true;
  return verdict !== 'blocked' && !dryRun && (effect === 'write' || effect === 'page');
}

const isWrite = (fact: Fact) => fact.kind === 'request' && fact.write;

/** A call that was cut off, a script or another program's tool, or a write that came between two actions. */
function hasUnjudgedChange(run: RunEvent[]): boolean {
  const resultAfter = (at: number) => run.slice(at).find((event) => event.type === 'result')?.result;
  return run.some((event, at) => {
    if (event.type === 'news') return event.facts.some(isWrite);
    if (event.type === 'result') return newsIn(event.result)?.facts.some(isWrite);
    return event.type === 'call' && event.acts && ranUnjudged(resultAfter(at));
  });
}

function ranUnjudged(result: Result | undefined): boolean {
  if (!result) return true;
  const { exit, data } = result;
  return outcomesIn(result).length === 0 && exit !== EXIT.usage && !data.declined && data.mayHaveWritten !== false;
}
