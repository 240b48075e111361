// The two files of a batch's report.
import { resolve } from 'node:path';
import { reportCsv } from '../../../batches/report/csv.ts';
import { reportHtml } from '../../../batches/report/page.ts';
import type { Report } from '../../../batches/report/report.ts';
import { advise, flag } from '../../../contracts/advice.ts';
import { messageOf, usageError } from '../../../contracts/errors.ts';
import type { FilesPort } from '../../../contracts/ports.ts';
import type { BatchOutcome } from './outcome.ts';
import type { BatchRequest, Caller } from './request.ts';

const FORMATS = { '.csv': reportCsv, '.html': reportHtml };

const stemOf = (path: string): string => path.replace(/\.(csv|html)$/i, '');

export function refuseOverwrite({ source, report }: BatchRequest, { cwd }: Caller): void {
  if (
    report !== undefined &&
    typeof source === 'string' &&
    resolve(cwd, `${stemOf(report)}.csv`) === resolve(cwd, source)
  )
    throw usageError('the report would be written over the file itself', advise`Give another ${flag('report')}.`);
}

export async function checkWritable(path: string | undefined, files: FilesPort): Promise<void> {
  if (path === undefined) return;
  for (const extension of Object.keys(FORMATS)) await files.writable(stemOf(path) + extension, { isDerived: true });
}

/** The rows have been sent by now, so a report that cannot be written is returned as an error, not thrown. */
export async function saveReports(
  report: Report,
  path: string | undefined,
  files: FilesPort,
): Promise<Pick<BatchOutcome, 'reports' | 'reportErrors'>> {
  if (path === undefined) return { reports: [], reportErrors: [] };
  const saved = await Promise.allSettled(
    Object.entries(FORMATS).map(async ([extension, format]) =>
      files.save(format(report), `report${extension}`, stemOf(path) + extension),
    ),
  );
  return {
    reports: saved.flatMap((each) => (each.status === 'fulfilled' ? each.value : [])),
    reportErrors: saved.flatMap((each) => (each.status === 'rejected' ? messageOf(each.reason) : [])),
  };
}
