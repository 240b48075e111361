// Single runs of workflows, in a database of their own.
import type { DBSchema } from 'idb';
import type { About, Cause, ErrorCode } from '../../contracts/errors.ts';
import type { Outcome } from '../../contracts/verdicts.ts';
import type { Attempt, Parameter } from '../../workflows/rows.ts';
import { committed, database } from './database.ts';

export interface GivenValue {
  name: string;
  type: Parameter['type'];
  value: string;
}

export interface TrialEnding {
  outcomes: Outcome[];
  /** Missing if an error kept it from starting. */
  attempt?: Attempt | undefined;
  error?: { code: ErrorCode; cause?: Cause; about?: About; message: string } | undefined;
}

export interface StoredTrial {
  id: string;
  workflow: string;
  at: number;
  values: GivenValue[];
  /** The name of each step's action, which the outcome of one that was never sent does not have. */
  actions: string[];
  isDryRun: boolean;
  /** Missing while it runs, and for good if the panel was closed meanwhile. */
  ending?: TrialEnding;
}

interface Schema extends DBSchema {
  trials: { key: string; value: StoredTrial };
}

const open = database<Schema>('trials', (db) => db.createObjectStore('trials', { keyPath: 'id' }));

export const listTrials = async (): Promise<StoredTrial[]> => (await open()).getAll('trials');

export const readTrial = async (id: string): Promise<StoredTrial | undefined> => (await open()).get('trials', id);

export async function storeTrial(trial: StoredTrial): Promise<void> {
  const transaction = (await open()).transaction('trials', 'readwrite');
  await committed(transaction, transaction.store.put(trial));
}

export async function removeTrial(id: string): Promise<void> {
  const transaction = (await open()).transaction('trials', 'readwrite');
  await committed(transaction, transaction.store.delete(id));
}
