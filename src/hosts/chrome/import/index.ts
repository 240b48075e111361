// Adds an export to what is stored. Nothing that is here is lost, and a second import of the same file adds nothing, so one
// that was cut off is finished by doing it again.
import { mergeAudit } from '../audit.ts';
import { heldBatches, holdingBatch, journalOf, listBatches } from '../batches.ts';
import { batchInTheWay } from '../everything.ts';
import { currentPolicy } from '../settings.ts';
import { auditIn } from './audit.ts';
import { batchesIn, mergeBatches } from './batches.ts';
import { chatsIn, mergeChats } from './chats.ts';
import { readExport } from './file.ts';
import { mergeColumns, mergeSettings, settingsIn } from './settings.ts';
import { mergeTrials, trialsIn } from './trials.ts';
import { mergeWorkflows, workflowsIn } from './workflows.ts';

export type Contents = Awaited<ReturnType<typeof contentsOf>>;

export interface Counts {
  chats: number;
  workflows: number;
  batches: number;
}

export interface Imported extends Counts {
  /** What came in under another name, because its own was taken. */
  renamed: [from: string, to: string][];
}

/** Throws for a file that cannot be imported whole. It stores nothing. */
export async function contentsOf(file: File) {
  const found = await readExport(file);
  return {
    settings: settingsIn(found),
    chats: chatsIn(found),
    workflows: workflowsIn(found),
    batches: batchesIn(found),
    trials: trialsIn(found),
    audit: auditIn(found),
  };
}

export async function importContents(contents: Contents, choice: { widens: boolean }): Promise<Imported> {
  // It throws if this browser's own settings cannot be read, and so cannot be merged with.
  currentPolicy();
  if ((await heldBatches()).length > 0) throw batchInTheWay();
  const journals = new Set([...(await listBatches()), ...contents.batches.map(({ batch }) => batch)].map(journalOf));
  return holdingAll([...journals], () => merge(contents, choice));
}

const holdingAll = <T>([journal, ...others]: string[], use: () => Promise<T>): Promise<T> =>
  journal === undefined ? use() : holdingBatch(journal, () => holdingAll(others, use));

async function merge(contents: Contents, choice: { widens: boolean }): Promise<Imported> {
  const workflows = await mergeWorkflows(contents.workflows);
  const batches = await mergeBatches(contents.batches, workflows.names);
  await mergeSettings(contents.settings, choice);
  await mergeColumns(contents.settings, workflows.names);
  const chats = await mergeChats(contents.chats);
  await mergeTrials(contents.trials, workflows.names);
  await mergeAudit(contents.audit);
  const names = [...(workflows.count > 0 ? workflows.names : []), ...batches];
  const renamed = [...new Map(names.filter(([from, to]) => from !== to).map((pair) => [String(pair), pair])).values()];
  return { chats, workflows: workflows.count, batches: batches.size, renamed };
}
