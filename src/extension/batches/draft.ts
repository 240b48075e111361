// A batch as the user has described it, and what that comes to.

import { type BatchPlan, planBatch, type TableFile } from '../../batches/plan.ts';
import { outlineOf, type TableOutline } from '../../batches/table/outline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import {
  batchUnder,
  heldBatches,
  journalOf,
  listBatches,
  readBatch,
  readBatchFile,
  type StoredBatch,
} from '../../hosts/chrome/batches.ts';
import { Cell } from '../../hosts/chrome/cell.ts';
import { readJournal } from '../../hosts/chrome/journal.ts';
import { currentPolicy } from '../../hosts/chrome/settings.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { MAX_STEM_CHARS, unusedName, type Workflow } from '../../workflows/workflow.ts';
import { columnsFor, ofParameters } from './columns.ts';

export interface BatchTerms extends Pick<StoredBatch, 'name' | 'workflow' | 'reading' | 'skipExisting' | 'reconcile'> {
  file: TableFile;
  /** The stored batch whose file and choices these are, or replace. */
  opened?: string | undefined;
}

export type BatchDraft = Omit<BatchTerms, 'file'> & { file?: TableFile | undefined };

/** The batch that is being set up. */
export const draft = new Cell<BatchDraft | undefined>(undefined);

/** A batch is named after its workflow, so that the same rows in a new file are not sent again by oversight. */
export const blankDraft = (workflow: string): BatchDraft => ({
  name: workflow,
  workflow,
  reading: {},
  skipExisting: false,
  reconcile: true,
});

export async function termsOf(name: string): Promise<BatchTerms> {
  const [batch, bytes] = await Promise.all([readBatch(name), readBatchFile(name)]);
  if (!batch || !bytes) throw new SurefootError('usage', `there is no batch ${name}`, { cause: 'batch-gone' });
  const { workflow, reading, skipExisting, reconcile, fileName } = batch;
  return { name, opened: name, workflow, reading, skipExisting, reconcile, file: { name: fileName, bytes } };
}

export const journalUnder = async (name: string): Promise<string> => journalOf((await batchUnder(name)) ?? { name });

/** The name to store it under. A new batch leaves an earlier one of its name as it is, unless both have one file. */
export async function placeFor({ name, opened, file }: BatchTerms): Promise<string> {
  const [batches, bytes] = await Promise.all([listBatches(), readBatchFile(name)]);
  if (opened === name || !bytes || indexedDB.cmp(bytes, file.bytes) === 0) return name;
  const taken = batches.flatMap((each) => [each.name, journalOf(each)]);
  return unusedName(name.slice(0, MAX_STEM_CHARS), taken);
}

export async function planOf(terms: BatchTerms): Promise<BatchPlan> {
  const [workflow, earlier] = await Promise.all([workflows.read(terms.workflow), batchUnder(terms.name)]);
  const journal = await readJournal(journalOf(earlier ?? terms));
  if (earlier && earlier.workflow !== terms.workflow)
    throw new SurefootError('usage', `the batch ${terms.name} belongs to the workflow ${earlier.workflow}`, {
      cause: 'batch-name-taken',
      about: { name: terms.name, workflow: earlier.workflow },
      next: 'Give this one another name.',
    });
  const columns = ofParameters(terms.reading.columns ?? {}, workflow.parameters);
  const reading = { ...terms.reading, columns, ...(earlier && { key: undefined }) };
  const past = { journal, identity: earlier?.identity };
  return planBatch({ name: terms.workflow, workflow }, terms.file, reading, past, currentPolicy().secrets);
}

export interface Preview {
  /** With the columns that fit the file. */
  terms: BatchTerms;
  /** Those columns were chosen for an earlier file. */
  areRemembered: boolean;
  workflow: Workflow;
  outline: TableOutline;
  /** The batch of this name that there is already. */
  earlier: StoredBatch | undefined;
  plan?: BatchPlan;
  /** Why there is no plan. */
  flaw?: unknown;
}

export async function withColumns(given: BatchTerms): Promise<Pick<Preview, 'terms' | 'areRemembered' | 'workflow'>> {
  const { workflow: name, file, reading } = given;
  const workflow = await workflows.read(name);
  const { columns, areRemembered } = await columnsFor({ name, workflow }, file.bytes, reading);
  return { terms: { ...given, reading: { ...reading, columns } }, areRemembered, workflow };
}

export async function previewOf(given: BatchTerms): Promise<Preview> {
  const [{ terms, areRemembered, workflow }, earlier] = await Promise.all([withColumns(given), batchUnder(given.name)]);
  const planned: Pick<Preview, 'plan' | 'flaw'> = await planOf(terms).then(
    (plan) => ({ plan }),
    (flaw) => ({ flaw }),
  );
  const outline = outlineOf(
    terms.file.bytes,
    { ...terms.reading, parameters: workflow.parameters },
    planned.plan?.table,
  );
  return { terms, areRemembered, workflow, earlier, outline, ...planned };
}

export async function openBatch(name: string) {
  // Asked first, since a row that another window is sending reads as one in doubt.
  const isElsewhere = (await heldBatches()).includes(await journalUnder(name));
  const terms = await termsOf(name);
  return { terms, plan: await planOf(terms), isElsewhere };
}
