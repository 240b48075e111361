// From a file to the rows of a batch. No page is touched.
import { messageOf, SurefootError } from '../contracts/errors.ts';
import type { Secrets } from '../guardrails/secrets.ts';
import { quote } from '../text/text.ts';
import { prepare } from '../tools/browser/action.ts';
import { actionsOf, type Workflow, withAnswers } from '../workflows/workflow.ts';
import { identify, identityFor, type KnownRow, withFormerColumns } from './identity.ts';
import type { Journal, RowIdentity } from './journal.ts';
import { repeatsIn } from './repeats.ts';
import type { Task } from './runner.ts';
import { type NotedTable, readTable, type TableRequest } from './table/index.ts';

export interface TableFile {
  name: string;
  bytes: Uint8Array;
}

/** What the user has settled about a file. */
export type TableOptions = Omit<TableRequest, 'parameters'>;

export interface BatchPlan {
  workflow: Workflow;
  table: NotedTable;
  rows: KnownRow[];
  identity: RowIdentity;
  journal: Journal;
}

export async function planBatch(
  task: Omit<Task, 'stepMs'>,
  file: TableFile,
  reading: TableOptions,
  { journal, identity: fixed }: { journal: Journal; identity: RowIdentity | undefined },
  secrets: Secrets,
): Promise<BatchPlan> {
  const workflow = withAnswers(task.workflow);
  const identity = identityFor(fixed, reading.key, workflow);
  const table = await readTable(file.bytes, file.name, {
    ...reading,
    parameters: withFormerColumns(workflow, identity),
    key: identity.key,
  });
  const rows = await identify(table.rows, identity, journal);
  checkRows(rows, task, secrets);
  const plan = { workflow, table, rows, identity, journal };
  const repeats = repeatsIn(plan);
  for (const row of rows) row.repeats = repeats.get(row.id);
  return plan;
}

/** An invalid action must be reported before the first row is sent, and not at row 4,000. */
function checkRows(rows: KnownRow[], { name, workflow }: Omit<Task, 'stepMs'>, secrets: Secrets): void {
  for (const { line, values } of rows) {
    try {
      for (const { action } of actionsOf(workflow, values)) prepare(action, secrets);
    } catch (error) {
      if (!(error instanceof SurefootError)) throw error;
      throw new SurefootError('usage', `${quote(name)} cannot run for line ${line}: ${messageOf(error)}`, {
        ...error.advice,
        cause: 'row-cannot-run',
        about: { line },
      });
    }
  }
}
