// The audit log, in a database of its own. The oldest entries make way.
import type { DBSchema } from 'idb';
import type { AuditEntry, AuditPort } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { database } from './database.ts';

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

/** The latest comes first. */
export async function readAudit(): Promise<AuditEntry[]> {
  return (await (await open()).getAll('entries')).reverse();
}
