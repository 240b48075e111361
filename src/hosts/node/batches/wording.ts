// A batch's check and outcome in words. Each door adds its own advice.

import { isDone } from '../../../batches/journal.ts';
import { inShell } from '../../../contracts/advice.ts';
import { EXIT } from '../../../contracts/verdicts.ts';
import { capped, plural, quote } from '../../../text/text.ts';
import type { Result } from '../../../tools/tool.ts';
import type { Parameter, RowStatus } from '../../../workflows/rows.ts';
import type { BatchCheck, Skipped, TypedValue } from './check.ts';
import type { BatchOutcome, RowOutcome } from './outcome.ts';

const WHY_SKIPPED: Partial<Record<RowStatus, string>> = {
  verified: 'verified already',
  found: 'found on the site',
  done: 'done, as you decided',
  skipped: 'left out, as you decided',
  unverified: 'sent already, and not verified',
  failed: 'failed before, and not to be retried',
  'in-doubt': 'in doubt, and waiting for a decision',
};

function tally(rows: number, counts: BatchCheck['counts']): string {
  const parts = Object.entries(counts).map(([status, count]) => `${count} ${status}`);
  return `${plural(rows, 'row')}: ${parts.join(', ') || 'none'}`;
}

export function describePlan({ rows, counts, columns, notes, warnings }: BatchCheck): string[] {
  const sources = Object.entries(columns).map(([name, header]) => `${name} from ${quote(header, 40)}`);
  return [
    tally(rows, counts),
    `columns: ${sources.join(', ') || 'none is used'}`,
    ...notes,
    ...warnings.map((warning) => `! ${inShell(warning)}`),
  ];
}

export function describePreview({ preview, types }: BatchCheck): string[] {
  return preview.map(({ line, values }) => {
    const cells = Object.entries(values).map(([name, value]) => `${name} ${describeValue(value, types[name])}`);
    return `line ${line}: ${cells.join(', ') || 'no value is used'}`;
  });
}

/** A month is named, so that a swapped day and month shows. */
function describeValue(value: TypedValue, type: Parameter['type'] | undefined): string {
  if (value === null) return '(empty)';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value))
    return `[${capped(
      value.map((item) => quote(item, 60)),
      10,
    ).join(', ')}]`;
  if (type !== 'date' && type !== 'datetime') return type === 'number' ? String(value) : quote(String(value), 80);
  const [day = '', time] = String(value).split('T');
  const date = new Date(day).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  return time ? `${date} at ${time}` : date;
}

function describeSkipped({ status, overLimit, rows, lines }: Skipped): string {
  const named = lines.slice(0, 5);
  const where = `${rows === 1 ? 'line' : 'lines'} ${named.join(', ')}${rows > named.length ? ', …' : ''}`;
  return `${plural(rows, 'row')} ${overLimit ? 'over the limit' : (WHY_SKIPPED[status] ?? status)}: ${where}`;
}

export function resultOfCheck(check: BatchCheck): Result {
  const { hints, warnings, ...data } = check;
  const { due, preview, skipped } = check;
  const inset = (lines: string[]) => lines.map((line) => `  ${line}`);
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...inset(lines)] : []);
  return {
    exit: EXIT.ok,
    lines: [
      `${plural(due, 'row')} would be sent`,
      ...inset(describePlan(check)),
      ...section(
        due > preview.length ? `the first ${preview.length}, as understood:` : 'as understood:',
        describePreview(check),
      ),
      ...section('not to be sent:', skipped.map(describeSkipped)),
    ],
    hints,
    data: { ...data, warnings: warnings.map(inShell) },
  };
}

export const describeTrouble = ({ line, status, evidence }: RowOutcome): string =>
  `line ${line}, ${status}: ${evidence.slice(0, 3).join('; ')}`;

/** At most `maxRows` of the rows that went wrong are listed. */
export function describeOutcome(outcome: BatchOutcome, maxRows: number): string[] {
  const { status, due, left, unchecked, rows, counts, pause, reports, reportErrors } = outcome;
  const troubled = rows.filter(({ status, evidence }) => !isDone(status) && status !== 'unverified' && evidence[0]);
  return [
    `${status}: ${tally(rows.length, counts)}`,
    ...(pause ? [`! ${pause}`] : []),
    ...(due === 0 && rows.length > 0 ? ['  no row was due, so nothing was sent this time'] : []),
    ...(left > 0 ? [`  ${plural(left, 'row is', 'rows are')} left to send`] : []),
    ...(unchecked > 0 ? [`  ${plural(unchecked, 'row is', 'rows are')} left to look up`] : []),
    ...reportErrors.map((why) => `! no report: ${why}`),
    ...capped(
      troubled.map((row) => `  ${describeTrouble(row)}`),
      maxRows,
    ),
    ...(reports.length > 0 ? [`report: ${reports.join(' and ')}`] : []),
  ];
}

/** As `--json` has it: a report has the rows themselves. */
export function dataOf({ status, rows, counts, left, pause, warnings, reports }: BatchOutcome): Result['data'] {
  return { status, rows: rows.length, counts, left, pause, warnings: warnings.map(inShell), reports };
}
