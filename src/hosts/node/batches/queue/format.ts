// What clients and workers keep in Redis. Machines upgrade at different times, so nothing here changes within a version.

import { z } from 'zod';
import type { Task } from '../../../../batches/runner.ts';
import { digestOf } from '../../../../text/digest.ts';
import { harmless, shorten } from '../../../../text/text.ts';
import { nameSchema, sitesOf, type Workflow, workflowSchema } from '../../../../workflows/workflow.ts';

export const VERSION = 1;
export const PREFIX = `surefoot:${VERSION}`;
export const QUEUE = 'jobs';

/** Enough to answer a job, even one that cannot be done. */
export const addressSchema = z.object({
  version: z.literal(VERSION),
  id: z.uuid(),
  /** The run of the client that waits for it. */
  run: z.uuid(),
  /** The record that holds its claim. */
  record: z.string().regex(/^(row|lookup):[\da-f-]+$/),
  attempt: z.int().min(1),
});

export const jobSchema = z.strictObject({
  ...addressSchema.shape,
  batch: nameSchema,
  /** A lookup has none. */
  row: z.string().optional(),
  name: nameSchema,
  workflow: workflowSchema,
  values: z.record(z.string(), z.string()),
  stepMs: z.number().min(100).max(3_600_000),
  approvedOn: z.array(z.string()),
});

/** It ends up on a terminal, and comes from another machine. */
export const oneLine = (text: string) => harmless(shorten(text, 2000)).replace(/\p{Cc}/gu, ' ');
const line = z.string().transform(oneLine);

export const claimSchema = z.object({
  job: z.string(),
  worker: line,
  /** Tells one delivery of a job from the next. */
  delivery: z.string(),
  /** The fingerprint of what was sent. */
  terms: z.string(),
});

/** An attempt at a row, or with `found` what a lookup saw. */
export const answerSchema = z.object({
  status: z.enum(['verified', 'unverified', 'failed', 'in-doubt', 'unsent']),
  evidence: z.array(line),
  lost: z.boolean().optional(),
  read: z.record(z.string(), z.string()).optional(),
  pause: line.optional(),
  found: z.boolean().optional(),
});

export const undoneSchema = z.object({ row: z.string(), undoing: z.array(line) });

export type Address = z.infer<typeof addressSchema>;
export type QueuedJob = z.infer<typeof jobSchema>;
export type Claim = z.infer<typeof claimSchema>;
export type JobResult = z.infer<typeof answerSchema>;
export type Undone = z.infer<typeof undoneSchema>;

export const unsent = (why: string, pause?: string): JobResult => ({
  status: 'unsent',
  evidence: [why],
  ...(pause && { pause }),
});

export const lost = (why: string, pause?: string): JobResult => ({
  ...unsent(why, pause),
  status: 'in-doubt',
  lost: true,
});

/**
 * The key of a row's record, which is the same on every machine. It leaves out the steps and the values, so that
 * editing them does not send the row again.
 */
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
