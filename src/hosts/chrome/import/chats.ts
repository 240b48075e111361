// A chat that is here already gains what the file has beyond its end. One that went another way is kept beside it.
import { z } from 'zod';
import type { RunEvent } from '../../../agent/events.ts';
import { upgradeEvent } from '../../../agent/upgrade-event.ts';
import { messageOf } from '../../../contracts/errors.ts';
import { readChat, storeEvent } from '../chats.ts';
import { damaged, type Export, rowsOf } from './file.ts';

const texts = z.array(z.string());
const call = z.looseObject({ id: z.string(), tool: z.string() });
const usage = z.looseObject({ input: z.number(), output: z.number() });
const result = z.looseObject({ exit: z.number(), lines: texts, data: z.looseObject({}) });
const eventOf = (type: string, shape: z.ZodRawShape) =>
  z.looseObject({ type: z.literal(type), at: z.number(), ...shape });

/** What the panel and the prompt cannot do without. */
const eventSchema = z.discriminatedUnion('type', [
  eventOf('start', { task: z.string(), attached: texts.optional() }),
  eventOf('step', {}),
  eventOf('reply', { text: z.string(), calls: z.array(call), usage }),
  eventOf('call', { call }),
  eventOf('approval', { question: texts, approved: z.boolean() }),
  eventOf('result', { call, result, text: z.string() }),
  eventOf('news', { undoing: texts, notes: texts, text: z.string() }),
  eventOf('picture', { image: z.base64() }),
  eventOf('notice', { message: z.string() }),
  eventOf('end', { status: z.string(), reason: z.string(), evidence: texts, doubts: texts, usage, ms: z.number() }),
]);

type Chats = Map<string, RunEvent[]>;

/** A chat's line in the list is made anew from its events. */
export function chatsIn(found: Export): Chats {
  const chats: Chats = new Map();
  for (const { key, value } of rowsOf(found, 'chats', 'events', z.object({ chat: z.string(), event: eventSchema }))) {
    const event = value.event as unknown as RunEvent;
    try {
      upgradeEvent(event);
    } catch (error) {
      throw damaged(`event ${key}: ${messageOf(error)}`);
    }
    if (!chats.get(value.chat)?.push(event)) chats.set(value.chat, [event]);
  }
  return chats;
}

/** Returns how many have gained anything. */
export async function mergeChats(chats: Chats): Promise<number> {
  let count = 0;
  for (const [id, events] of chats) if (await mergeChat(id, events)) count++;
  return count;
}

async function mergeChat(id: string, events: RunEvent[]): Promise<boolean> {
  const here = await readChat(id, { pictures: true });
  // Their words may differ, since a secret is cleared from a chat after the fact.
  const parts = here.some(({ type, at }, index) => {
    const other = events[index];
    return other !== undefined && (other.type !== type || other.at !== at);
  });
  if (parts) return mergeChat(`${id}i`, events);
  for (const event of events.slice(here.length)) await storeEvent(id, event);
  return events.length > here.length;
}
