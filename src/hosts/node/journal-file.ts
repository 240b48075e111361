// A batch's journal: JSON Lines, only ever appended to. It is the lock too. Each process that wants to write appends a
// `run` line, and the earliest of those whose process lives, and has not said `end`, has the journal.
import {
  closeSync,
  createReadStream,
  existsSync,
  fdatasyncSync,
  fsyncSync,
  mkdirSync,
  openSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Deadline } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { type Entry, type Identity, Journal } from '../../workflows/batch/journal.ts';
import { isRunning, pidIn, stampOf } from './owner.ts';

const VERSION = 1;
/** A process that was killed a moment ago may not have gone yet. */
const TAKEOVER_MS = 1500;

type Line =
  | Entry
  | { type: 'run'; version: number; owner: string }
  | { type: 'end'; owner: string }
  | ({ type: 'identity' } & Identity);

export class JournalFile {
  readonly path: string;
  journal: Journal;
  identity: Identity | undefined;
  readonly #folder: string;
  readonly #owner = stampOf(process.pid);
  /** The runs that have not ended, in order. */
  #owners: string[] = [];
  #fd: number | undefined;
  #failure: SurefootError | undefined;

  constructor(home: string, name: string) {
    this.#folder = join(home, 'batches');
    this.path = join(this.#folder, `${name}.jsonl`);
    this.journal = this.#newJournal();
  }

  /** Reads it as it is now, without taking it. */
  async read(): Promise<void> {
    this.journal = this.#newJournal();
    this.#owners = [];
    if (!existsSync(this.path)) return;
    let torn = 0;
    let number = 0;
    for await (const text of createInterface({ input: createReadStream(this.path) })) {
      number++;
      if (!text) continue;
      const line = parseLine(text);
      // Only a run's last line can be cut short. Anywhere else, an intent may have been lost.
      if (torn && line && line.type !== 'run') throw this.#damaged(torn);
      torn = line ? 0 : torn || number;
      if (line) this.#recall(line);
    }
  }

  /** Takes it for this process alone, and reads it. */
  async take(): Promise<void> {
    this.#guarded(() => {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      this.#fd = openSync(this.path, 'a', 0o600);
      if (process.platform !== 'win32') syncFolder(this.#folder);
    });
    this.#append({ type: 'run', version: VERSION, owner: this.#owner }, '\n');
    await this.read();
    const earlier = this.#owners.slice(0, this.#owners.indexOf(this.#owner)).filter(isRunning);
    if (earlier.length === 0) return;
    await new Deadline(TAKEOVER_MS).poll(async () => !earlier.some(isRunning));
    const rival = earlier.find(isRunning);
    // What it wrote last may have come after we read.
    if (!rival) return this.read();
    this.release();
    throw new SurefootError('refused', `this batch is being run by process ${pidIn(rival)}; nothing was sent`, {
      next: 'Wait for it, or stop it and run this again.',
    });
  }

  fixIdentity(identity: Identity): void {
    if (!this.identity) this.#append({ type: 'identity', ...identity });
    this.identity = identity;
  }

  release(): void {
    if (this.#fd === undefined) return;
    try {
      this.#append({ type: 'end', owner: this.#owner });
    } catch {
      // The end of the process says the same.
    }
    closeSync(this.#fd);
    this.#fd = undefined;
  }

  #newJournal(): Journal {
    return new Journal({ append: async (entry) => this.#append(entry) });
  }

  #recall(line: Line): void {
    if (line.type === 'run') {
      if (line.version !== VERSION)
        throw new SurefootError('failed', `${this.path} is of a later format`, { next: 'Upgrade Surefoot.' });
      this.#owners.push(line.owner);
    } else if (line.type === 'end') this.#owners = this.#owners.filter((owner) => owner !== line.owner);
    else if (line.type === 'identity') this.identity ??= { key: line.key, content: line.content };
    else this.journal.recall(line);
  }

  /** A result that is lost only leaves its row in doubt, so only what could lead to a write waits for the disk. */
  #append(line: Line, before = ''): void {
    const bytes = Buffer.from(`${before}${JSON.stringify(line)}\n`);
    this.#guarded(() => {
      if (writeSync(this.#fd as number, bytes) < bytes.length) throw new Error('the disk is full');
      if (line.type === 'intent' || line.type === 'decision') fdatasyncSync(this.#fd as number);
    });
  }

  /** After one failure nothing more is written, since it would join a line that was cut short. */
  #guarded(write: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      write();
    } catch (error) {
      this.#failure = new SurefootError('failed', `cannot write the journal ${this.path}: ${messageOf(error)}`, {
        next: 'No row is sent without it. Free some space, and run the batch again.',
      });
      throw this.#failure;
    }
  }

  #damaged(line: number): SurefootError {
    return new SurefootError(
      'failed',
      `line ${line} of ${this.path} is damaged, so it cannot say which rows were sent`,
      {
        next: 'Mend that line or restore the file. With a lookup, another --journal and --skip-existing are safe too.',
      },
    );
  }
}

function parseLine(text: string): Line | undefined {
  try {
    const line = JSON.parse(text);
    return /^(run|end|identity|intent|result|lookup|decision)$/.test(line?.type) ? line : undefined;
  } catch {
    return undefined;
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
