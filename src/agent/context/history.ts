// The chat so far, within a budget. Old results are reduced to their verdicts, and the oldest steps are dropped. This
// compaction is rare and frees a lot at once, so that the prompt usually only grows and stays in the provider's cache.
import { plural } from '../../text/text.ts';
import type { RunEvent } from '../events.ts';
import type { Turn } from '../model.ts';
import { clipped, exchangesOf, folded, type ToolExchange } from './exchanges.ts';

/** After a compaction, this share of the budget is in use, not counting the latest step. */
const LOW_WATER = 0.5;
/** The most of the room that one step may take. */
const STEP_SHARE = 0.7;
/** For the words that say what was left out. */
const NOTE_TOKENS = 12;

export interface History {
  turns: Turn[];
  showsPage: boolean;
}

const sum = (exchanges: ToolExchange[]) => exchanges.reduce((tokens, each) => tokens + each.tokens, NOTE_TOKENS);

/** The current task is never shortened, nor is the unfinished task that it continues. */
export function historyOf(events: RunEvent[], budget: number): History {
  let kept: ToolExchange[] = [];
  let tasks: ToolExchange[] = [];
  let dropped = 0;
  for (const exchange of exchangesOf(events)) {
    if (exchange.task) tasks = [...(exchange.task === 'resumed' ? tasks.slice(0, 1) : []), exchange];
    const latest = exchange.task ? exchange : clipped(exchange, (budget - sum(tasks)) * STEP_SHARE);
    kept.push(latest);
    if (sum(kept) <= budget) continue;

    kept = kept.map((each) => (each.task || each === latest ? each : folded(each)));
    while (sum(kept) > Math.min(budget, budget * LOW_WATER + latest.tokens)) {
      const oldest = kept.findIndex((each) => each !== latest && !tasks.includes(each));
      if (oldest < 0) break;
      dropped += kept.splice(oldest, 1).length;
    }
  }

  const [first, ...rest] = kept.slice(kept.findIndex(({ task }) => task)).flatMap(({ turns }) => turns);
  const note = dropped > 0 ? `\n\n(${plural(dropped, 'earlier step')} left out)` : '';
  return {
    turns: first ? [{ ...first, text: first.text + note }, ...rest] : [],
    // A person may have used the browser between two tasks.
    showsPage: kept.slice(kept.findLastIndex(({ task }) => task)).some(({ hasSnapshot }) => hasSnapshot),
  };
}
