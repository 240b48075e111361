// A batch's command line, read and checked before anything else is touched.
import { basename, extname, resolve } from 'node:path';
import { DEFAULT_TIMEOUT_MS } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { workflowsIn } from '../../hosts/node/workflows.ts';
import { MAX_FAILURES } from '../../workflows/batch/batch.ts';
import { DATE_ORDERS, DECIMAL_MARKS } from '../../workflows/table/wanted.ts';
import { pairsOf } from '../../workflows/tools/params.ts';
import { nameSchema } from '../../workflows/workflow.ts';
import { choiceOf, countOf, flagOf, type Given } from '../own.ts';

export const MAX_TABS = 16;
const MAX_QUEUED = 1000;

export function journalName(name: string): string {
  if (nameSchema.safeParse(name).success) return name;
  throw new SurefootError('usage', `${quote(name, 60)} cannot name a batch`, {
    next: 'Use up to 64 letters, digits, dots, dashes and underscores.',
  });
}

export const queueOf = ({ flags, place }: Pick<Given, 'flags' | 'place'>) =>
  flagOf(flags, 'queue') ?? (place.env.SUREFOOT_QUEUE || undefined);

export async function batchOptions({ operands: [name = '', file = ''], flags, options, place }: Given) {
  const home = homeFolder(place.env);
  const workflow = await workflowsIn(home).read(name);
  const queue = queueOf({ flags, place });
  if (
    queue !== undefined &&
    Object.values(options.restrictions ?? {})
      .flat()
      .some(Boolean)
  )
    throw new SurefootError('usage', 'a queued batch cannot set the limits of its workers', {
      next: 'Give --strict, --allow-site, --block-site and --allow-folder to `surefoot worker`.',
    });
  if (flags['skip-existing'] && !workflow.lookup)
    throw new SurefootError('usage', `--skip-existing needs a lookup, and ${name} has none`, {
      next: `Save one with \`surefoot workflow save ${name} --lookup\`.`,
    });
  const report = flagOf(flags, 'report')?.replace(/\.(csv|html)$/i, '') ?? `${basename(file, extname(file))}.report`;
  if (resolve(place.cwd, `${report}.csv`) === resolve(place.cwd, file))
    throw new SurefootError('usage', 'the report would be written over the file itself', {
      next: 'Give another --report.',
    });
  return {
    home,
    file,
    queue,
    report,
    journal: journalName(flagOf(flags, 'journal') ?? name),
    task: { name, workflow, stepMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS },
    reading: {
      key: flagOf(flags, 'key'),
      columns: pairsOf('column', flags.column),
      sheet: flagOf(flags, 'sheet'),
      dates: choiceOf(flags, 'dates', DATE_ORDERS),
      decimal: choiceOf(flags, 'decimal', DECIMAL_MARKS),
    },
    running: {
      lanes: countOf(flags, 'parallel', { most: queue ? MAX_QUEUED : MAX_TABS }) ?? (queue ? 8 : 1),
      maxFailures: countOf(flags, 'max-failures') ?? MAX_FAILURES,
      retryFailed: flags['retry-failed'] !== undefined,
      skipExisting: flags['skip-existing'] !== undefined,
      reconcile: flags['no-reconcile'] === undefined,
    },
  };
}

export type BatchOptions = Awaited<ReturnType<typeof batchOptions>>;
