import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { storing } from './stored.ts';

const VERSION = 1;

/** Waits until a transaction has been committed, and words its failure. */
export async function committed(
  transaction: { error: unknown; done: Promise<void> },
  ...requests: unknown[]
): Promise<void> {
  // A request only says that it was aborted. The transaction says why.
  await storing(
    Promise.all([...requests, transaction.done]).catch((error) => Promise.reject(transaction.error ?? error)),
  );
}

/**
 * Returns the function that opens the database. The connection closes when another page deletes or upgrades it, and
 * reopens on the next call.
 */
export function database<Schema extends DBSchema>(name: string, create: (db: IDBPDatabase<Schema>) => void) {
  let opening: Promise<IDBPDatabase<Schema>> | undefined;
  const forget = () => {
    opening = undefined;
  };
  const blocking = (_old: number, _new: number | null, { target }: IDBVersionChangeEvent) => {
    (target as IDBDatabase).close();
    forget();
  };
  return () => {
    opening ??= storing(openDB<Schema>(name, VERSION, { upgrade: create, blocking, terminated: forget }));
    opening.catch(forget);
    return opening;
  };
}
