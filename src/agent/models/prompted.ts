// Tool calls for an endpoint that has none. The form is the one that most open models were taught.
import type { Prompt, ReplyTurn, ResultTurn } from '../model.ts';
import { plainSchema } from './schemas.ts';
import type { Received } from './stream.ts';
import { findCalls } from './written-calls.ts';

const PROTOCOL = `To use a tool, write its name and its arguments as JSON in this form, and then stop:
<tool_call>{"name": "TOOL", "arguments": {"PARAMETER": "VALUE"}}</tool_call>
The result comes back in <tool_result>. Never write a result yourself. A reply without a tool call is your last word.`;

export function withProtocol({ system, tools, turns }: Prompt): Prompt {
  const listed = tools.map(
    ({ name, description, inputSchema }) =>
      `- ${name}: ${description}\n  Arguments: ${JSON.stringify(plainSchema(inputSchema))}`,
  );
  return {
    system: [system, `Your tools:\n${listed.join('\n')}`, PROTOCOL].join('\n\n'),
    tools: [],
    turns: turns.map((turn) => ({ ...turn, text: withoutTags(turn.text) })),
  };
}

export function writeReply({ text, calls }: ReplyTurn): string {
  const written = calls.map(
    ({ tool, input }) => `<tool_call>${JSON.stringify({ name: tool, arguments: input })}</tool_call>`,
  );
  return [text, ...written].join('\n').trim();
}

export function writeResult({ text }: ResultTurn): string {
  return `<tool_result>\n${text}\n</tool_result>`;
}

/** So that a page can neither end its result nor show the model a call of ours. */
function withoutTags(text: string): string {
  return text.replace(/<(?=\/?tool_(call|result))/gi, '&lt;');
}

/** Passes prose on as it streams, and holds back all from the first mark that might begin a call. */
export class PromptedReply {
  readonly #prompt: Prompt;
  readonly #onText: (delta: string) => void;
  #heard = '';
  #shown = '';
  #isHolding = false;

  constructor(prompt: Prompt, onText: (delta: string) => void) {
    this.#prompt = prompt;
    this.#onText = onText;
  }

  hear(delta: string): void {
    if (this.#isHolding) return;
    const mark = delta.search(/[<{[`]/);
    this.#isHolding = mark >= 0;
    this.#heard += this.#isHolding ? delta.slice(0, mark) : delta;
    this.#show(this.#heard.trim());
  }

  finish(received: Received): Received {
    const whole = received.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
    const { text, calls } = findCalls(whole, this.#prompt);
    this.#show(text);
    // Some servers recognise the form, and hand us the calls themselves.
    const parsed = received.parts.filter((part) => part.type === 'call');
    return { ...received, parts: [{ type: 'text', text }, ...(parsed.length > 0 ? parsed : calls)] };
  }

  #show(text: string): void {
    if (text.length > this.#shown.length && text.startsWith(this.#shown)) this.#onText(text.slice(this.#shown.length));
    this.#shown = text;
  }
}
