// A batch's journal: JSON Lines, only ever appended to. It is the lock too. Each process that wants to write appends a
// `run` line, and the earliest of those that have no `end` has the journal. A run that died is ended by the next.
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Journal, type RowIdentity } from '../../../batches/journal.ts';
import { Deadline } from '../../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../../contracts/errors.ts';
import { isRunning, pidIn, stampOf } from '../owner.ts';
import { type JournalLine, linesIn, textOf, VERSION } from './journal-lines.ts';

/** A process that was killed a moment ago may not have gone yet. */
const TAKEOVER_MS = 1500;

export class JournalFile {
  readonly path: string;
  journal: Journal;
  identity: RowIdentity | undefined;
  readonly #owner = `${stampOf(process.pid)}-${crypto.randomUUID().slice(0, 8)}`;
  /** The runs that have not ended, in order. */
  #owners: string[] = [];
  #fd: number | undefined;
  /** The file's size after our last line. */
  #size = 0;
  #failure: SurefootError | undefined;

  constructor(home: string, name: string) {
    this.path = join(home, 'batches', `${name}.jsonl`);
    this.journal = this.#newJournal();
  }

  /** Reads it as it is now, without taking it. */
  async read(): Promise<void> {
    this.journal = this.#newJournal();
    this.#owners = [];
    if (!existsSync(this.path)) return;
    for await (const line of linesIn(this.path)) {
      if (line.type === 'run') this.#owners.push(line.owner);
      else if (line.type === 'end') this.#owners = this.#owners.filter((owner) => owner !== line.owner);
      else if (line.type === 'identity') this.identity ??= { key: line.key, content: line.content, sites: line.sites };
      else this.journal.recall(line);
    }
  }

  /** Takes it for this process alone, and reads it. */
  async take(): Promise<void> {
    this.#guarded(() => {
      const folder = dirname(this.path);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.#fd = openSync(this.path, 'a+', 0o600);
      this.#size = fstatSync(this.#fd).size;
      if (process.platform !== 'win32') [folder, dirname(folder)].forEach(syncFolder);
    });
    try {
      this.#append({ type: 'run', version: VERSION, owner: this.#owner });
      await this.read();
      await this.#outlive(this.#owners.slice(0, this.#owners.indexOf(this.#owner)));
    } catch (error) {
      this.release();
      throw error;
    }
  }

  fixIdentity(identity: RowIdentity): void {
    if (!this.identity) this.#append({ type: 'identity', ...identity });
    this.identity = identity;
  }

  release(): void {
    if (this.#fd === undefined) return;
    try {
      this.#append({ type: 'end', owner: this.#owner });
    } catch {
      // The lock is released anyway when the process ends.
    }
    closeSync(this.#fd);
    this.#fd = undefined;
  }

  async #outlive(earlier: string[]): Promise<void> {
    if (earlier.length === 0) return;
    await new Deadline(TAKEOVER_MS).poll(async () => !earlier.some(isRunning));
    const rival = earlier.find(isRunning);
    if (rival)
      throw new SurefootError('refused', `this batch is being run by process ${pidIn(rival)}; nothing was sent`, {
        next: 'Wait for it, or stop it and run this again.',
      });
    for (const owner of earlier) this.#append({ type: 'end', owner });
    // What they wrote last may have come after we read.
    await this.read();
  }

  #newJournal(): Journal {
    return new Journal({ append: async (entry) => this.#append(entry) });
  }

  /** Only lines that may lead to a write are synced to disk. Losing a result only leaves its row in doubt. */
  #append(line: JournalLine): void {
    const bytes = Buffer.from(textOf(line));
    this.#guarded(() => {
      const fd = this.#fd as number;
      if (writeSync(fd, bytes) < bytes.length) throw new Error('the disk is full');
      if (line.type === 'intent' || line.type === 'decision') fdatasyncSync(fd);
      this.#assertOurs(fd, bytes.length);
    });
  }

  /**
   * A run in another container looks dead from here, and may be taken over. The new run reads the file after taking it,
   * and the old one checks after each write, so each intent is either seen by the new run or abandoned by the old.
   */
  #assertOurs(fd: number, written: number): void {
    const { size, nlink } = fstatSync(fd);
    const grown = size - this.#size;
    if (nlink === 0 || grown < written)
      throw new SurefootError('failed', `the journal ${this.path} was removed or replaced while the batch ran`);
    const added = Buffer.alloc(grown > written ? grown : 0);
    if (added.length > 0) readSync(fd, added, 0, added.length, this.#size);
    this.#size = size;
    if (added.includes(textOf({ type: 'end', owner: this.#owner })))
      throw new SurefootError('refused', 'another run has taken this batch over');
  }

  /** After one failure nothing more is written, since it would join a line that was cut short. */
  #guarded(write: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      write();
    } catch (error) {
      this.#failure =
        error instanceof SurefootError
          ? error
          : new SurefootError('failed', `cannot write the journal ${this.path}: ${messageOf(error)}`, {
              next: 'No row is sent without it. Free some space, and run the batch again.',
            });
      throw this.#failure;
    }
  }
}

function syncFolder(folder: string): void {
  const fd = openSync(folder, 'r');
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}
