// A run of a workflow is known by its id, and follows its workflow to the name that that has here.
import { z } from 'zod';
import { PARAMETER_TYPES } from '../../../workflows/rows.ts';
import { readTrial, type StoredTrial, storeTrial } from '../trials.ts';
import { type Export, rowsOf } from './file.ts';

const texts = z.array(z.string());
const outcome = z.looseObject({
  verdict: z.string(),
  summary: z.string(),
  facts: z.array(z.looseObject({ kind: z.string() })),
  checks: z.array(z.looseObject({})),
  ...Object.fromEntries(
    ['problems', 'events', 'pending', 'details', 'notes', 'changes', 'earlier'].map((list) => [list, texts]),
  ),
});

/** What the panel cannot do without. */
const trialSchema = z.looseObject({
  id: z.string(),
  workflow: z.string(),
  at: z.int().min(0).max(8.64e15),
  values: z.array(z.object({ name: z.string(), type: z.enum(PARAMETER_TYPES), value: z.string() })),
  actions: texts,
  isDryRun: z.boolean(),
  ending: z
    .looseObject({
      outcomes: z.array(outcome),
      attempt: z
        .looseObject({ status: z.string(), evidence: texts, read: z.record(z.string(), z.string()).optional() })
        .optional(),
      error: z
        .looseObject({ code: z.enum(['usage', 'refused', 'timeout', 'lost', 'failed']), message: z.string() })
        .optional(),
    })
    .optional(),
});

export const trialsIn = (found: Export): StoredTrial[] =>
  rowsOf(found, 'trials', 'trials', trialSchema).map(({ value }) => value as unknown as StoredTrial);

export async function mergeTrials(given: StoredTrial[], workflows: Map<string, string>): Promise<void> {
  for (const trial of given) {
    if (!(await readTrial(trial.id)))
      await storeTrial({ ...trial, workflow: workflows.get(trial.workflow) ?? trial.workflow });
  }
}
