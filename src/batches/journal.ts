// What is known of each row of a batch. A row's intent is on disk before anything is sent for it, so a row that has
// an intent and no result may have been written, and one that has none was not.
import type { Reason } from '../workflows/reason.ts';
import type { Attempt, LookupResult, RowStatus } from '../workflows/rows.ts';

export const DECISIONS = ['done', 'retry', 'skip'] as const;
export type Decision = (typeof DECISIONS)[number];

/** Stored, so a field may be added but never changed. `row` is a row's id. */
export type JournalEntry = { row: string; time: string } & (
  | { type: 'intent'; line: number; values: Record<string, string>; cells?: string | undefined; queued?: true }
  | ({ type: 'result' } & Attempt)
  | ({ type: 'lookup'; found: boolean } & Pick<LookupResult, 'evidence'>)
  | { type: 'decision'; decision: Decision }
);

/** How rows are told apart. The first run fixes it, since any other way would make every row look new. */
export interface RowIdentity {
  /** The key column, or else the parameters whose values make up a row's content. */
  key?: string | undefined;
  content: string[];
  /** Where the first run sent its rows. */
  sites?: string[] | undefined;
}

export interface JournalPort {
  /** Throws if the entry could not be kept. An intent is durable when this returns. */
  append(entry: JournalEntry): Promise<void>;
}

export interface RowState {
  status: RowStatus;
  evidence: string[];
  reason?: Reason | undefined;
  /** How many intents it has had, not counting those that sent nothing. A queue's claims are numbered by this. */
  attempts: number;
  /** How many results it has had. */
  turns: number;
  time?: string;
  onSite?: boolean | undefined;
  /** Its outcome is not known, so that finding it on the site settles it. */
  lost?: boolean | undefined;
  read?: Attempt['read'];
  /** Its last intent. */
  intent?: Extract<JournalEntry, { type: 'intent' }> | undefined;
  /** That intent has no result. */
  open?: boolean;
}

const UNTOUCHED: RowState = { status: 'pending', evidence: [], attempts: 0, turns: 0 };
const DECIDED = { done: 'done', retry: 'pending', skip: 'skipped' } as const;

export const mayBeOnSite = ({ status }: RowState): boolean => !/^(failed|pending|skipped)$/.test(status);

export const isDone = (status: RowStatus) => /^(verified|found|done|skipped)$/.test(status);

/** The parameters whose values are no longer those that were sent. */
export function editsOf({ intent }: RowState, values: Record<string, string>): string[] {
  const sent = Object.entries(intent?.values ?? {});
  return sent.flatMap(([name, value]) => (name in values && values[name] !== value ? name : []));
}

export class Journal {
  readonly rows = new Map<string, RowState>();
  readonly #port: JournalPort;

  constructor(port: JournalPort) {
    this.#port = port;
  }

  stateOf(row: string): RowState {
    return this.rows.get(row) ?? UNTOUCHED;
  }

  async record<E extends JournalEntry>(entry: E extends JournalEntry ? Omit<E, 'time'> : never): Promise<void> {
    const timed = { ...entry, time: new Date().toISOString() } as JournalEntry;
    await this.#port.append(timed);
    this.recall(timed);
  }

  /** Takes in an entry that is stored already. */
  recall(entry: JournalEntry): void {
    this.rows.set(entry.row, after(this.stateOf(entry.row), entry));
  }
}

function after(state: RowState, entry: JournalEntry): RowState {
  const { attempts, turns, intent } = state;
  const { time } = entry;
  switch (entry.type) {
    case 'intent':
      return {
        status: 'in-doubt',
        evidence: ['the run was cut off while this row was being sent'],
        reason: { kind: 'cut-off' },
        attempts: attempts + 1,
        turns,
        time,
        lost: true,
        intent: entry,
        open: true,
      };
    case 'result': {
      const status = entry.status === 'unsent' ? 'pending' : entry.status;
      return {
        status,
        evidence: entry.evidence,
        reason: entry.reason,
        attempts: entry.status === 'unsent' && state.status === 'in-doubt' ? attempts - 1 : attempts,
        turns: turns + 1,
        time,
        lost: entry.lost,
        // A row keeps the values that it read, even if it is put in doubt later.
        read: entry.read ?? state.read,
        intent,
      };
    }
    case 'decision':
      return {
        ...state,
        status: DECIDED[entry.decision],
        evidence: [`you decided: ${entry.decision}`, ...state.evidence],
        reason: undefined,
        time,
        open: false,
        onSite: undefined,
      };
    case 'lookup':
      return { ...state, ...afterLookup(state, entry), onSite: entry.found };
  }
}

/** A lookup can mark a row as found, or put it in doubt. It never makes a row due to be sent again. */
function afterLookup(
  { status, evidence, lost }: RowState,
  { found, evidence: seen, time }: Extract<JournalEntry, { type: 'lookup' }>,
): Partial<RowState> {
  if (!found)
    return status === 'verified'
      ? {
          status: 'in-doubt',
          evidence: ['it was verified, but the lookup does not find it', ...evidence],
          reason: { kind: 'lookup-missed' },
          lost: true,
          time,
        }
      : {};
  if (lost || status === 'pending' || status === 'unverified')
    return { status: 'found', evidence: seen, reason: undefined, time, open: false, lost: false };
  // It is there, though its own steps showed something wrong with it.
  return status === 'failed'
    ? {
        status: 'in-doubt',
        evidence: ['it failed, but the lookup finds it', ...evidence],
        reason: { kind: 'found-though-failed' },
        time,
      }
    : {};
}
