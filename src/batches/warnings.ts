// Where the file or the workflow no longer matches the journal.
import { type Advice, advise, flag } from '../contracts/advice.ts';
import { plural } from '../text/text.ts';
import { namesRead } from '../workflows/step.ts';
import { sitesOf } from '../workflows/workflow.ts';
import type { KnownRow } from './identity.ts';
import { mayBeOnSite } from './journal.ts';
import type { BatchPlan } from './plan.ts';
import { unsentEdits } from './standing.ts';

export type Mismatch =
  /** Rows that were sent have left the file, and others look new. */
  | { kind: 'absent'; count: number }
  /** Rows that may be repeats, that lack a value which was to be read, or that changed after being sent. */
  | { kind: 'held' | 'unread' | 'edited'; count: number; first: KnownRow }
  | { kind: 'moved'; sites: string[] };

export function mismatchesOf({ rows, journal, workflow, identity }: BatchPlan): Mismatch[] {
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
  const of = (kind: 'held' | 'unread' | 'edited', some: KnownRow[]) =>
    some[0] && { kind, count: some.length, first: some[0] };
  const found: (Mismatch | false | undefined)[] = [
    absent > 0 && looksNew && { kind: 'absent', count: absent },
    of('held', held),
    of('unread', unread),
    of('edited', edited),
    hasMoved && { kind: 'moved', sites },
  ];
  return found.flatMap((mismatch) => mismatch || []);
}

/** The same, for a command line. */
export const warningsOf = (plan: BatchPlan): Advice[] => mismatchesOf(plan).map(warningOf);

function warningOf(mismatch: Mismatch): Advice {
  if (mismatch.kind === 'moved')
    return advise`this batch began on ${mismatch.sites.join(', ')}, and rows done there count as done. For a new start, name another ${flag('journal')}`;
  const { count } = mismatch;
  switch (mismatch.kind) {
    case 'absent':
      return advise`${plural(count, 'row')} sent earlier ${count === 1 ? 'is' : 'are'} not in this file. Without ${flag('key')}, a row that was edited beyond recognition counts as new`;
    case 'held':
      return `${plural(count, 'row')} may be on the site already, and will not be sent without your decision. Line ${mismatch.first.line}: ${mismatch.first.repeats?.evidence[0]}`;
    case 'unread':
      return `the report lacks values that were to be read for ${plural(count, 'stored row')}, first on line ${mismatch.first.line}`;
    case 'edited':
      return `${plural(count, 'row')} changed after being sent, first on line ${mismatch.first.line}. The changes are not sent`;
  }
}
