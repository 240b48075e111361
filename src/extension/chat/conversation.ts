// The chat that the panel shows, and the task that runs in it.

import { assemble } from '../../agent/assemble.ts';
import type { RunEvent, TaskTerms } from '../../agent/events.ts';
import type { Revision } from '../../agent/secrets.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { lending } from '../../hosts/chrome/attachments.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { readChat, reviseChat, storeEvent } from '../../hosts/chrome/chats.ts';
import { tabOf } from '../../hosts/chrome/debugger.ts';
import { config, switches } from '../../hosts/chrome/settings.ts';
import { tabInFront } from '../../hosts/chrome/work-tabs.ts';
import type { Answer, Approver, Question } from '../../tools/approval.ts';
import { askUser } from '../shell/ask.ts';
import { route } from '../shell/route.ts';
import { service, withBrowser, working } from '../shell/work.ts';
import { useCell } from '../use-cell.ts';
import { attached } from './attached.ts';
import { type EarlierWrite, earlierWriteIn } from './earlier-writes.ts';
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
  /** The tab that its last task is or was in. */
  tabId?: number | undefined;
  /** The draft is to take the place of the last message. */
  isEditing?: boolean;
  /** A new try of the last task, which waits for the user's word because the earlier one may have written. */
  redoing?: { task: string; earlier: EarlierWrite } | undefined;
}

const blank = (): Conversation => ({ id: `c${crypto.randomUUID().slice(0, 8)}`, events: [], streamed: '' });

export const conversation = new Cell(blank());
/** What is typed and not yet sent. */
export const draft = new Cell('');

const change = (part: Partial<Conversation>) => conversation.set({ ...conversation.get(), ...part });

function turnTo(other: Conversation): void {
  if (other.id !== conversation.get().id) attached.set([]);
  conversation.set(other);
}

/** The id of the chat in which a task is running. */
export function useLiveChat(): string | undefined {
  return useCell(working)?.work === 'task' ? conversation.get().id : undefined;
}

export function startChat(): void {
  turnTo(blank());
  route.set({ tab: 'chat' });
}

/** For a chat that has been deleted. */
export function forgetChat(id: string): void {
  if (conversation.get().id === id) turnTo(blank());
}

export async function openChat(id: string): Promise<void> {
  await readChat(id, { pictures: false }).then(
    (events) => turnTo({ id, events, streamed: '' }),
    (error) => change({ error }),
  );
  route.set({ tab: 'chat' });
}

export function edit(task: string): void {
  draft.set(task);
  change({ isEditing: true });
}

export function stopEditing(): void {
  draft.set('');
  change({ isEditing: false });
}

/** Sends a task in the place of the last one, but asks first if that could write twice. */
export async function redo(task: string): Promise<void> {
  const earlier = restraintNow() ? undefined : earlierWriteIn(conversation.get().events);
  if (earlier) change({ redoing: { task, earlier } });
  else await send(task, { again: true });
}

export const withdrawRedo = (): void => change({ redoing: undefined });

const restraintNow = () => (config.get().readOnly ? 'read-only' : switches.get().restraint);

/** If the task cannot start, its words go back to the draft. */
export async function send(task: string, { again }: Pick<TaskTerms, 'again'> = {}): Promise<void> {
  const { events: earlier, isEditing } = conversation.get();
  const files = attached.get();
  const terms = { restraint: restraintNow(), attached: files.map(({ name }) => name), again };
  change({ error: undefined, isEditing: false, redoing: undefined });
  if (!again || isEditing) draft.set('');
  const work = (signal: AbortSignal) => inItsTab(again, () => lending(files, (port) => run(task, terms, port, signal)));
  await withBrowser('task', work).catch((error) => change({ error }));
  if (conversation.get().events !== earlier || draft.get()) return;
  draft.set(task);
  change({ isEditing: again === true });
}

/** A task begins in the tab that the user is looking at as they send it. A new try, or an answer, stays in the last one's. */
async function inItsTab(again: boolean | undefined, work: () => Promise<void>): Promise<void> {
  const { events, tabId } = conversation.get();
  const last = events.at(-1);
  const goesOn = again || (last?.type === 'end' && last.status === 'needs-user');
  const [earlier, inFront] = await Promise.all([tabOf(goesOn ? tabId : undefined), tabInFront()]);
  const unsubscribe = service.tabId.subscribe(() => change({ tabId: service.tabId.get() }));
  service.tabId.set((earlier?.url?.startsWith('http') ? earlier : inFront)?.id);
  await work().finally(unsubscribe);
}

async function run(task: string, terms: TaskTerms, files: FilesPort, stopped: AbortSignal): Promise<void> {
  const { id, events } = conversation.get();
  const unstorable = new AbortController();
  const signal = AbortSignal.any([stopped, unstorable.signal]);
  let stored: Promise<unknown> = Promise.resolve();

  const onEvent = (given: RunEvent) => {
    const event = given.type === 'start' ? { ...given, ...terms } : given;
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
  const parts = partsOf(terms, files, { approver, complain: (notice) => notices.push(notice) });
  const agent = await assemble(parts, signal);
  try {
    const running = agent.run(task, [...events], { onEvent, onRevision }, signal);
    for (const message of notices) onEvent({ type: 'notice', message, aboutServer: true, at: Date.now() });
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
