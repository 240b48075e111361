// A batch: every row that is due, at most once, and then the lookup's view of them.
import { messageOf } from '../../contracts/errors.ts';
import type { RowStatus } from '../rows.ts';
import type { Workflow } from '../workflow.ts';
import type { KnownRow } from './identity.ts';
import type { Journal } from './journal.ts';
import type { Runner } from './runner.ts';

export interface Batch {
  workflow: Workflow;
  rows: KnownRow[];
  journal: Journal;
  runner: Runner;
  lanes: number;
  retryFailed: boolean;
  /** Asks the lookup before each row, and leaves out those that exist. */
  skipExisting: boolean;
  /** Asks the lookup about verified rows too. */
  reconcile: boolean;
  maxFailures: number;
  /** No row starts after it. Those on their way are finished, so that none is left in doubt. */
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export interface Progress {
  phase: 'sending' | 'checking';
  done: number;
  total: number;
  row: KnownRow;
}

export function dueRows({ rows, journal, retryFailed }: Pick<Batch, 'rows' | 'journal' | 'retryFailed'>): KnownRow[] {
  const isDue = (status: RowStatus) => status === 'pending' || (retryFailed && status === 'failed');
  return rows.filter(({ id }) => isDue(journal.stateOf(id).status));
}

/** Returns why it paused, if it did. */
export function runBatch(batch: Batch): Promise<string | undefined> {
  return new Running(batch).toItsEnd();
}

/** Asks a queue about the rows that an earlier run left with it. */
export async function recoverQueued({ journal, runner }: Pick<Batch, 'journal' | 'runner'>): Promise<void> {
  for (const [row, { status, lost, open, intent, attempts }] of journal.rows) {
    if (status !== 'in-doubt' || !lost || !intent?.queued) continue;
    const attempt = await runner.recover?.({ row, attempt: attempts, values: intent.values });
    if (attempt && (open || !attempt.lost)) await journal.record({ type: 'result', row, ...attempt });
  }
}

class Running {
  readonly #batch: Batch;
  /** The row that each lane sent last, which news of a late rollback is about. */
  readonly #lastSent: (string | undefined)[] = [];
  #pause: string | undefined;
  #streak = 0;
  #lookupTrusted: Promise<void> | undefined;

  constructor(batch: Batch) {
    this.#batch = batch;
    batch.signal.addEventListener('abort', () => batch.runner.callOff?.());
  }

  async toItsEnd(): Promise<string | undefined> {
    const { rows, journal, workflow, reconcile } = this.#batch;
    const due = dueRows(this.#batch);
    await this.#each('sending', due, (row, lane) => this.#send(row, lane));
    // A browser that died under an `open` has cost a row nothing, and the row gets one more turn.
    await this.#each('sending', dueRows({ rows: due, journal, retryFailed: false }), (row, lane) =>
      this.#send(row, lane),
    );

    const unchecked = rows.filter(({ id, hasTwin }) => {
      if (hasTwin) return false;
      const { status, onSite } = journal.stateOf(id);
      return status === 'in-doubt'
        ? !onSite
        : onSite === undefined && (/^(failed|unverified)$/.test(status) || (reconcile && status === 'verified'));
    });
    this.#streak = 0;
    if (workflow.lookup)
      await this.#each('checking', unchecked, async (row, lane) =>
        this.#count((await this.#lookUp(row, lane)) !== undefined),
      );
    return this.#pause;
  }

  async #each(
    phase: Progress['phase'],
    rows: KnownRow[],
    work: (row: KnownRow, lane: number) => Promise<void>,
  ): Promise<void> {
    const { lanes, signal, onProgress } = this.#batch;
    const waiting = rows.values();
    let done = 0;
    const drain = async (lane: number) => {
      for (const row of waiting) {
        if (this.#pause || signal.aborted) return;
        // Only the journal throws, and without it nothing more may be sent.
        await work(row, lane).catch((error) => this.#pauseFor(messageOf(error)));
        onProgress({ phase, done: ++done, total: rows.length, row });
      }
    };
    await Promise.all(Array.from({ length: lanes }, (_, lane) => drain(lane)));
    for (const { row, undoing } of (await this.#batch.runner.undone?.()) ?? [])
      await this.#undo(row, undoing).catch((error) => this.#pauseFor(messageOf(error)));
  }

  async #send(row: KnownRow, lane: number): Promise<void> {
    const { journal, runner, workflow, skipExisting } = this.#batch;
    const { id, line, values } = row;
    const { status, lost } = journal.stateOf(id);
    if (workflow.lookup && (skipExisting || (!row.hasTwin && (status === 'failed' || lost)))) {
      const found = await this.#lookUp(row, lane);
      if (found !== false || this.#pause) return this.#count(found === true);
    }

    await journal.record({ type: 'intent', row: id, line, values, ...(runner.queued && { queued: true }) });
    const { undoing, pause, ...attempt } = await runner.send(
      { row: id, attempt: journal.stateOf(id).attempts, values },
      lane,
    );
    await journal.record({ type: 'result', row: id, ...attempt });
    await this.#undoLast(lane, undoing);
    this.#lastSent[lane] = id;
    this.#pauseFor(pause);
    this.#count(attempt.status === 'verified' || attempt.status === 'unverified');
  }

  async #lookUp({ id, values }: KnownRow, lane: number): Promise<boolean | undefined> {
    const { journal, runner } = this.#batch;
    this.#lookupTrusted ??= this.#tryLookup(values, lane);
    await this.#lookupTrusted;
    if (this.#pause) return undefined;
    const { found, evidence, pause, undoing } = await runner.lookUp(values, lane);
    await this.#undoLast(lane, undoing);
    this.#pauseFor(pause);
    if (found !== undefined) await journal.record({ type: 'lookup', row: id, found, evidence });
    return found;
  }

  /** A page that says "No results for Ada" holds the text "Ada". Such a lookup would call every row done. */
  async #tryLookup(values: Record<string, string>, lane: number): Promise<void> {
    const { runner, workflow } = this.#batch;
    const mark = crypto.randomUUID().slice(0, 8);
    const madeUp = Object.entries(values).map(([name, value]) => {
      const type = workflow.parameters[name]?.type;
      return [
        name,
        type === 'text' ? `x${mark}${value}` : type === 'number' ? String(Number.parseInt(mark, 16)) : value,
      ];
    });
    const { found, pause, undoing } = await runner.lookUp(Object.fromEntries(madeUp), lane);
    await this.#undoLast(lane, undoing);
    this.#pauseFor(
      found ? 'the lookup finds a row that was made up, so it proves nothing: have it expect the record itself' : pause,
    );
  }

  async #undoLast(lane: number, undoing: string[] = []): Promise<void> {
    const row = this.#lastSent[lane];
    this.#lastSent[lane] = undefined;
    if (row) await this.#undo(row, undoing);
  }

  async #undo(row: string, undoing: string[]): Promise<void> {
    const { journal } = this.#batch;
    if (undoing.length === 0 || !/^(un)?verified$/.test(journal.stateOf(row).status)) return;
    await journal.record({ type: 'result', row, status: 'in-doubt', evidence: undoing, lost: true });
  }

  #count(hasWorked: boolean): void {
    this.#streak = hasWorked || this.#batch.signal.aborted ? 0 : this.#streak + 1;
    if (this.#streak >= this.#batch.maxFailures) this.#pauseFor(`${this.#streak} rows in a row did not go through`);
  }

  #pauseFor(why: string | undefined): void {
    this.#pause ??= why;
    if (why) this.#batch.runner.callOff?.();
  }
}
