// The chat that the panel shows, and the task that runs in it.

import { assemble } from '../../agent/assemble.ts';
import type { RunEvent } from '../../agent/events.ts';
import type { Revision } from '../../agent/secrets.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { readChat, reviseChat, storeEvent } from '../../hosts/chrome/chats.ts';
import type { Answer, Approver, Question } from '../../tools/approval.ts';
import { askUser } from '../shell/ask.ts';
import { route } from '../shell/route.ts';
import { withBrowser, working } from '../shell/work.ts';
import { useCell } from '../use-cell.ts';
import { partsOf } from './parts.ts';

export interface Asking {
  question: Question;
  answer(answer: Answer): void;
}

interface Conversation {
  id: string;
  events: RunEvent[];
  /** The reply that is coming in. */
  streamed: string;
  asking?: Asking | undefined;
  /** What kept a task from starting, or from being stored. */
  error?: unknown;
}

const blank = (): Conversation => ({ id: `c${crypto.randomUUID().slice(0, 8)}`, events: [], streamed: '' });

export const conversation = new Cell(blank());
/** What is typed and not yet sent. */
export const draft = new Cell('');

const change = (part: Partial<Conversation>) => conversation.set({ ...conversation.get(), ...part });

/** The id of the chat in which a task is running. */
export function useLiveChat(): string | undefined {
  return useCell(working)?.work === 'task' ? conversation.get().id : undefined;
}

export function startChat(): void {
  conversation.set(blank());
  route.set({ tab: 'chat' });
}

/** For a chat that has been deleted. */
export function forgetChat(id: string): void {
  if (conversation.get().id === id) conversation.set(blank());
}

export async function openChat(id: string): Promise<void> {
  await readChat(id, { pictures: false }).then(
    (events) => conversation.set({ id, events, streamed: '' }),
    (error) => change({ error }),
  );
  route.set({ tab: 'chat' });
}

/** If the task cannot start, its words go back to the draft. */
export async function send(task: string): Promise<void> {
  const earlier = conversation.get().events;
  change({ error: undefined });
  draft.set('');
  await withBrowser('task', (signal) => run(task, signal)).catch((error) => change({ error }));
  if (conversation.get().events === earlier && !draft.get()) draft.set(task);
}

async function run(task: string, stopped: AbortSignal): Promise<void> {
  const { id, events } = conversation.get();
  const unstorable = new AbortController();
  const signal = AbortSignal.any([stopped, unstorable.signal]);
  let stored: Promise<unknown> = Promise.resolve();

  const onEvent = (event: RunEvent) => {
    const now = conversation.get();
    if (event.type === 'text') return change({ streamed: now.streamed + event.delta });
    // No task goes on unrecorded.
    stored = storeEvent(id, event).catch((error) => unstorable.abort(error));
    if (event.type !== 'picture') change({ events: [...now.events, event], streamed: '' });
  };
  const onRevision = (revise: Revision) => {
    stored = reviseChat(id, revise).catch((error) => unstorable.abort(error));
    change({ events: conversation.get().events.map(revise) });
  };
  const notices: string[] = [];
  const parts = partsOf(approver, (notice) => notices.push(notice));
  const agent = await assemble(parts, signal);
  try {
    const running = agent.run(task, [...events], { onEvent, onRevision }, signal);
    for (const message of notices) onEvent({ type: 'notice', message, at: Date.now() });
    await running;
    await stored;
    unstorable.signal.throwIfAborted();
  } finally {
    await agent.close();
  }
}

const approver: Approver = (question, signal) =>
  askUser<Answer>((answer) => change({ asking: { question, answer } }), 'no', signal).finally(() =>
    change({ asking: undefined }),
  );
