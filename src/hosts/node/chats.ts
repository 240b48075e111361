// Chats, a file each: a line with the format's version, and then an event to a line, written as it happens.

import { appendFileSync, createReadStream, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { RunEvent } from '../../agent/events.ts';
import type { Revision } from '../../agent/secrets.ts';
import { upgradeEvent } from '../../agent/upgrade-event.ts';
import { advise, command } from '../../contracts/advice.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { PRIVATE, replaceFile } from '../../system/files.ts';
import { quote } from '../../text/text.ts';
import { noteInUse } from './pruning/in-use.ts';

const VERSION = 1;

export class Chats {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = join(home, 'chats');
  }

  /** The one that was last written to comes first. */
  ids(): string[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder).filter((name) => name.endsWith('.jsonl')) : [];
    return names
      .map((name) => ({ id: name.slice(0, -'.jsonl'.length), time: statSync(join(this.#folder, name)).mtimeMs }))
      .sort((a, b) => b.time - a.time)
      .map(({ id }) => id);
  }

  writtenAt(id: string): number {
    return statSync(this.#file(id)).mtimeMs;
  }

  /** `last` is the latest chat. */
  resolve(name: string): string {
    const id = this.ids().find((each) => name === 'last' || each === name);
    if (id) return id;
    throw new SurefootError('usage', name === 'last' ? 'there is no chat yet' : `there is no chat ${quote(name, 60)}`, {
      next: advise`${command('chat list')} shows the chats, and ${command('run TASK')} starts one.`,
    });
  }

  newId(): string {
    return `c${crypto.randomUUID().slice(0, 8)}`;
  }

  /** Keeps a chat from being pruned, until the function that it returns is called. */
  hold(id: string): () => void {
    return noteInUse(dirname(this.#folder), this.#file(id));
  }

  /** Returns the function that stores an event. It throws if it cannot, so that no action goes unrecorded. */
  writer(id: string, { pictures }: { pictures: boolean }): (event: RunEvent) => void {
    // A line that a crash cut short must not take the next one with it.
    let start = existsSync(this.#file(id)) ? '\n' : `${JSON.stringify({ version: VERSION })}\n`;
    return (event) => {
      if (event.type === 'text') return;
      const isBarred = event.type === 'result' && !pictures;
      const kept = isBarred ? { ...event, result: { ...event.result, image: undefined } } : event;
      try {
        if (start) mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
        appendFileSync(this.#file(id), `${start}${JSON.stringify(kept)}\n`, { mode: 0o600 });
        start = '';
      } catch (error) {
        throw unstorable(error);
      }
    };
  }

  /** Rewrites the events that are stored so far. */
  revise(id: string, revision: Revision): void {
    const file = this.#file(id);
    if (!existsSync(file)) return;
    const revised = (line: string) => {
      const entry = parseLine(line);
      return entry && 'type' in entry ? JSON.stringify(revision(entry)) : line;
    };
    try {
      replaceFile(file, readFileSync(file, 'utf8').split('\n').map(revised).join('\n'), PRIVATE);
    } catch (error) {
      throw unstorable(error);
    }
  }

  async read(id: string, { pictures }: { pictures: boolean }): Promise<RunEvent[]> {
    const events: RunEvent[] = [];
    for await (const line of createInterface({ input: createReadStream(this.#file(id)) })) {
      const entry = parseLine(line);
      if (entry && 'version' in entry && entry.version !== VERSION)
        throw new SurefootError('failed', `the chat ${id} is of a later format`, { next: 'Upgrade Surefoot.' });
      if (entry && 'type' in entry && (pictures || entry.type !== 'picture')) events.push(upgradeEvent(entry));
    }
    return events;
  }

  #file(id: string): string {
    return join(this.#folder, `${id}.jsonl`);
  }
}

const unstorable = (error: unknown) =>
  new SurefootError('failed', `cannot store the chat: ${messageOf(error)}`, {
    next: 'Free some space, or point SUREFOOT_HOME elsewhere.',
  });

/** A line that was cut short is passed over. */
function parseLine(line: string): RunEvent | { version: number } | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
