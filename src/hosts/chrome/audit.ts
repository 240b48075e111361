// The audit log, in a database of its own. The oldest entries make way.
import type { DBSchema } from 'idb';
import type { AuditEntry, AuditPort } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { committed, database } from './database.ts';

const MAX_ENTRIES = 20_000;

interface Schema extends DBSchema {
  entries: { key: number; value: AuditEntry };
}

const open = database<Schema>('audit', (db) => db.createObjectStore('entries', { autoIncrement: true }));

export const audit: AuditPort = {
  // The action has happened. Full storage must not take its verdict away.
  append: (entry) => unawaited(add(entry)),
};

async function add(entry: AuditEntry): Promise<void> {
  const { store } = (await open()).transaction('entries', 'readwrite');
  await store.delete(IDBKeyRange.upperBound((await store.add(entry)) - MAX_ENTRIES));
}

/** Adds the entries that it lacks, as far as there is room. Those that are here make no way for them. */
export async function mergeAudit(given: AuditEntry[]): Promise<void> {
  const markOf = ({ time, tool, ms }: AuditEntry) => `${time} ${tool} ${ms}`;
  const transaction = (await open()).transaction('entries', 'readwrite');
  const here = await transaction.store.getAll();
  const marks = new Set(here.map(markOf));
  const news = given.filter((entry) => !marks.has(markOf(entry)));
  const fitting = news.slice(Math.max(0, here.length + news.length - MAX_ENTRIES));
  await committed(transaction, Promise.all(fitting.map((entry) => transaction.store.add(entry))));
}

/** The latest comes first. */
export async function readAudit(): Promise<AuditEntry[]> {
  return (await (await open()).getAll('entries')).reverse().sort((a, b) => b.time.localeCompare(a.time));
}
