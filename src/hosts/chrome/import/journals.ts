// Two copies of one journal, each of which may have gone on by itself. No row that either may have sent is due again.
import { isDone, Journal, type JournalEntry, mayBeOnSite } from '../../../batches/journal.ts';

const markOf = ({ row, time, type }: JournalEntry) => `${time} ${type} ${row}`;

function lacking(entries: JournalEntry[], from: JournalEntry[]): JournalEntry[] {
  const marks = new Set(entries.map(markOf));
  return from.filter((entry) => !marks.has(markOf(entry)));
}

/** How far one row's entries keep it from being sent. A doubt counts most, since only the user may settle it. */
function cautionOf(entries: JournalEntry[], row: string): number {
  const journal = new Journal({ append: async () => undefined });
  for (const entry of entries) journal.recall(entry);
  const state = journal.stateOf(row);
  if (mayBeOnSite(state)) return isDone(state.status) ? 2 : 3;
  return isDone(state.status) ? 1 : 0;
}

/** A row's state is that of its last entries, so of two histories the more cautious comes last. */
function mergedRow(row: string, here: JournalEntry[], given: JournalEntry[]): JournalEntry[] {
  const [news, own] = [lacking(here, given), lacking(given, here)];
  if (news.length === 0) return here;
  if (own.length === 0) return given;
  return cautionOf(given, row) > cautionOf(here, row) ? [...own, ...given] : [...news, ...here];
}

function byRow(entries: JournalEntry[]): Map<string, JournalEntry[]> {
  const rows = new Map<string, JournalEntry[]>();
  for (const entry of entries) rows.set(entry.row, [...(rows.get(entry.row) ?? []), entry]);
  return rows;
}

/** Every entry of both, once. */
export function mergedJournal(here: JournalEntry[], given: JournalEntry[]): JournalEntry[] {
  const [ours, theirs] = [byRow(here), byRow(given)];
  const rows = new Set([...ours.keys(), ...theirs.keys()]);
  return [...rows].flatMap((row) => mergedRow(row, ours.get(row) ?? [], theirs.get(row) ?? []));
}
