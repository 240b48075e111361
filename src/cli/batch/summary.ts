// What a batch says before it starts and when it ends.
import { messageOf } from '../../contracts/errors.ts';
import { capped, plural, quote } from '../../contracts/text.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { filesAt } from '../../hosts/node/files.ts';
import type { Result } from '../../tools/tool.ts';
import type { Batch } from '../../workflows/batch/batch.ts';
import { editsOf, type Identity, isDone, type RowState } from '../../workflows/batch/journal.ts';
import { reportCsv, reportHtml } from '../../workflows/report/index.ts';
import type { Reported, Row, RowStatus, Table } from '../../workflows/rows.ts';
import { sitesOf } from '../../workflows/workflow.ts';
import type { Given } from '../own.ts';
import type { BatchOptions } from './options.ts';

type Standing = Pick<Batch, 'rows' | 'journal' | 'workflow'> & { identity: Identity };

const STOPPED = 130;

const mayBeOnSite = ({ status }: RowState) => !/^(failed|pending|skipped)$/.test(status);
const unsentEdits = (state: RowState, { values }: Row) => (mayBeOnSite(state) ? editsOf(state, values) : []);

function reportedOf({ rows, journal }: Standing): Reported[] {
  return rows.map((row) => {
    const state = journal.stateOf(row.id);
    const { status, evidence, onSite, time } = state;
    const edits = unsentEdits(state, row).map(
      (name) => `changed since it was sent, with ${name} ${quote(state.intent?.values[name] ?? '', 60)}`,
    );
    return { row, status, evidence: [...edits, ...evidence], onSite, time };
  });
}

function countsOf(rows: Reported[]): Partial<Record<RowStatus, number>> {
  const counts: Partial<Record<RowStatus, number>> = {};
  for (const { status } of rows) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

const tally = (rows: Reported[]) =>
  `${plural(rows.length, 'row')}: ${
    Object.entries(countsOf(rows))
      .map(([status, count]) => `${count} ${status}`)
      .join(', ') || 'none'
  }`;

/** Where the file or the workflow has moved away from what the journal is about. */
export function warningsOf({ rows, journal, workflow, identity }: Standing): string[] {
  const ids = new Set(rows.map(({ id }) => id));
  const absent = [...journal.rows].filter(([id, state]) => !ids.has(id) && mayBeOnSite(state)).length;
  const looksNew = identity.key === undefined && rows.some(({ id }) => !journal.rows.has(id));
  const edited = rows.filter((row) => unsentEdits(journal.stateOf(row.id), row).length > 0);
  const { sites = [] } = identity;
  const hasMoved = sites.some((site) => !sitesOf(workflow).includes(site));
  return [
    absent > 0 &&
      looksNew &&
      `${plural(absent, 'row')} sent earlier ${absent === 1 ? 'is' : 'are'} not in this file. Without --key, a row that was edited counts as new`,
    edited.length > 0 &&
      `${plural(edited.length, 'row')} changed after being sent, first on line ${edited[0]?.line}. The changes are not sent`,
    hasMoved &&
      `this batch began on ${sites.join(', ')}, and rows done there count as done. For a new start, name another --journal`,
  ].filter((warning) => warning !== false);
}

export function describePlan({ columns, notes }: Table, batch: Standing): string[] {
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

interface Ended {
  given: Given;
  options: BatchOptions;
  table: Table;
  batch: Standing;
  pause: string | undefined;
  stopped: boolean;
}

export async function finish({ given, options, table, batch, pause, stopped }: Ended): Promise<Result> {
  const rows = reportedOf(batch);
  const counts = countsOf(rows);
  const { name, workflow } = options.task;
  const report = {
    workflow: name,
    file: options.file,
    site: sitesOf(workflow).join(', '),
    time: new Date().toISOString(),
    header: table.header,
    rows,
  };
  const files = filesAt(given.place.cwd);
  const save = (text: string, extension: string) => files.save(text, `report${extension}`, options.report + extension);
  const saved = await Promise.allSettled([save(reportCsv(report), '.csv'), save(reportHtml(report), '.html')]);
  const reports = saved.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));

  const open = rows.filter(({ status }) => !isDone(status));
  const troubled = open.filter(({ evidence, status }) => evidence.length > 0 && status !== 'unverified');
  const word = stopped ? 'stopped' : pause ? 'paused' : open.length > 0 ? 'incomplete' : 'done';
  const isWhole = open.length === 0 && !pause && reports.length === saved.length;
  return {
    exit: stopped ? STOPPED : counts['in-doubt'] ? EXIT.unknown : isWhole ? EXIT.ok : EXIT.failed,
    lines: [
      `${word}: ${tally(rows)}`,
      ...(pause ? [`! ${pause}`] : []),
      ...saved.flatMap((each) => (each.status === 'rejected' ? `! no report: ${messageOf(each.reason)}` : [])),
      ...capped(
        troubled.map(
          ({ row, status, evidence }) => `  line ${row.line}, ${status}: ${evidence.slice(0, 3).join('; ')}`,
        ),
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
