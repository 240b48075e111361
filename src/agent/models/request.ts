// A prompt as messages that every provider accepts, whatever a model did in earlier turns.
import { mediaTypeOf } from '../../contracts/pictures.ts';
import type { Prompt, ReplyTurn, ResultTurn, Turn } from '../model.ts';
import type { Feature } from './failures.ts';
import { isObject } from './json.ts';
import { layoutOf } from './memo.ts';
import { writeReply, writeResult } from './prompted.ts';
import { plainSchema, wireName } from './schemas.ts';
import type { PartOf, SdkMessage, SdkRequest } from './sdk.ts';

interface Form {
  /** The model whose memos are given back. */
  memosOf?: string;
  pictures: false | 'in results' | 'after results';
  /** Calls and results are written into the text. */
  asText: boolean;
  /** A schema says which of its objects have free keys. */
  marksOpen: boolean;
  /** Every reply must come with reasoning, even one that never had any. */
  needsReasoning: boolean;
}

/** Providers refuse a message with nothing in it. */
const NOTHING = '(nothing)';
/** Some of DeepSeek's models refuse an empty string, and words here would be imitated. */
const BLANK_REASONING: PartOf<'assistant'> = { type: 'reasoning', text: ' ' };

export function requestOf({ system, tools, turns }: Prompt, form: Form): SdkRequest {
  const messages: SdkMessage[] = system ? [{ role: 'system', content: system }] : [];
  // Nothing may come between the results of one reply, so their pictures wait for the last.
  let pictures: PartOf<'user'>[] = [];
  for (const [index, turn] of turns.entries()) {
    append(messages, messageOf(turn, form));
    if (turn.role !== 'tool') continue;
    if (turn.image && form.pictures && (form.asText || form.pictures === 'after results')) {
      pictures.push(textPart(`The picture from ${wireName(turn.tool)}:`), {
        type: 'file',
        mediaType: mediaTypeOf(turn.image),
        data: turn.image,
      });
    }
    if (pictures.length > 0 && turns[index + 1]?.role !== 'tool') {
      append(messages, { role: 'user', content: pictures });
      pictures = [];
    }
  }
  if (form.asText || tools.length === 0) return { prompt: messages };
  return {
    prompt: messages,
    tools: tools.map(({ name, description, inputSchema }) => ({
      type: 'function',
      name: wireName(name),
      description,
      inputSchema: plainSchema(inputSchema, form),
    })),
  };
}

/** What a prompt has that an endpoint might refuse. */
export function featuresOf({ tools, turns }: Prompt): Feature[] {
  const has: [Feature, boolean][] = [
    ['pictures', turns.some((turn) => turn.role === 'tool' && turn.image)],
    ['memos', turns.some((turn) => turn.role === 'assistant' && turn.memo)],
    ['bare replies', turns.some((turn) => turn.role === 'assistant')],
    ['tools', tools.length > 0],
  ];
  return has.filter(([, present]) => present).map(([feature]) => feature);
}

function messageOf(turn: Turn, form: Form): SdkMessage {
  switch (turn.role) {
    case 'user':
      return { role: 'user', content: [textPart(turn.text)] };
    case 'assistant': {
      const parts = form.asText ? [textPart(writeReply(turn))] : replyParts(turn, form);
      const isLacking = form.needsReasoning && !parts.some((part) => part.type === 'reasoning' && part.text);
      return { role: 'assistant', content: isLacking ? [BLANK_REASONING, ...parts] : parts };
    }
    case 'tool':
      return form.asText
        ? { role: 'user', content: [textPart(writeResult(turn))] }
        : { role: 'tool', content: [resultPart(turn, form)] };
  }
}

function replyParts(turn: ReplyTurn, { memosOf }: Form): PartOf<'assistant'>[] {
  if (!turn.text.trim() && turn.calls.length === 0) return [textPart(NOTHING)];
  return layoutOf(turn, memosOf).flatMap((part): PartOf<'assistant'>[] => {
    const providerOptions = part.metadata;
    if (part.type !== 'call') {
      return part.type === 'text' && !part.text.trim() ? [] : [{ type: part.type, text: part.text, providerOptions }];
    }
    return turn.calls
      .filter(({ id }) => id === part.id)
      .map(({ id, tool, input }) => ({
        type: 'tool-call',
        toolCallId: id,
        toolName: wireName(tool),
        input: isObject(input) ? input : {},
        providerOptions,
      }));
  });
}

function resultPart({ id, tool, text, failed, image }: ResultTurn, form: Form): PartOf<'tool'> {
  const words = textPart(text);
  return {
    type: 'tool-result',
    toolCallId: id,
    toolName: wireName(tool),
    output:
      image && form.pictures === 'in results'
        ? { type: 'content', value: [words, { type: 'image-data', mediaType: mediaTypeOf(image), data: image }] }
        : { type: failed ? 'error-text' : 'text', value: words.text },
  };
}

/** Half of a surrogate pair, which a page can hold, makes the whole request invalid JSON to some providers. */
function textPart(text: string): { type: 'text'; text: string } {
  return { type: 'text', text: text.trim() ? text.toWellFormed() : NOTHING };
}

/** Gemini wants the results of one reply in one message, and many chat templates want roles to alternate. */
function append(messages: SdkMessage[], message: SdkMessage): void {
  const last = messages.at(-1);
  if (last?.role === 'tool' && message.role === 'tool') last.content.push(...message.content);
  else if (last?.role === 'user' && message.role === 'user') {
    for (const part of message.content) {
      const before = last.content.at(-1);
      if (before?.type === 'text' && part.type === 'text') before.text += `\n\n${part.text}`;
      else last.content.push(part);
    }
  } else messages.push(message);
}
