// Where a batch stands: its file's rows, as its journal knows them.
import { plural, quote } from '../../contracts/text.ts';
import type { Report } from '../report/report.ts';
import type { Reported, Row, RowStatus } from '../rows.ts';
import { sitesOf } from '../workflow.ts';
import { editsOf, type Identity, type Journal, type RowState } from './journal.ts';
import type { Plan } from './plan.ts';

/** Enough of a content hash to type, and to tell it from the others in doubt. */
const SHORT_ID = /^([\da-f]{8})[\da-f]{12}/;

const mayBeOnSite = ({ status }: RowState) => !/^(failed|pending|skipped)$/.test(status);
const unsentEdits = (state: RowState, { values }: Row) => (mayBeOnSite(state) ? editsOf(state, values) : []);

export function reportedOf({ rows, journal }: Plan): Reported[] {
  return rows.map((row) => {
    const state = journal.stateOf(row.id);
    const { status, evidence, onSite, time } = state;
    const edits = unsentEdits(state, row).map(
      (name) => `changed since it was sent, with ${name} ${quote(state.intent?.values[name] ?? '', 60)}`,
    );
    return { row, status, evidence: [...edits, ...evidence], onSite, time };
  });
}

export function countsOf(rows: Reported[]): Partial<Record<RowStatus, number>> {
  const counts: Partial<Record<RowStatus, number>> = {};
  for (const { status } of rows) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

/** Where the file or the workflow has moved away from what the journal is about. */
export function warningsOf({ rows, journal, workflow, identity }: Plan): string[] {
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

export function doubtsIn({ journal, identity }: { journal: Journal; identity: Identity | undefined }) {
  return [...journal.rows]
    .filter(([, { status }]) => status === 'in-doubt')
    .map(([id, { intent, evidence, onSite }]) => {
      const row = identity?.key === undefined ? id.replace(SHORT_ID, '$1') : id;
      return { id, row, line: intent?.line, values: intent?.values ?? {}, evidence, onSite };
    });
}

export function reportOf(plan: Plan, workflow: string, file: string): Report {
  const site = sitesOf(plan.workflow).join(', ');
  return { workflow, file, site, time: new Date().toISOString(), header: plan.table.header, rows: reportedOf(plan) };
}
