// From what was received to a reply whose every call the loop can answer.
import { tokensOf } from '../../contracts/lines.ts';
import { quote } from '../../text/text.ts';
import type { ModelCall, ModelReply, Prompt, Usage } from '../model.ts';
import { parseArguments } from './json.ts';
import { memoOf } from './memo.ts';
import { wireName } from './schemas.ts';
import { BadReply, type RawCall, type Received } from './stream.ts';

/** Stands for the tool of a call that names none. */
const UNNAMED = 'unnamed';

const CUT_BY_LIMIT = 'the reply reached the output limit before it was whole; write less at a time';

export function replyOf(received: Received, prompt: Prompt, model: string): ModelReply {
  const { unified, raw } = received.finish;
  const parts = withUniqueIds([...received.parts, ...withheldCall(raw)], prompt);
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const written = parts.filter((part) => part.type === 'call');
  if (unified === 'content-filter') throw new BadReply('declined', text.trim() || raw);
  if (raw === 'model_context_window_exceeded') throw new BadReply('no room');
  // Half an answer must not pass for the model's last word.
  if (unified === 'length' && written.length === 0) throw new BadReply('too long');
  if ((unified === 'error' || unified === 'other') && !isEnding(raw)) throw new BadReply('unfinished', raw);

  // Even a call that was whole before the limit may depend on one that never came.
  const calls = written.map((call) =>
    callOf(unified === 'length' ? { ...call, malformed: CUT_BY_LIMIT } : call, prompt),
  );
  const content = memoOf(parts);
  return { text, calls, usage: usageOf(received, prompt), ...(content && { memo: { model, content } }) };
}

/** Gemini keeps back a call that it cannot parse, and says only that there was one. */
function withheldCall(reason: string | undefined): RawCall[] {
  if (reason !== 'MALFORMED_FUNCTION_CALL') return [];
  return [{ type: 'call', id: '', tool: UNNAMED, arguments: '', malformed: 'the call could not be parsed' }];
}

/**
 * Servers name a normal finish in many ways, such as `eos`. Gemini's malformed call counts too, as the model can retry
 * it.
 */
function isEnding(reason: string | undefined): boolean {
  return /^(eos|stop|end|MALFORMED_FUNCTION_CALL)/i.test(reason ?? '');
}

function callOf({ id, tool: named, arguments: written, malformed }: RawCall, { tools }: Prompt): ModelCall {
  const tool = tools.find(({ name }) => wireName(name) === named)?.name ?? (named || UNNAMED);
  const input = malformed ? undefined : parseArguments(written);
  if (input) return { id, tool, input };
  return {
    id,
    tool,
    input: {},
    malformed: malformed ?? `its arguments are no whole JSON object: ${quote(written, 200)}`,
  };
}

/**
 * Keeps a call's id if every provider would accept it. A short id is replaced: it is a counter that restarts in each
 * reply.
 */
function withUniqueIds(parts: Received['parts'], { turns }: Prompt): Received['parts'] {
  const taken = new Set(turns.flatMap((turn) => (turn.role === 'assistant' ? turn.calls.map(({ id }) => id) : [])));
  return parts.map((part) => {
    if (part.type !== 'call') return part;
    const id = (part.keepsId || /^[\w-]{8,40}$/.test(part.id)) && !taken.has(part.id) ? part.id : newId();
    taken.add(id);
    return { ...part, id };
  });
}

/** Mistral's templates take nine letters or digits, and nothing else. */
function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(9)), (byte) => (byte % 36).toString(36)).join('');
}

function usageOf({ usage, parts }: Received, { system, tools, turns }: Prompt): Usage {
  const asked = () => [system, JSON.stringify(tools), ...turns.map(({ text }) => text)].join('\n');
  const said = () => parts.map((part) => (part.type === 'call' ? part.tool + part.arguments : part.text)).join('\n');
  return {
    input: usage?.inputTokens.total || tokensOf(asked()),
    cached: usage?.inputTokens.cacheRead ?? 0,
    output: usage?.outputTokens.total || tokensOf(said()),
  };
}
