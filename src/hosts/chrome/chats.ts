// Chats, in a database of their own: a line about each, and its events as they happen.

import type { DBSchema } from 'idb';
import type { RunEvent, RunStatus } from '../../agent/events.ts';
import type { Revision } from '../../agent/secrets.ts';
import { upgradeEvent } from '../../agent/upgrade-event.ts';
import { committed, database } from './database.ts';

interface RunSummary {
  task: string;
  at: number;
  status: RunStatus | 'unfinished';
}

export interface ChatSummary {
  id: string;
  /** When it was last written to. */
  at: number;
  runs: RunSummary[];
}

interface Schema extends DBSchema {
  chats: { key: string; value: ChatSummary };
  /** Pictures have an object store of their own, so that a chat opens without loading them. */
  events: {
    key: number;
    value: { chat: string; shelf: string; event: RunEvent };
    indexes: { chat: string; shelf: string };
  };
}

const open = database<Schema>('chats', (db) => {
  db.createObjectStore('chats', { keyPath: 'id' });
  const events = db.createObjectStore('events', { autoIncrement: true });
  for (const index of ['chat', 'shelf'] as const) events.createIndex(index, index);
});

/** The one that was last written to comes first. */
export async function listChats(): Promise<ChatSummary[]> {
  return (await (await open()).getAll('chats')).sort((a, b) => b.at - a.at);
}

export async function readChat(id: string, { pictures }: { pictures: boolean }): Promise<RunEvent[]> {
  const stored = await (await open()).getAllFromIndex('events', pictures ? 'chat' : 'shelf', id);
  return stored.map(({ event }) => upgradeEvent(event));
}

/** Events are stored in the order of the calls. */
export async function storeEvent(id: string, event: RunEvent): Promise<void> {
  const transaction = (await open()).transaction(['chats', 'events'], 'readwrite');
  const summarise = async () => {
    const chats = transaction.objectStore('chats');
    const { runs = [] } = (await chats.get(id)) ?? {};
    const last = runs.at(-1);
    if (event.type === 'start') runs.push({ task: event.task, at: event.at, status: 'unfinished' });
    else if (event.type === 'end' && last) last.status = event.status;
    await chats.put({ id, at: event.at, runs });
  };
  const shelf = event.type === 'picture' ? 'pictures' : id;
  await committed(transaction, transaction.objectStore('events').add({ chat: id, shelf, event }), summarise());
}

/** Rewrites the events that are stored so far, and the tasks in the chat's line. */
export async function reviseChat(id: string, revision: Revision): Promise<void> {
  const transaction = (await open()).transaction(['chats', 'events'], 'readwrite');
  const rewrite = async () => {
    const tasks = new Map<number, string>();
    for await (const cursor of transaction.objectStore('events').index('shelf').iterate(id)) {
      const event = revision(cursor.value.event);
      if (event.type === 'start') tasks.set(event.at, event.task);
      await cursor.update({ ...cursor.value, event });
    }
    const chats = transaction.objectStore('chats');
    const chat = await chats.get(id);
    const runs = chat?.runs.map((run) => ({ ...run, task: tasks.get(run.at) ?? run.task }));
    if (chat && runs) await chats.put({ ...chat, runs });
  };
  await committed(transaction, rewrite());
}

export async function removeChat(id: string): Promise<void> {
  const transaction = (await open()).transaction(['chats', 'events'], 'readwrite');
  const events = transaction.objectStore('events');
  const keys = await events.index('chat').getAllKeys(id);
  await committed(
    transaction,
    Promise.all(keys.map((key) => events.delete(key))),
    transaction.objectStore('chats').delete(id),
  );
}
