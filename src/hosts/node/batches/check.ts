// What a run would send and what it would leave, as data.

import type { KnownRow } from '../../../batches/identity.ts';
import type { BatchPlan } from '../../../batches/plan.ts';
import { countsOf, reportedOf, withoutSecrets } from '../../../batches/standing.ts';
import { warningsOf } from '../../../batches/warnings.ts';
import type { Advice, AdvicePart } from '../../../contracts/advice.ts';
import type { Parameter, RowStatus } from '../../../workflows/rows.ts';
import { itemsOf } from '../../../workflows/values.ts';

const PREVIEW_ROWS = 5;
const MAX_LINES = 20;

/** An empty cell is null. A number with more digits than JavaScript keeps stays a text. */
export type TypedValue = string | number | boolean | string[] | null;

export interface Skipped {
  status: RowStatus;
  /** They are due, and only the limit keeps them out. */
  overLimit: boolean;
  rows: number;
  /** The first of them. */
  lines: number[];
}

export interface BatchCheck {
  rows: number;
  due: number;
  counts: Partial<Record<RowStatus, number>>;
  columns: Record<string, string>;
  types: Record<string, Parameter['type']>;
  /** The first rows that would be sent. */
  preview: { line: number; values: Record<string, TypedValue> }[];
  skipped: Skipped[];
  notes: string[];
  /** The parts of the notes that name a flag. */
  hints: AdvicePart[][];
  warnings: Advice[];
}

/** The rows that are due, as a limit parts them. */
export interface Selection {
  due: KnownRow[];
  overLimit: KnownRow[];
}

export function checkOf(plan: BatchPlan, selection: Selection): BatchCheck {
  const { columns, notes, hints } = plan.table;
  const types = Object.fromEntries(Object.entries(plan.workflow.parameters).map(([name, { type }]) => [name, type]));
  const preview = selection.due
    .slice(0, PREVIEW_ROWS)
    .map((row) => withoutSecrets(row, plan.table))
    .map(({ line, values }) => ({
      line,
      values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, typed(value, types[name])])),
    }));
  return {
    rows: plan.rows.length,
    due: selection.due.length,
    counts: countsOf(reportedOf(plan)),
    columns,
    types,
    preview,
    skipped: skippedIn(plan, selection),
    notes,
    hints,
    warnings: warningsOf(plan),
  };
}

function typed(value: string, type: Parameter['type'] | undefined): TypedValue {
  if (value === '') return null;
  if (type === 'boolean') return value === 'yes';
  if (type === 'list') return itemsOf(value);
  const isExact = type === 'number' && String(Number(value)) === value.replace(/\.0+$|(?<=\.\d*[1-9])0+$/, '');
  return isExact ? Number(value) : value;
}

function skippedIn(plan: BatchPlan, selection: Selection): Skipped[] {
  const linesOf = (rows: KnownRow[]) => new Set(rows.map(({ line }) => line));
  const [due, over] = [linesOf(selection.due), linesOf(selection.overLimit)];
  const groups: Skipped[] = [];
  for (const { row, status } of reportedOf(plan)) {
    if (due.has(row.line)) continue;
    const overLimit = over.has(row.line);
    const group = groups.find((each) => each.status === status && each.overLimit === overLimit);
    if (!group) groups.push({ status, overLimit, rows: 1, lines: [row.line] });
    else if (++group.rows <= MAX_LINES) group.lines.push(row.line);
  }
  return groups;
}
