// What a model may ask of a batch. It cannot name a journal, decide on a row or approve, so no row in doubt goes again.
import { z } from 'zod';
import { DATE_ORDERS, DECIMAL_MARKS } from '../../batches/table/wanted.ts';
import { MAX_TABS } from '../../hosts/node/batches/request.ts';
import type { Tool } from '../../tools/tool.ts';
import { nameSchema } from '../../workflows/workflow.ts';

/** Clients commonly give up on a call after 60 s, and the rows that are on their way need time to finish. */
const CALL_MS = 40_000;

const parameters = z
  .strictObject({
    name: nameSchema,
    file: z.string().min(1).optional().describe('CSV, XLSX or JSON Lines'),
    rows: z.array(z.record(z.string(), z.json())).min(1).optional().describe('in place of a file'),
    check: z.boolean().optional().describe('only show the first rows as understood'),
    key: z.string().optional().describe('the column that tells rows apart'),
    limit: z.int().min(1).optional().describe('only so many rows'),
    retryFailed: z.boolean().optional(),
    skipExisting: z.boolean().optional().describe('leave out rows that the lookup finds'),
    parallel: z.int().min(1).max(MAX_TABS).optional().describe('tabs'),
    columns: z.record(z.string(), z.string()).optional().describe('the header of each parameter'),
    sheet: z.string().optional(),
    dates: z.enum(DATE_ORDERS).optional(),
    decimal: z.enum(DECIMAL_MARKS).optional(),
    encoding: z.string().optional(),
    hiddenRows: z.boolean().optional(),
  })
  .refine(({ file, rows }) => (file === undefined) !== (rows === undefined), 'takes either file or rows');

export type BatchInput = z.infer<typeof parameters>;

export const WORKFLOW_BATCH: Omit<Tool<BatchInput>, 'execute'> = {
  id: 'workflow_batch',
  description:
    'Run a saved workflow for each row of a file, never twice. Use check first. A long batch takes several calls: ' +
    'repeat the same one to go on. Not for rows in doubt: only the user decides those.',
  parameters,
  pack: 'workflows',
  risk: 'act',
  permissions: ['browser', 'files'],
  timeoutMs: () => CALL_MS,
  commands: [],
};
