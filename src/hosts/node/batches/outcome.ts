// What became of a run, as data.

import type { KnownRow } from '../../../batches/identity.ts';
import { isDone } from '../../../batches/journal.ts';
import type { BatchPlan } from '../../../batches/plan.ts';
import { countsOf, reportedOf } from '../../../batches/standing.ts';
import { warningsOf } from '../../../batches/warnings.ts';
import type { Advice } from '../../../contracts/advice.ts';
import { EXIT } from '../../../contracts/verdicts.ts';
import type { Reported, RowStatus } from '../../../workflows/rows.ts';
import type { Selection } from './check.ts';

export interface RowOutcome extends Omit<Reported, 'row' | 'reason' | 'edits'> {
  /** What the journal knows it by. */
  id: string;
  line: number;
  values: Record<string, string>;
}

export interface BatchOutcome {
  /** `limited`: every row is done, but for pending ones that the limit kept out. */
  status: 'done' | 'limited' | 'incomplete' | 'paused' | 'stopped';
  /** For a stopped run, the exit code of its rows so far. */
  exit: number;
  journal: string;
  /** How many rows this run had to send. */
  due: number;
  /** The ids of those whose turn did not come. */
  unreached: string[];
  /** How many rows a later run has still to send. */
  left: number;
  /** The ids of the rows that the lookup has been asked about, and the number of those that it has not. */
  checked: ReadonlySet<string>;
  unchecked: number;
  rows: RowOutcome[];
  counts: Partial<Record<RowStatus, number>>;
  pause: string | undefined;
  warnings: Advice[];
  reports: string[];
  /** Why a report could not be written. */
  reportErrors: string[];
}

export interface BatchEnding
  extends Selection,
    Pick<BatchOutcome, 'unreached' | 'checked' | 'unchecked' | 'pause' | 'reports' | 'reportErrors'> {
  journalName: string;
  stopped: boolean;
}

export function rowOutcomeOf(plan: BatchPlan, row: KnownRow): RowOutcome {
  const { row: shown, reason, edits, ...state } = reportedOf({ ...plan, rows: [row] })[0] as Reported;
  return { id: row.id, line: row.line, values: shown.values, ...state };
}

export function outcomeOf(plan: BatchPlan, ending: BatchEnding): BatchOutcome {
  const { due, overLimit, unreached, checked, unchecked, pause, stopped, reports, reportErrors } = ending;
  const rows = plan.rows.map((row) => rowOutcomeOf(plan, row));
  const counts = countsOf(reportedOf(plan));
  const waiting = new Set([...unreached, ...overLimit.map(({ id }) => id)]);
  const open = rows.filter(({ status }) => !isDone(status));
  const isSound = open.every(({ id, status }) => status === 'pending' && waiting.has(id));
  const isWhole = isSound && !pause && reportErrors.length === 0;
  return {
    status: stopped ? 'stopped' : pause ? 'paused' : open.length === 0 ? 'done' : isSound ? 'limited' : 'incomplete',
    exit: counts['in-doubt'] ? EXIT.unknown : isWhole ? EXIT.ok : EXIT.failed,
    journal: ending.journalName,
    due: due.length,
    unreached,
    left: open.filter(({ id, status }) => status === 'pending' || waiting.has(id)).length,
    checked,
    unchecked,
    rows,
    counts,
    pause,
    warnings: warningsOf(plan),
    reports,
    reportErrors,
  };
}
