// The chat so far, within a budget. Old results fold to their verdicts, and the oldest steps go. Both happen seldom and
// in large strides, so that from one step to the next the prompt usually only grows, and stays in the provider's cache.
import { tokensOf } from '../../contracts/lines.ts';
import { plural } from '../../contracts/text.ts';
import type { RunEvent } from '../events.ts';
import type { Turn } from '../model.ts';
import { fit } from './fit.ts';

const PICTURE_TOKENS = 1500;
const TURN_TOKENS = 12;
/** After a stride, this much of the budget is in use at most. */
const LOW_WATER = 0.5;
const FOLDED_TOKENS = 120;
const TELLING = /^(verified|changed|no-change|unmet|blocked|unknown|error|!| {2}expected|page |<\/?untrusted>)/;

/** A task, or a reply with the results of its calls. It is kept, folded or dropped as one. */
interface Exchange {
  turns: Turn[];
  tokens: number;
  isTask: boolean;
  hasSnapshot: boolean;
}

export interface History {
  turns: Turn[];
  showsPage: boolean;
}

export function tokensIn(turns: Turn[]): number {
  const textOf = (turn: Turn) => turn.text + (turn.role === 'assistant' ? JSON.stringify(turn.calls) : '');
  const pictures = turns.filter((turn) => turn.role === 'tool' && turn.image).length;
  return turns.reduce((sum, turn) => sum + TURN_TOKENS + tokensOf(textOf(turn)), pictures * PICTURE_TOKENS);
}

export function historyOf(events: RunEvent[], budget: number): History {
  let kept: Exchange[] = [];
  let dropped = 0;
  const total = () => kept.reduce((sum, { tokens }) => sum + tokens, 0);
  for (const exchange of exchangesOf(events)) {
    kept.push(exchange.tokens > budget * 0.7 ? clipped(exchange, budget * 0.7) : exchange);
    if (total() <= budget) continue;
    const latest = kept.at(-1) as Exchange;
    kept = [...kept.slice(0, -1).map(folded), latest];
    const task = kept.findLast(({ isTask }) => isTask);
    while (total() > Math.min(budget, budget * LOW_WATER + latest.tokens)) {
      const oldest = kept.findIndex((each) => each !== task && each !== latest);
      if (oldest < 0) break;
      dropped += kept.splice(oldest, 1).length;
    }
  }

  const taskAt = kept.findLastIndex(({ isTask }) => isTask);
  const turns = kept.slice(kept.findIndex(({ isTask }) => isTask)).flatMap((exchange) => exchange.turns);
  const [first, ...rest] = turns;
  if (first && dropped > 0)
    turns.splice(
      0,
      turns.length,
      { ...first, text: `${first.text}\n\n(${plural(dropped, 'earlier step')} left out)` },
      ...rest,
    );
  // A person may have used the browser between two tasks.
  return { turns, showsPage: kept.slice(taskAt).some(({ hasSnapshot }) => hasSnapshot) };
}

function exchangesOf(events: RunEvent[]): Exchange[] {
  const exchanges: Omit<Exchange, 'tokens'>[] = [];
  for (const event of events) {
    const last = exchanges.at(-1);
    if (event.type === 'start') {
      exchanges.push({ turns: [{ role: 'user', text: event.task }], isTask: true, hasSnapshot: false });
    } else if (event.type === 'reply') {
      const { text, calls, memo } = event;
      // A provider refuses a call that has no result, which is what a run that was cut off leaves behind.
      const lost = 'The run was stopped before this call answered. If it was an action, it may have happened.';
      const results = calls.map(({ id, tool }): Turn => ({ role: 'tool', id, tool, text: lost, failed: true }));
      exchanges.push({
        turns: [{ role: 'assistant', text, calls, memo }, ...results],
        isTask: false,
        hasSnapshot: false,
      });
    } else if (event.type === 'result' && last) {
      const { call, result, text } = event;
      const turn: Turn = {
        role: 'tool',
        id: call.id,
        tool: call.tool,
        text,
        failed: result.exit !== 0,
        image: result.image,
      };
      last.turns = last.turns.map((old) => (old.role === 'tool' && old.id === call.id ? turn : old));
      last.hasSnapshot ||= result.lines.some((line) => /^page( |$)/.test(line));
    } else if (event.type === 'news' && last) {
      const turn = last.turns.at(-1) as Turn;
      last.turns = last.turns.with(-1, { ...turn, text: `${turn.text}\n${event.text}` });
    }
  }
  return exchanges.map((exchange) => ({ ...exchange, tokens: tokensIn(exchange.turns) }));
}

function rewritten(exchange: Exchange, rewrite: (turn: Turn & { role: 'tool' }) => Turn): Exchange {
  const turns = exchange.turns.map((turn) => (turn.role === 'tool' ? rewrite(turn) : turn));
  return { ...exchange, turns, tokens: tokensIn(turns) };
}

function folded(exchange: Exchange): Exchange {
  const fold = (text: string) => {
    if (tokensOf(text) <= FOLDED_TOKENS) return text;
    const telling = text.split('\n').filter((line) => TELLING.test(line));
    return fit(`${telling.join('\n')}\n(the rest is folded away)`, FOLDED_TOKENS);
  };
  return {
    ...rewritten(exchange, (turn) => ({ ...turn, text: fold(turn.text), image: undefined })),
    hasSnapshot: false,
  };
}

/** One step that alone would fill the budget. */
function clipped(exchange: Exchange, budget: number): Exchange {
  const each = (budget - tokensIn(exchange.turns.slice(0, 1))) / (exchange.turns.length - 1) - TURN_TOKENS;
  return rewritten(exchange, (turn) => {
    const image = each > 2 * PICTURE_TOKENS ? turn.image : undefined;
    return { ...turn, image, text: fit(turn.text, each - (image ? PICTURE_TOKENS : 0)) };
  });
}
