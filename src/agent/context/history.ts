// The chat so far, within a budget. It only grows, so that signed reasoning and the provider's cache stay valid, until it
// is full. Then much is freed at once: old results are reduced to their verdicts, and the oldest steps are dropped.
import { tokensOf } from '../../contracts/lines.ts';
import { plural } from '../../text/text.ts';
import type { Notes, RunEvent } from '../events.ts';
import type { Turn } from '../model.ts';
import { clipped, exchangesOf, folded, type ToolExchange, withNotes } from './exchanges.ts';
import { page } from './page.ts';

/** After a compaction, this share of the budget is in use, not counting the latest step. */
const LOW_WATER = 0.5;
/** The most of the room that one step may take. */
const STEP_SHARE = 0.7;
/** For the words that say what was left out. */
const NOTE_TOKENS = 12;

export interface History {
  turns: Turn[];
  showsPage: boolean;
  /** The latest note of each provider that is still in the turns. */
  standing: Notes;
}

const sum = (exchanges: ToolExchange[]) => exchanges.reduce((tokens, each) => tokens + each.tokens, NOTE_TOKENS);

/**
 * The current task is never shortened, nor is the unfinished task that it continues. `pageTokens` are set aside for the
 * page beyond the budget, so the history may use them while it shows the page itself.
 */
export function historyOf(events: RunEvent[], budget: number, pageTokens = 0): History {
  let kept: ToolExchange[] = [];
  let tasks: ToolExchange[] = [];
  let dropped = 0;
  // An exchange's notes come in only after it has been weighed, as they did when it was the last.
  const noted = new Map<ToolExchange, Notes>();
  let notedTokens = 0;
  // A person may have used the browser between two tasks.
  const showsPage = () =>
    kept.slice(kept.findLastIndex(({ task }) => task)).some((each) => each.hasSnapshot || noted.get(each)?.[page.name]);

  for (const exchange of exchangesOf(events)) {
    if (exchange.task) tasks = [...(exchange.task === 'resumed' ? tasks.slice(0, 1) : []), exchange];
    const latest = exchange.task ? exchange : clipped(exchange, (budget - sum(tasks)) * STEP_SHARE);
    kept.push(latest);
    if (sum(kept) + notedTokens > budget + (showsPage() ? pageTokens : 0)) {
      noted.clear();
      notedTokens = 0;
      kept = kept.map((each) => (each.task || each === latest ? each : folded(each)));
      while (sum(kept) > Math.min(budget, budget * LOW_WATER + latest.tokens)) {
        const oldest = kept.findIndex((each) => each !== latest && !tasks.includes(each));
        if (oldest < 0) break;
        dropped += kept.splice(oldest, 1).length;
      }
    }
    noted.set(latest, latest.notes ?? {});
    notedTokens += tokensOf(Object.values(latest.notes ?? {}).join('\n'));
  }

  const gap: Notes = dropped > 0 ? { gap: `(${plural(dropped, 'earlier step')} left out)` } : {};
  const turns = kept
    .slice(kept.findIndex(({ task }) => task))
    .flatMap((each, index) => withNotes(index === 0 ? withNotes(each.turns, gap) : each.turns, noted.get(each)));
  return {
    turns,
    showsPage: showsPage(),
    standing: Object.assign({}, ...noted.values()),
  };
}
