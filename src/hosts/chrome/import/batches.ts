// A batch joins the journal of its name if that knows rows in the same way, and keeps a file and a name of its own.
import { z } from 'zod';
import { folded } from '../../../batches/identity.ts';
import { DECISIONS, type JournalEntry, type RowIdentity } from '../../../batches/journal.ts';
import { bytesOf, toBase64 } from '../../../text/base64.ts';
import { journalOf, openBatches, type StoredBatch } from '../batches.ts';
import { committed } from '../database.ts';
import { damaged, type Export, rowsOf, tooNew } from './file.ts';
import { mergedJournal } from './journals.ts';
import { nameThat } from './names.ts';

const texts = z.array(z.string());
const batchSchema = z.looseObject({
  version: z.int(),
  name: z.string(),
  journal: z.string().optional(),
  workflow: z.string(),
  fileName: z.string(),
  reading: z.looseObject({}),
  identity: z.looseObject({ key: z.string().optional(), content: texts, sites: texts.optional() }),
  at: z.number(),
  rows: z.number(),
});
const entryOf = (type: string, shape: z.ZodRawShape) =>
  z.looseObject({ type: z.literal(type), row: z.string(), time: z.string(), ...shape });
const entrySchema = z.discriminatedUnion('type', [
  entryOf('intent', { line: z.number(), values: z.record(z.string(), z.string()) }),
  entryOf('result', { status: z.enum(['verified', 'unverified', 'failed', 'in-doubt', 'unsent']), evidence: texts }),
  entryOf('lookup', { found: z.boolean(), evidence: texts }),
  entryOf('decision', { decision: z.enum(DECISIONS) }),
]);

type Kept = StoredBatch & { version: number };

export interface GivenBatch {
  batch: Kept;
  bytes: Uint8Array;
  entries: JournalEntry[];
}

export function batchesIn(found: Export): GivenBatch[] {
  const files = rowsOf(found, 'batches', 'files', z.object({ base64: z.base64() }));
  const lines = rowsOf(found, 'batches', 'journal', z.object({ batch: z.string(), entry: entrySchema }));
  const journals = Map.groupBy(lines, ({ value }) => value.batch);
  const given = rowsOf(found, 'batches', 'batches', batchSchema).map(({ value }) => {
    const batch = value as unknown as Kept;
    const file = files.find(({ key }) => key === batch.name);
    if (batch.version > 1) throw tooNew(`the batch ${batch.name}`);
    if (!file) throw damaged(`the batch ${batch.name} has no file`);
    const entries = (journals.get(journalOf(batch)) ?? []).map(({ value }) => value.entry as unknown as JournalEntry);
    return { batch, bytes: bytesOf(file.value.base64), entries };
  });
  const orphan = [...journals.keys()].find((name) => !given.some(({ batch }) => journalOf(batch) === name));
  if (orphan !== undefined) throw damaged(`the journal ${orphan} has no batch`);
  return given;
}

function knowsRowsAlike(a: RowIdentity, b: RowIdentity): boolean {
  const wayOf = ({ key, content }: RowIdentity) => (key === undefined ? `content ${content}` : `key ${folded(key)}`);
  const areElsewhere = a.sites?.length && b.sites?.length && !a.sites.some((site) => b.sites?.includes(site));
  return wayOf(a) === wayOf(b) && !areElsewhere;
}

/** The caller holds the journals. Returns the name here of each batch that has gained anything, by its name in the file. */
export async function mergeBatches(given: GivenBatch[], workflows: Map<string, string>): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (const each of given) {
    const workflow = workflows.get(each.batch.workflow) ?? each.batch.workflow;
    const name = await mergeBatch({ ...each, batch: { ...each.batch, workflow } });
    if (name) names.set(each.batch.name, name);
  }
  return names;
}

/** In one transaction, so that no batch is ever here without the record of what it sent. */
async function mergeBatch({ batch, bytes, entries }: GivenBatch): Promise<string | undefined> {
  const db = await openBatches();
  const here = await db.getAll('batches');
  const fits = (candidate: string) => {
    const users = here.filter((each) => journalOf(each) === candidate);
    const isFree = !here.some(({ name }) => name === candidate);
    return users.length > 0 ? users.every(({ identity }) => knowsRowsAlike(identity, batch.identity)) : isFree;
  };
  const journal = nameThat(fits, journalOf(batch));
  const twins = new Set<string>();
  for (const { name } of here.filter((each) => journalOf(each) === journal && each.workflow === batch.workflow))
    if (toBase64((await db.get('files', name)) ?? new Uint8Array()) === toBase64(bytes)) twins.add(name);
  const isTaken = (candidate: string) =>
    here.some((each) => each.name === candidate || (candidate !== journal && journalOf(each) === candidate));
  const name = nameThat((candidate) => twins.has(candidate) || !isTaken(candidate), batch.name);

  const keys = await db.getAllKeysFromIndex('journal', 'batch', journal);
  const before = (await db.getAllFromIndex('journal', 'batch', journal)).map(({ entry }) => entry);
  const merged = mergedJournal(before, entries);
  const twin = here.find((each) => each.name === name);
  if (twin && merged.length === before.length) return undefined;

  const transaction = db.transaction(['batches', 'files', 'journal'], 'readwrite', { durability: 'strict' });
  const lines = transaction.objectStore('journal');
  const latest = twin && twin.at > batch.at ? twin : batch;
  const kept = twin ? { ...twin, at: latest.at, done: latest.done } : { ...batch, name, journal };
  await committed(
    transaction,
    Promise.all(keys.map((key) => lines.delete(key))),
    Promise.all(merged.map((entry) => lines.add({ batch: journal, entry }))),
    transaction.objectStore('batches').put(kept),
    transaction.objectStore('files').put(bytes, name),
  );
  return name;
}
