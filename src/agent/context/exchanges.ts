// Turns a chat's events into the turns of a prompt, grouped into exchanges that are kept, summarised or dropped whole.
import { tokensOf } from '../../contracts/lines.ts';
import { plural } from '../../text/text.ts';
import { untrusted } from '../../tools/for-models.ts';
import type { Event, Notes, RunEvent } from '../events.ts';
import { gistOf, headingsIn } from '../gist.ts';
import type { ReplyTurn, ResultTurn, Turn } from '../model.ts';
import { fit, MIN_FIT } from './fit.ts';

const PICTURE_TOKENS = 1500;
const TURN_TOKENS = 12;
const FOLDED_TOKENS = 120;
const CUT_OFF = 'The run was stopped before this call answered. If it was an action, it may have happened.';

/** A task, or a reply with the results of its calls. */
export interface ToolExchange {
  turns: Turn[];
  tokens: number;
  /** A `resumed` task goes on from a run that was not finished. */
  task?: 'new' | 'resumed';
  /** The tokens of a reply that are not in its text. */
  reasoning?: number;
  hasSnapshot?: boolean;
  /** By call id: the summary that replaces its result in a long history. */
  gists?: Map<string, string[]>;
  /** What followed it in the prompt that the model answered. `tokens` does not count them. */
  notes?: Notes | undefined;
}

export function tokensIn(turns: Turn[]): number {
  const textOf = (turn: Turn) => turn.text + (turn.role === 'assistant' ? JSON.stringify(turn.calls) : '');
  const pictures = turns.filter((turn) => turn.role === 'tool' && turn.image).length;
  return turns.reduce((sum, turn) => sum + TURN_TOKENS + tokensOf(textOf(turn)), pictures * PICTURE_TOKENS);
}

/** Notes join the last turn, because some models take no user turn after a tool's result. */
export function withNotes(turns: Turn[], notes: Notes = {}): Turn[] {
  const last = turns.at(-1);
  const text = Object.values(notes).join('\n');
  return last && text ? turns.with(-1, { ...last, text: `${last.text}\n\n${text}` }) : turns;
}

function measured(exchange: Omit<ToolExchange, 'tokens'>): ToolExchange {
  return { ...exchange, tokens: tokensIn(exchange.turns) + (exchange.reasoning ?? 0) };
}

export function exchangesOf(events: RunEvent[]): ToolExchange[] {
  const exchanges: Omit<ToolExchange, 'tokens'>[] = [];
  let isFinished = true;
  /** The turn that the model has yet to read, which is where news goes. */
  let unread: Turn | undefined;
  for (const event of events) {
    const last = exchanges.at(-1);
    if (event.type === 'start') {
      // Some models take no user turn after a tool's result.
      if (last?.turns.at(-1)?.role === 'tool')
        exchanges.push({ turns: [{ role: 'assistant', text: '(The run ended here.)', calls: [] }] });
      unread = { role: 'user', text: event.task };
      exchanges.push({ turns: [unread], task: isFinished ? 'new' : 'resumed' });
      isFinished = false;
    } else if (event.type === 'reply' && (event.text.trim() || event.calls.length > 0)) {
      if (last) last.notes = event.notes;
      exchanges.push(exchangeOf(event));
      unread = undefined;
    } else if (event.type === 'result' && last) {
      const { call, result, text } = event;
      unread = last.turns.find((turn) => turn.role === 'tool' && turn.id === call.id);
      if (unread) Object.assign(unread, { text, failed: result.exit !== 0, image: result.image });
      const isPart = call.tool === 'page_read' && (call.input as { on?: unknown } | null)?.on !== undefined;
      const headings = headingsIn(result);
      last.hasSnapshot ||= !isPart && headings.length > 0;
      // A result with no verdict still says in its first line what it is.
      const gist = [...gistOf(result), ...headings];
      last.gists?.set(call.id, gist.length > 0 ? gist : result.lines.slice(0, 1));
    } else if (event.type === 'news' && unread) {
      unread.text += `\n${event.text}`;
      if (unread.role === 'tool') last?.gists?.get(unread.id)?.push(...event.undoing.map((line) => `! ${line}`));
    } else if (event.type === 'end') isFinished = !event.unfinished;
  }
  return exchanges.map(measured);
}

/** A provider refuses a call that has no result, which is what a run that was cut off leaves behind. */
function exchangeOf({ text, calls, memo, usage }: Event<'reply'>): Omit<ToolExchange, 'tokens'> {
  const reply: ReplyTurn = { role: 'assistant', text, calls, memo };
  const answers = calls.map(({ id, tool }): ResultTurn => ({ role: 'tool', id, tool, text: CUT_OFF, failed: true }));
  return {
    turns: [reply, ...answers],
    gists: new Map(),
    reasoning: memo ? Math.max(0, usage.output - tokensIn([reply])) : 0,
  };
}

export function folded(exchange: ToolExchange): ToolExchange {
  const fold = ({ id, text }: ResultTurn) => {
    if (tokensOf(text) <= FOLDED_TOKENS) return text;
    const gist = exchange.gists?.get(id) ?? [];
    return fit(`${untrusted(gist.join('\n'))}\n(the rest is folded away)`, FOLDED_TOKENS);
  };
  const turns = exchange.turns.map((turn) =>
    turn.role === 'tool' ? { ...turn, text: fold(turn), image: undefined } : turn,
  );
  return measured({ ...exchange, turns, hasSnapshot: false });
}

/** A reply and its results within a budget. The results matter more, since the model has not seen them. */
export function clipped(exchange: ToolExchange, budget: number): ToolExchange {
  if (exchange.tokens <= budget) return exchange;
  const [whole, ...all] = exchange.turns as [ReplyTurn, ...ResultTurn[]];
  const size = tokensIn([whole]) + (exchange.reasoning ?? 0);
  const isLong = size + all.length * (TURN_TOKENS + MIN_FIT) > budget * 0.75;
  const reply = isLong ? abridged(whole, budget * 0.75) : whole;
  const answers = all.slice(0, reply.calls.length);

  // The long results share the budget that the short ones leave unused.
  let room = budget - (isLong ? tokensIn([reply]) : size);
  const bySize = answers.toSorted((a, b) => tokensIn([a]) - tokensIn([b]));
  const cut = bySize.map((answer, index) => {
    const share = room / (answers.length - index) - TURN_TOKENS;
    const image = share >= PICTURE_TOKENS + MIN_FIT ? answer.image : undefined;
    const turn = { ...answer, image, text: fit(answer.text, share - (image ? PICTURE_TOKENS : 0)) };
    room -= tokensIn([turn]);
    return turn;
  });
  const turns = [reply, ...answers.map((answer) => cut[bySize.indexOf(answer)] as Turn)];
  return measured({ ...exchange, turns, reasoning: isLong ? 0 : exchange.reasoning });
}

/** A reply without its reasoning and its arguments, and with no more calls than leave room for their results. */
function abridged({ text, calls }: ReplyTurn, budget: number): ReplyTurn {
  const bare = calls.map(({ id, tool }) => ({ id, tool: tool.slice(0, 64), input: {} }));
  for (let count = bare.length; ; count--) {
    const left = count < bare.length ? `, and ${plural(bare.length - count, 'more call')}` : '';
    const words = `${fit(text, budget / 4)}\n(arguments left out${left})`;
    const reply: ReplyTurn = { role: 'assistant', text: words, calls: bare.slice(0, count) };
    if (count <= 1 || tokensIn([reply]) + count * (TURN_TOKENS + MIN_FIT) <= budget) return reply;
  }
}
