// When two runs, on any machines, mean the same row.

import type { Task } from '../../../../batches/runner.ts';
import { digestOf } from '../../../../text/digest.ts';
import { sitesOf, type Workflow } from '../../../../workflows/workflow.ts';

/** The steps and the values are left out: if an edit made it another record, the row would be sent again. */
export async function recordOf(batch: string, { name, workflow }: Task, row: string): Promise<string> {
  return `row:${await digestOf([batch, name, sitesOf(workflow).toSorted(), row])}`;
}

/** What a claim was for. Only a run with the same terms may take its result for its own. */
export function termsOf({ steps }: Workflow, values: Record<string, string>): Promise<string> {
  return digestOf([inOrder(steps), inOrder(values)]);
}

function inOrder(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inOrder);
  if (typeof value !== 'object' || value === null) return value;
  return Object.entries(value)
    .filter(([, each]) => each !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, each]) => [name, inOrder(each)]);
}
