// A reply as the provider laid it out, with its reasoning and its signatures. It is stored with a chat.
import { z } from 'zod';
import type { ReplyTurn } from '../model.ts';
import type { Metadata } from './sdk.ts';
import type { Received } from './stream.ts';

const metadata = z.custom<Metadata>().optional();
const Memo = z.object({
  version: z.literal(1),
  parts: z.array(
    z.union([
      z.object({ type: z.enum(['text', 'reasoning']), text: z.string(), metadata }),
      z.object({ type: z.literal('call'), id: z.string(), metadata }),
    ]),
  ),
});
type Memo = z.infer<typeof Memo>;

export function memoOf(parts: Received['parts']): Memo | undefined {
  if (!parts.some((part) => part.type === 'reasoning' || part.metadata)) return undefined;
  return Memo.parse({ version: 1, parts });
}

/** The parts of a turn: those of its memo, if that is by `model` and the turn is still as it was written. */
export function layoutOf({ text, calls, memo }: ReplyTurn, model?: string): Memo['parts'] {
  const ids = calls.map(({ id }) => id);
  const parts = memo && memo.model === model ? Memo.safeParse(memo.content).data?.parts : undefined;
  const isIntact =
    parts?.map((part) => (part.type === 'text' ? part.text : '')).join('') === text &&
    parts.flatMap((part) => (part.type === 'call' ? [part.id] : [])).join() === ids.join();
  return isIntact ? parts : [{ type: 'text', text }, ...ids.map((id) => ({ type: 'call' as const, id }))];
}
