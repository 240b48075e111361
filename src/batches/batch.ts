// Runs a batch: sends each row that is due at most once, and then checks the rows with the workflow's lookup.
import { messageOf } from '../contracts/errors.ts';
import { plural } from '../text/text.ts';
import type { PauseCause, Reason } from '../workflows/reason.ts';
import type { LookupResult, RowStatus } from '../workflows/rows.ts';
import { canLookAgain, listedFor } from '../workflows/second-look.ts';
import type { Values } from '../workflows/template.ts';
import type { Workflow } from '../workflows/workflow.ts';
import type { KnownRow } from './identity.ts';
import { editsOf, type Journal, type RowState } from './journal.ts';
import type { Runner } from './runner.ts';

export interface Batch {
  workflow: Workflow;
  rows: KnownRow[];
  journal: Journal;
  runner: Runner;
  lanes: number;
  retryFailed: boolean;
  /** Only so many of the rows that are due. */
  limit?: number | undefined;
  /** Whether this run passes over a row in that phase. */
  skips?(phase: Progress['phase'], row: KnownRow): boolean;
  /** Asks the lookup before each row, and leaves out those that exist. */
  skipExisting: boolean;
  /** Asks the lookup about verified rows too. */
  reconcile: boolean;
  maxFailures: number;
  /** No row starts after it. Those on their way are finished, so that none is left in doubt. */
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** Gets what pauses it, if anything does. */
  onPause?(pause: Pause): void;
}

export type Pause =
  | { kind: PauseCause | 'lookup-finds-anything' }
  /** So many rows in a row went wrong in that phase. */
  | { kind: 'streak'; phase: Progress['phase']; count: number }
  | { kind: 'error'; error: unknown };

export interface Progress {
  phase: 'sending' | 'checking';
  done: number;
  total: number;
  row: KnownRow;
}

/** The evidence against a row that went wrong. */
type Trouble = string[] | undefined;

export const MAX_FAILURES = 10;
const STREAKS = { sending: 'did not go through', checking: 'could not be looked up' };
const ECHO = 'the lookup finds a row that was made up, so it proves nothing: have it expect the record itself';

/** A row that may be a repeat is in doubt from the start, also before a run has recorded that. */
export function stateOf({ id, repeats }: KnownRow, journal: Journal): RowState {
  const state = journal.stateOf(id);
  return repeats && !journal.rows.has(id) ? { ...state, status: 'in-doubt', ...repeats } : state;
}

/**
 * Rows that have been tried more often go last. Otherwise their failures would pause every run before it reached the
 * rest.
 */
export function dueRows({
  rows,
  journal,
  retryFailed,
  limit,
}: Pick<Batch, 'rows' | 'journal' | 'retryFailed' | 'limit'>): KnownRow[] {
  const isDue = (status: RowStatus) => status === 'pending' || (retryFailed && status === 'failed');
  const turnsOf = ({ id }: KnownRow) => Math.max(1, journal.stateOf(id).turns);
  return rows
    .filter((row) => isDue(stateOf(row, journal).status))
    .sort((a, b) => turnsOf(a) - turnsOf(b))
    .slice(0, limit);
}

/** The rows that the lookup is to be asked about. */
export function uncheckedRows({
  rows,
  journal,
  workflow,
  reconcile,
}: Pick<Batch, 'rows' | 'journal' | 'workflow' | 'reconcile'>): KnownRow[] {
  if (!workflow.lookup) return canLookAgain(workflow) ? lostRows(rows, journal, workflow) : [];
  return rows.filter((row) => {
    const { status, onSite } = stateOf(row, journal);
    if (row.hasTwin) return false;
    if (status === 'in-doubt') return !onSite;
    return onSite === undefined && (status === 'verified' ? reconcile : /^(failed|unverified)$/.test(status));
  });
}

/**
 * The rows with a lost outcome that a second look can settle. It cannot if another row's record would look the same.
 */
function lostRows(rows: KnownRow[], journal: Journal, workflow: Workflow): KnownRow[] {
  const lost = rows.filter((row) => stateOf(row, journal).status === 'in-doubt' && stateOf(row, journal).lost);
  if (lost.length === 0) return [];
  const listed = rows.map(({ values }) => listedFor(workflow, values).map((text) => text.toLowerCase()));
  const isDistinct = ({ values }: KnownRow) => {
    const own = listedFor(workflow, values).map((text) => text.toLowerCase());
    return own.length === 0 || listed.filter((texts) => own.every((text) => texts.includes(text))).length === 1;
  };
  return lost.filter((row) => !row.hasTwin && isDistinct(row));
}

