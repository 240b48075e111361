// Batches, in a database of their own. Each keeps its file and its choices, so that it can go on in a new panel.
import type { DBSchema } from 'idb';
import type { Batch } from '../../batches/batch.ts';
import type { JournalEntry, RowIdentity } from '../../batches/journal.ts';
import type { TableOptions } from '../../batches/plan.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { committed, database } from './database.ts';

const VERSION = 1;

export interface StoredBatch extends Pick<Batch, 'skipExisting' | 'reconcile'> {
  name: string;
  /** The name of the journal that it shares with an earlier batch. By default it has one of its own name. */
  journal?: string | undefined;
  workflow: string;
  fileName: string;
  reading: TableOptions;
  identity: RowIdentity;
  /** When it was last run, or decided on. */
  at: number;
  /** For the list of batches; the journal has the truth. `done` is missing from the start of a run to its end. */
  rows: number;
  done?: number | undefined;
}

interface Schema extends DBSchema {
  batches: { key: string; value: StoredBatch & { version: number } };
  files: { key: string; value: Uint8Array };
  journal: { key: number; value: { batch: string; entry: JournalEntry }; indexes: { batch: string } };
}

export const openBatches = database<Schema>('batches', (db) => {
  db.createObjectStore('batches', { keyPath: 'name' });
  db.createObjectStore('files');
  db.createObjectStore('journal', { autoIncrement: true }).createIndex('batch', 'batch');
});

const LOCK = 'batch ';

export const journalOf = ({ name, journal = name }: Pick<StoredBatch, 'name' | 'journal'>): string => journal;

/** One window at a time may write to a journal and its batches. Chrome takes the lock back from one that closes. */
export async function holdingBatch<T>(name: string, use: () => Promise<T>): Promise<T> {
  return navigator.locks.request(LOCK + name, { ifAvailable: true }, (lock) => {
    if (lock) return use();
    throw new SurefootError('refused', 'this batch is being run in another window; nothing was sent or changed', {
      cause: 'batch-elsewhere',
      next: 'Wait for it, or pause it there.',
    });
  });
}

/** The journals that some window is writing to. */
export async function heldBatches(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name = '' }) => (name.startsWith(LOCK) ? name.slice(LOCK.length) : []));
}

/** The latest comes first. */
export async function listBatches(): Promise<StoredBatch[]> {
  return (await (await openBatches()).getAll('batches')).sort((a, b) => b.at - a.at);
}

export async function readBatch(name: string): Promise<StoredBatch | undefined> {
  const batch = await (await openBatches()).get('batches', name);
  if (!batch || batch.version === VERSION) return batch;
  throw new SurefootError('failed', `the batch ${name} is of a later format`, {
    cause: 'batch-later-format',
    next: 'Upgrade Surefoot.',
  });
}

/** The batch of this name, or else one that keeps a journal of this name. */
export async function batchUnder(name: string): Promise<StoredBatch | undefined> {
  return (await readBatch(name)) ?? (await listBatches()).find(({ journal }) => journal === name);
}

export const readBatchFile = async (name: string) => (await openBatches()).get('files', name);

/** Without `bytes`, it keeps the file that it has. */
export async function storeBatch(batch: StoredBatch, bytes?: Uint8Array): Promise<void> {
  const transaction = (await openBatches()).transaction(['batches', 'files'], 'readwrite', { durability: 'strict' });
  await committed(
    transaction,
    transaction.objectStore('batches').put({ ...batch, version: VERSION }),
    bytes && transaction.objectStore('files').put(bytes, batch.name),
  );
}

/** Its journal goes with the last batch that has it. */
export async function removeBatch(name: string): Promise<void> {
  const own = journalOf((await readBatch(name)) ?? { name });
  return holdingBatch(own, async () => {
    const isShared = (await listBatches()).some((other) => other.name !== name && journalOf(other) === own);
    const transaction = (await openBatches()).transaction(['batches', 'files', 'journal'], 'readwrite');
    const journal = transaction.objectStore('journal');
    const keys = isShared ? [] : await journal.index('batch').getAllKeys(own);
    await committed(
      transaction,
      Promise.all(keys.map((key) => journal.delete(key))),
      transaction.objectStore('files').delete(name),
      transaction.objectStore('batches').delete(name),
    );
  });
}
