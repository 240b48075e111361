// Where a batch stands: its file's rows, as its journal knows them.
import { type Advice, advise, flag } from '../contracts/advice.ts';
import { maskValue, maskValues } from '../secrecy/values.ts';
import { plural, quote } from '../text/text.ts';
import type { Reported, Row, RowStatus, Table } from '../workflows/rows.ts';
import { namesRead } from '../workflows/step.ts';
import { sitesOf } from '../workflows/workflow.ts';
import { stateOf } from './batch.ts';
import { editsOf, type Journal, mayBeOnSite, type RowIdentity, type RowState } from './journal.ts';
import type { BatchPlan } from './plan.ts';
import type { Report } from './report/report.ts';

/** Enough of a content hash to type, and to tell it from the others in doubt. */
const SHORT_ID = /^([\da-f]{8})[\da-f]{12}/;

const unsentEdits = (state: RowState, { values }: Row) => (mayBeOnSite(state) ? editsOf(state, values) : []);

/** A report is passed around, so it has stand-ins for the secrets in the file. */
export function withoutSecrets(row: Row, { header, columns }: Table): Row {
  // A value is secret by the name of its column, or by that of its parameter.
  const mask = (name: string, other: string, value: string) => maskValue(name, maskValue(other, value));
  const parameterOf = (column: string) => Object.keys(columns).find((name) => columns[name] === column) ?? '';
  const cells = row.cells.map((cell, at) => mask(header[at] ?? '', parameterOf(header[at] ?? ''), cell));
  const values = Object.fromEntries(
    Object.entries(row.values).map(([name, value]) => [name, mask(name, columns[name] ?? '', value)]),
  );
  return { ...row, cells, values };
}

export function reportedOf({ rows, journal, table }: BatchPlan): Reported[] {
  return rows.map((row) => {
    const state = stateOf(row, journal);
    const { status, evidence, onSite, read, time } = state;
    const edits = unsentEdits(state, row).map(
      (name) =>
        `changed since it was sent, with ${name} ${quote(maskValue(name, state.intent?.values[name] ?? ''), 60)}`,
    );
    return { row: withoutSecrets(row, table), status, evidence: [...edits, ...evidence], onSite, read, time };
  });
}

export function countsOf(rows: Reported[]): Partial<Record<RowStatus, number>> {
  const counts: Partial<Record<RowStatus, number>> = {};
  for (const { status } of rows) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

/** Warns where the file or the workflow no longer matches the journal. */
export function warningsOf({ rows, journal, workflow, identity }: BatchPlan): Advice[] {
  const ids = new Set(rows.map(({ id }) => id));
  const absent = [...journal.rows].filter(([id, state]) => !ids.has(id) && mayBeOnSite(state)).length;
  const fresh = rows.filter(({ id }) => !journal.rows.has(id));
  const looksNew = identity.key === undefined && fresh.some(({ repeats }) => !repeats);
  const held = fresh.filter(({ repeats }) => repeats);
  const names = namesRead(workflow.steps.filter((step) => !step.if));
  const unread = rows.filter(({ id }) => {
    const { status, read = {} } = journal.stateOf(id);
    return /^(verified|found)$/.test(status) && names.some((name) => !Object.hasOwn(read, name));
  });
  const edited = rows.filter((row) => unsentEdits(journal.stateOf(row.id), row).length > 0);
  const { sites = [] } = identity;
  const hasMoved = sites.some((site) => !sitesOf(workflow).includes(site));
  return [
    absent > 0 &&
      looksNew &&
      advise`${plural(absent, 'row')} sent earlier ${absent === 1 ? 'is' : 'are'} not in this file. Without ${flag('key')}, a row that was edited beyond recognition counts as new`,
    held.length > 0 &&
      `${plural(held.length, 'row')} may be on the site already, and will not be sent without your decision. Line ${held[0]?.line}: ${held[0]?.repeats?.evidence[0]}`,
    unread.length > 0 &&
      `the report lacks values that were to be read for ${plural(unread.length, 'stored row')}, first on line ${unread[0]?.line}`,
    edited.length > 0 &&
      `${plural(edited.length, 'row')} changed after being sent, first on line ${edited[0]?.line}. The changes are not sent`,
    hasMoved &&
      advise`this batch began on ${sites.join(', ')}, and rows done there count as done. For a new start, name another ${flag('journal')}`,
  ].filter((warning) => warning !== false);
}

export function doubtsIn({ journal, identity }: { journal: Journal; identity: RowIdentity | undefined }) {
  return [...journal.rows]
    .filter(([, { status }]) => status === 'in-doubt')
    .map(([id, { intent, evidence, onSite }]) => {
      const row = identity?.key === undefined ? id.replace(SHORT_ID, '$1') : id;
      return { id, row, line: intent?.line, values: maskValues(intent?.values ?? {}), evidence, onSite };
    });
}

export function reportOf(plan: BatchPlan, workflow: string, file: string): Report {
  const site = sitesOf(plan.workflow).join(', ');
  const { header, origin } = plan.table;
  return { workflow, file, site, time: new Date().toISOString(), header, origin, rows: reportedOf(plan) };
}