/** What kept the lookup from the site is the row's reason too. The numbers of its steps are not the workflow's. */
function reasonOfLookup(reason: Reason | undefined): Reason {
  if (reason?.kind === 'obstacle')
    return { kind: 'obstacle', code: reason.code, cause: reason.cause, about: reason.about };
  const isOfSite = reason?.kind === 'signed-out' || reason?.kind === 'challenged' || reason?.kind === 'error-page';
  return isOfSite ? reason : { kind: 'lookup-unsure' };
}

/** Returns why it paused, if it did. */
export function runBatch(batch: Batch): Promise<string | undefined> {
  return new BatchRun(batch).run();
}

/** Asks a queue about the rows that an earlier run left with it. */
export async function recoverQueued({ journal, runner }: Pick<Batch, 'journal' | 'runner'>): Promise<void> {
  for (const [row, { status, lost, open, intent, attempts }] of journal.rows) {
    if (status !== 'in-doubt' || !lost || !intent?.queued) continue;
    const attempt = await runner.recover?.({ row, attempt: attempts, values: intent.values });
    if (attempt && (open || !attempt.lost)) await journal.record({ type: 'result', row, ...attempt });
  }
}

class BatchRun {
  readonly #batch: Batch;
  /** The row that each lane sent last, which news of a late rollback is about. */
  readonly #lastSent: (string | undefined)[] = [];
  #pause: string | undefined;
  #findsAnything: Promise<boolean> | undefined;

  constructor(batch: Batch) {
    this.#batch = batch;
    batch.signal.addEventListener('abort', () => batch.runner.callOff?.());
  }

