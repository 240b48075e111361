// Where a batch stands: its file's rows, as its journal knows them.
import { maskValue, maskValues } from '../secrecy/values.ts';
import { quote } from '../text/text.ts';
import type { Reported, Row, RowStatus, Table } from '../workflows/rows.ts';
import { sitesOf } from '../workflows/workflow.ts';
import { stateOf } from './batch.ts';
import { editsOf, type Journal, mayBeOnSite, type RowIdentity, type RowState } from './journal.ts';
import type { BatchPlan } from './plan.ts';
import type { Report } from './report/report.ts';

/** Enough of a content hash to type, and to tell it from the others in doubt. */
const SHORT_ID = /^([\da-f]{8})[\da-f]{12}/;

export const unsentEdits = (state: RowState, { values }: Row) => (mayBeOnSite(state) ? editsOf(state, values) : []);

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
    const { status, evidence, reason, onSite, read, time } = state;
    const edits = unsentEdits(state, row);
    const changes = edits.map(
      (name) =>
        `changed since it was sent, with ${name} ${quote(maskValue(name, state.intent?.values[name] ?? ''), 60)}`,
    );
    return {
      row: withoutSecrets(row, table),
      status,
      evidence: [...changes, ...evidence],
      reason,
      edits,
      onSite,
      read,
      time,
    };
  });
}

export function countsOf(rows: Reported[]): Partial<Record<RowStatus, number>> {
  const counts: Partial<Record<RowStatus, number>> = {};
  for (const { status } of rows) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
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
