// A batch's command line, read and checked before anything else is touched.

import { DATE_ORDERS, DECIMAL_MARKS } from '../../batches/table/wanted.ts';
import { choiceOf, countOf, flagOf } from '../../commands/options.ts';
import { type BatchRequest, MAX_QUEUED, MAX_TABS, reportNameOf } from '../../hosts/node/batches/request.ts';
import { pairsOf } from '../../workflows/tools/params.ts';
import type { CommandContext } from '../handler.ts';

export const queueOf = ({
  flags,
  callerProcess,
}: Pick<CommandContext, 'flags' | 'callerProcess'>): string | undefined =>
  flagOf(flags, 'queue') ?? (callerProcess.env.SUREFOOT_QUEUE || undefined);

export function requestOf({
  operands: [name = '', file = ''],
  flags,
  options,
  callerProcess,
}: CommandContext): BatchRequest {
  const queue = queueOf({ flags, callerProcess });
  return {
    name,
    source: file,
    queue,
    report: flagOf(flags, 'report') ?? reportNameOf(file),
    journal: flagOf(flags, 'journal'),
    stepMs: options.timeoutMs,
    key: flagOf(flags, 'key'),
    columns: pairsOf('column', flags.column),
    sheet: flagOf(flags, 'sheet'),
    dates: choiceOf(flags, 'dates', DATE_ORDERS),
    decimal: choiceOf(flags, 'decimal', DECIMAL_MARKS),
    encoding: flagOf(flags, 'encoding'),
    hiddenRows: flags['hidden-rows'] !== undefined,
    limit: countOf(flags, 'limit'),
    parallel: countOf(flags, 'parallel', { most: queue ? MAX_QUEUED : MAX_TABS }),
    maxFailures: countOf(flags, 'max-failures'),
    retryFailed: flags['retry-failed'] !== undefined,
    skipExisting: flags['skip-existing'] !== undefined,
    reconcile: flags['no-reconcile'] === undefined,
  };
}
