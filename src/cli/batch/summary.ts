// What a batch says before it starts and when it ends.
import { messageOf } from '../../contracts/errors.ts';
import { capped, plural, quote } from '../../contracts/text.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { filesAt } from '../../hosts/node/files.ts';
import type { Result } from '../../tools/tool.ts';
import { isDone } from '../../workflows/batch/journal.ts';
import type { Plan } from '../../workflows/batch/plan.ts';
import { countsOf, reportedOf, reportOf, warningsOf } from '../../workflows/batch/standing.ts';
import { reportCsv, reportHtml } from '../../workflows/report/index.ts';
import type { Reported } from '../../workflows/rows.ts';
import { EXIT_STOPPED, type Given } from '../own.ts';
import type { BatchOptions } from './options.ts';
import { describeTrouble } from './progress.ts';

const tally = (rows: Reported[]) =>
  `${plural(rows.length, 'row')}: ${
    Object.entries(countsOf(rows))
      .map(([status, count]) => `${count} ${status}`)
      .join(', ') || 'none'
  }`;

export function describePlan(batch: Plan): string[] {
  const { columns, notes } = batch.table;
  return [
    tally(reportedOf(batch)),
    `columns: ${
      Object.entries(columns)
        .map(([name, header]) => `${name} from ${quote(header, 40)}`)
        .join(', ') || 'none is used'
    }`,
    ...notes,
    ...warningsOf(batch).map((warning) => `! ${warning}`),
  ];
}

export function resultOfCheck(batch: Plan, due: number): Result {
  const { columns, notes } = batch.table;
  return {
    exit: EXIT.ok,
    lines: [`${plural(due, 'row')} would be sent`, ...describePlan(batch).map((line) => `  ${line}`)],
    data: { rows: batch.rows.length, due, columns, notes, warnings: warningsOf(batch) },
  };
}

interface Ended {
  given: Given;
  options: BatchOptions;
  batch: Plan;
  /** How many rows this run had to send. */
  due: number;
  pause: string | undefined;
  stopped: boolean;
}

export async function finish({ given, options, batch, due, pause, stopped }: Ended): Promise<Result> {
  const report = reportOf(batch, options.task.name, options.file);
  const { rows } = report;
  const counts = countsOf(rows);
  const files = filesAt(given.place.cwd);
  const save = (text: string, extension: string) => files.save(text, `report${extension}`, options.report + extension);
  const saved = await Promise.allSettled([save(reportCsv(report), '.csv'), save(reportHtml(report), '.html')]);
  const reports = saved.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));

  const open = rows.filter(({ status }) => !isDone(status));
  const troubled = open.filter(({ evidence, status }) => evidence.length > 0 && status !== 'unverified');
  const word = stopped ? 'stopped' : pause ? 'paused' : open.length > 0 ? 'incomplete' : 'done';
  const isWhole = open.length === 0 && !pause && reports.length === saved.length;
  return {
    exit: stopped ? EXIT_STOPPED : counts['in-doubt'] ? EXIT.unknown : isWhole ? EXIT.ok : EXIT.failed,
    lines: [
      `${word}: ${tally(rows)}`,
      ...(pause ? [`! ${pause}`] : []),
      ...(due === 0 && rows.length > 0 ? ['  no row was due, so nothing was sent this time'] : []),
      ...saved.flatMap((each) => (each.status === 'rejected' ? `! no report: ${messageOf(each.reason)}` : [])),
      ...capped(
        troubled.map((each) => `  ${describeTrouble(each)}`),
        5,
      ),
      ...(reports.length > 0 ? [`report: ${reports.join(' and ')}`] : []),
      ...(counts.pending || pause ? ['Run the same command again to go on.'] : []),
      ...(counts.failed ? ['Once the cause is mended, --retry-failed sends the failed rows again.'] : []),
      ...(counts['in-doubt']
        ? [`Rows in doubt wait for your decision: \`surefoot batch doubts ${options.journal}\`.`]
        : []),
      ...(counts.unverified ? ['Unverified rows were sent, and the workflow has no expectation to prove them.'] : []),
    ],
    data: { status: word, rows: rows.length, counts, pause, warnings: warningsOf(batch), reports },
  };
}