  async run(): Promise<string | undefined> {
    const { journal, workflow } = this.#batch;
    await this.#recordRepeats().catch((error) => this.#pauseOn(error));
    const due = dueRows(this.#batch);
    await this.#each('sending', due, (row, lane) => this.#send(row, lane));

    // A row whose browser died during its `open` has sent nothing, so it is tried once more. These rows were not
    // consecutive, so a streak of failures among them ends the retries but does not pause the batch.
    const unsent = dueRows({ rows: due, journal, retryFailed: false });
    await this.#each('sending', unsent, (row, lane) => this.#send(row, lane), { streakPauses: false });

    await this.#each('checking', uncheckedRows(this.#batch), async (row, lane) => {
      const { found, evidence } = await this.#lookUp(row.id, this.#sentValues(row), lane);
      return found === undefined && workflow.lookup ? evidence : undefined;
    });
    return this.#pause;
  }

  async #recordRepeats(): Promise<void> {
    const { rows, journal } = this.#batch;
    for (const { id: row, line, values, digest: cells, repeats } of rows) {
      if (!repeats || journal.rows.has(row)) continue;
      await journal.record({ type: 'intent', row, line, values, cells });
      await journal.record({ type: 'result', row, status: 'in-doubt', ...repeats });
    }
  }

  async #each(
    phase: Progress['phase'],
    candidates: KnownRow[],
    work: (row: KnownRow, lane: number) => Promise<Trouble>,
    { streakPauses = true } = {},
  ): Promise<void> {
    const { lanes, maxFailures, onProgress, skips } = this.#batch;
    const rows = candidates.filter((row) => !skips?.(phase, row));
    const waiting = rows.values();
    let [done, streak] = [0, 0];
    const drain = async (lane: number) => {
      for (const row of waiting) {
        if (this.#isStopping || streak >= maxFailures) return;
        // Only the journal throws, and without it nothing more may be sent.
        const trouble = await work(row, lane).catch((error) => this.#pauseOn(error));
        if (streak < maxFailures) streak = trouble ? streak + 1 : 0;
        if (trouble && streak >= maxFailures && streakPauses && !this.#isStopping)
          this.#pauseFor(`${plural(streak, 'row')} in a row ${STREAKS[phase]}; the last: ${trouble[0]}`, {
            kind: 'streak',
            phase,
            count: streak,
          });
        onProgress({ phase, done: ++done, total: rows.length, row });
      }
    };
    await Promise.all(Array.from({ length: lanes }, (_, lane) => drain(lane)));
    for (const { row, undoing } of (await this.#batch.runner.undone?.()) ?? [])
      await this.#undo(row, undoing).catch((error) => this.#pauseOn(error));
  }

  get #isStopping(): boolean {
    return this.#pause !== undefined || this.#batch.signal.aborted;
  }

  async #send(row: KnownRow, lane: number): Promise<Trouble> {
    const { journal, runner } = this.#batch;
    const { id, line, values, digest } = row;
    const { found, evidence, reason } = await this.#lookFirst(row, lane);
    if (found || this.#isStopping) return undefined;
    if (found === undefined) {
      const { status, lost } = journal.stateOf(id);
      if (status === 'pending')
        await journal.record({
          type: 'result',
          row: id,
          status: 'unsent',
          evidence,
          reason: reasonOfLookup(reason),
          ...(lost && { lost }),
        });
      return evidence;
    }

    await journal.record({
      type: 'intent',
      row: id,
      line,
      values,
      cells: digest,
      ...(runner.queued && { queued: true }),
    });
    const { undoing, pause, pausedFor, ...attempt } = await runner.send(
      { row: id, attempt: journal.stateOf(id).attempts, values },
      lane,
    );
    this.#pauseFor(pause, pausedFor && { kind: pausedFor });
    await this.#undoLast(lane, undoing);
    await journal.record({ type: 'result', row: id, ...attempt });
    this.#lastSent[lane] = id;
    return attempt.status === 'verified' || attempt.status === 'unverified' ? undefined : attempt.evidence;
  }

  /** Whether the row is there already, if there is reason to ask. */
  async #lookFirst(row: KnownRow, lane: number): Promise<LookupResult> {
    const { journal, workflow, skipExisting } = this.#batch;
    const state = journal.stateOf(row.id);
    const mayBeThere = !row.hasTwin && (state.status === 'failed' || state.lost);
    if (!workflow.lookup || !(skipExisting || mayBeThere)) return { found: false, evidence: [] };
    if (state.status === 'failed' && state.onSite === undefined && editsOf(state, row.values).length > 0) {
      const asItWas = await this.#lookUp(row.id, this.#sentValues(row), lane);
      if (asItWas.found) return asItWas;
    }
    return this.#lookUp(row.id, row.values, lane);
  }

  /** The values as they were sent. The site does not have later edits to the file. */
  #sentValues({ id, values }: KnownRow): Values {
    const sent = this.#batch.journal.stateOf(id).intent?.values;
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, sent?.[name] ?? value]));
  }

  async #lookUp(row: string, values: Values, lane: number): Promise<LookupResult> {
    const { found, evidence, reason } = await this.#ask(values, lane);
    if (found && this.#batch.workflow.lookup) {
      this.#findsAnything ??= this.#findsMadeUp(values, lane);
      if (await this.#findsAnything) {
        this.#pauseFor(ECHO, { kind: 'lookup-finds-anything' });
        return { evidence: [ECHO] };
      }
    }
    if (found !== undefined) await this.#batch.journal.record({ type: 'lookup', row, found, evidence });
    return { found, evidence, reason };
  }

  /**
   * Tests the lookup with a made-up row. A page that says "No results for Ada" holds the text "Ada", and a lookup that
   * matches it would call every row done. A lookup that twice gives no answer for the made-up row, as on a 404, passes
   * the test.
   */
  async #findsMadeUp(values: Values, lane: number): Promise<boolean> {
    const mark = crypto.randomUUID().slice(0, 8);
    const madeUp = Object.entries(values).map(([name, value]) => {
      const byType = {
        text: `x${mark}${value}`,
        number: String(Number.parseInt(mark, 16)),
        date: '1903-11-27',
        datetime: '1903-11-27T03:17',
        boolean: value,
        list: value,
      };
      return [name, byType[this.#batch.workflow.parameters[name]?.type ?? 'text']];
    });
    const finds = async () => (await this.#ask(Object.fromEntries(madeUp), lane)).found;
    return (await finds()) ?? (await finds()) ?? this.#pause !== undefined;
  }

  async #ask(values: Values, lane: number): Promise<LookupResult> {
    const { undoing, ...finding } = await this.#batch.runner.lookUp(values, lane);
    this.#pauseFor(finding.pause, finding.pausedFor && { kind: finding.pausedFor });
    await this.#undoLast(lane, undoing);
    return finding;
  }

  async #undoLast(lane: number, undoing: string[] = []): Promise<void> {
    const row = this.#lastSent[lane];
    this.#lastSent[lane] = undefined;
    if (row) await this.#undo(row, undoing);
  }

  async #undo(row: string, undoing: string[]): Promise<void> {
    const { journal } = this.#batch;
    if (undoing.length === 0 || !/^(un)?verified$/.test(journal.stateOf(row).status)) return;
    await journal.record({
      type: 'result',
      row,
      status: 'in-doubt',
      evidence: undoing,
      reason: { kind: 'undone' },
      lost: true,
    });
  }

  #pauseOn(error: unknown): undefined {
    this.#pauseFor(messageOf(error), { kind: 'error', error });
  }

  #pauseFor(why: string | undefined, pause: Pause | undefined): undefined {
    if (why && pause && this.#pause === undefined) this.#batch.onPause?.(pause);
    this.#pause ??= why;
    if (why) this.#batch.runner.callOff?.();
  }
}
