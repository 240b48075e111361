// What a door brings to a batch: the caller's choices, and its own ways to ask, to send and to show.
import { basename, extname } from 'node:path';
import type { Progress } from '../../../batches/batch.ts';
import type { KnownRow } from '../../../batches/identity.ts';
import type { TableOptions } from '../../../batches/plan.ts';
import { advise, command, flag } from '../../../contracts/advice.ts';
import { SurefootError, usageError } from '../../../contracts/errors.ts';
import type { FilesPort } from '../../../contracts/ports.ts';
import type { Asker } from '../../../guardrails/authority.ts';
import { quote } from '../../../text/text.ts';
import type { ToolCall } from '../../../tools/call.ts';
import type { Result } from '../../../tools/tool.ts';
import { nameSchema, type Workflow } from '../../../workflows/workflow.ts';
import type { Restrictions } from '../settings.ts';
import type { BatchCheck } from './check.ts';
import type { RowOutcome } from './outcome.ts';

export const MAX_TABS = 16;
export const MAX_QUEUED = 1000;

export interface BatchRequest extends TableOptions {
  /** The workflow's. */
  name: string;
  /** A file's path, or the rows themselves. */
  source: string | readonly object[];
  journal?: string | undefined;
  /** Where the report goes, less its extension. Without it none is written. */
  report?: string | undefined;
  limit?: number | undefined;
  /** Of the rows that are due, only those with these ids are sent. */
  only?: ReadonlySet<string> | undefined;
  /** The lookup is not asked about the rows with these ids. */
  checked?: ReadonlySet<string> | undefined;
  parallel?: number | undefined;
  maxFailures?: number | undefined;
  retryFailed?: boolean | undefined;
  skipExisting?: boolean | undefined;
  reconcile?: boolean | undefined;
  stepMs?: number | undefined;
  queue?: string | undefined;
}

export interface Caller {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** A model's are confined to the allowed folders. */
  files: FilesPort;
  restrictions: Restrictions | undefined;
}

export interface Proposal {
  /** Where and how much, as in "on https://example.com for 3 rows". */
  scope: string;
  workflow: Workflow;
  due: KnownRow[];
  /** Of the workflow and of the rows that are due. */
  fingerprint: string;
  check: BatchCheck;
}

export interface BatchProgress extends Omit<Progress, 'row'> {
  row: RowOutcome;
}

export interface Door extends Caller {
  asker: Asker;
  /** Throws unless the rows may be sent, and says whether a person was asked. */
  approve(proposal: Proposal): Promise<{ human: boolean }>;
  /** Takes a call to the registry of the door's session. */
  call(row: ToolCall): Promise<Result>;
  /** No row starts after it. Those on their way are finished. */
  signal: AbortSignal;
  /** Comes after the approval, and before the first row. */
  onStart?(check: BatchCheck): void;
  onProgress(progress: BatchProgress): void;
  /** Gets what a queue has to say, such as that no worker is there. */
  onNote?(note: string): void;
}

export function checkJournalName(name: string): string {
  if (nameSchema.safeParse(name).success) return name;
  throw usageError(
    `${quote(name, 60)} cannot name a batch`,
    'Use up to 64 letters, digits, dots, dashes and underscores.',
  );
}

/** Refuses choices that do not go together. */
export function checkRequest(request: BatchRequest, { lookup }: Workflow, restrictions: Restrictions = {}): void {
  if (request.queue !== undefined && Object.values(restrictions).flat().some(Boolean))
    throw usageError(
      'a queued batch cannot set the limits of its workers',
      'Give --strict, --read-only, --allow-site, --block-site and --allow-folder to `surefoot worker`.',
    );
  if (request.skipExisting && !lookup)
    throw new SurefootError('usage', advise`${flag('skip-existing')} needs a lookup, and ${request.name} has none`, {
      next: advise`Save one with ${command(`workflow save ${request.name} --lookup`)}.`,
    });
}

export const reportNameOf = (file: string): string => `${basename(file, extname(file))}.report`;
