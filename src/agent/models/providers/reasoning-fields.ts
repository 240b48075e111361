// Chat Completions has no field for reasoning, so servers have made up their own, and each wants its own back. The SDK
// knows only DeepSeek's `reasoning_content`. This keeps OpenRouter's `reasoning_details` and Ollama's `reasoning`.
import type { MetadataExtractor } from '@ai-sdk/openai-compatible';
import { isObject } from '../json.ts';
import type { Metadata, SdkMessage } from '../sdk.ts';
import type { Received } from '../stream.ts';

type Fields = Metadata[string];
type Detail = Record<string, unknown>;

/** The SDK copies what a message has under this name into the message on the wire. */
const ON_THE_WIRE = 'openaiCompatible';
/** The kinds of detail that are streamed in pieces, each with the field that grows. */
const GROWING: Record<string, string | undefined> = { 'reasoning.text': 'text', 'reasoning.summary': 'summary' };

export const reasoningFields: MetadataExtractor = {
  extractMetadata: async () => undefined,
  createStreamExtractor() {
    let details: Detail[] | undefined;
    let reasoning = '';
    return {
      processChunk(chunk) {
        const delta = (chunk as { choices?: { delta?: Detail | null }[] }).choices?.[0]?.delta ?? {};
        if (typeof delta.reasoning === 'string' && !delta.reasoning_content) reasoning += delta.reasoning;
        if (!Array.isArray(delta.reasoning_details)) return;
        // An empty list has to go back too.
        details ??= [];
        for (const piece of delta.reasoning_details.filter(isObject)) addPiece(details, piece);
      },
      buildMetadata() {
        const fields = details?.length || (details && !reasoning) ? { reasoning_details: details } : { reasoning };
        return details || reasoning ? { [ON_THE_WIRE]: fields as Fields } : undefined;
      },
    };
  },
};

/** A signature covers a whole block, and comes with its last piece. */
function addPiece(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const field = GROWING[String(piece.type)];
  const goesOn = last && last.type === piece.type && last.index === piece.index;
  if (!field || !goesOn || (last.signature && piece[field])) {
    details.push({ ...piece });
    return;
  }
  const words = `${last[field] ?? ''}${piece[field] ?? ''}`;
  for (const [key, value] of Object.entries(piece)) last[key] ||= value;
  if (words) last[field] = words;
}

/** Puts the fields in the place of the reasoning that the SDK has read from them, so that they reach the memo. */
export function withReasoningFields(received: Received): Received {
  const fields = received.metadata?.[ON_THE_WIRE];
  if (!fields) return received;
  // Gemini's signature names the call that it belongs to.
  const named = ((fields.reasoning_details ?? []) as Detail[]).map(({ id }) => id);
  const rest = received.parts
    .filter(({ type }) => type !== 'reasoning')
    .map((part) => (part.type === 'call' && part.id && named.includes(part.id) ? { ...part, keepsId: true } : part));
  return { ...received, parts: [{ type: 'reasoning', text: '', metadata: { [ON_THE_WIRE]: fields } }, ...rest] };
}

/** Moves the fields from a reply's reasoning to the message itself. */
export function givingBack(message: SdkMessage): SdkMessage {
  if (message.role !== 'assistant') return message;
  return { ...message, providerOptions: message.content.find(({ type }) => type === 'reasoning')?.providerOptions };
}
