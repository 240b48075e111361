// A batch's journal. Each entry is on the disk before the batch goes on.

import { Journal, type JournalEntry } from '../../batches/journal.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { journalOf, openBatches } from './batches.ts';
import { committed } from './database.ts';

/** As it is now. To write to it, read it while `holdingBatch`. */
export async function readJournal(batch: string): Promise<Journal> {
  const journal = new Journal({ append: (entry) => append(batch, entry) });
  for (const { entry } of await (await openBatches()).getAllFromIndex('journal', 'batch', batch)) journal.recall(entry);
  return journal;
}

async function append(batch: string, entry: JournalEntry): Promise<void> {
  const transaction = (await openBatches()).transaction(['batches', 'journal'], 'readwrite', { durability: 'strict' });
  const addIfKept = async () =>
    (await transaction.objectStore('batches').getAll()).some((each) => journalOf(each) === batch) &&
    transaction.objectStore('journal').add({ batch, entry });
  const added = addIfKept();
  await committed(transaction, added);
  // The browser's own settings can clear an extension's data, and the database then opens anew, empty.
  if (!(await added))
    throw new SurefootError('failed', "the batch's journal was erased while it ran", { cause: 'batch-erased' });
}
