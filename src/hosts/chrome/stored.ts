// One versioned value in the extension's local storage, which every open page of the extension sees change.
import type { z } from 'zod';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { complaintAbout, explain } from '../../tools/parameters.ts';
import { Cell } from './cell.ts';

const VERSION = 1;

export class Stored<T extends object> {
  readonly key: string;
  /** Why what is stored cannot be used. The value is then the default, and is not written over. */
  readonly flaw = new Cell<SurefootError | undefined>(undefined);
  readonly #schema: z.ZodType<T>;
  readonly #value: Cell<T>;

  /** What is missing reads as `{}`, so the schema gives the defaults. */
  constructor(key: string, schema: z.ZodType<T>) {
    this.key = key;
    this.#schema = schema;
    this.#value = new Cell(schema.parse({}));
    chrome.storage.local.onChanged.addListener((changes) => changes[key] && this.#take(changes[key].newValue));
  }

  get = (): T => this.#value.get();
  subscribe = (listener: () => void) => this.#value.subscribe(listener);

  async load(): Promise<void> {
    this.#take((await chrome.storage.local.get(this.key))[this.key]);
  }

  /** Of two pages that write at once, neither change is lost. */
  async update(change: (value: T) => T): Promise<void> {
    await navigator.locks.request(`stored ${this.key}`, async () => {
      await this.load();
      const flaw = this.flaw.get();
      if (flaw) throw flaw;
      const parsed = this.#schema.safeParse(change(this.get()), { error: complaintAbout });
      if (!parsed.success) throw new SurefootError('usage', explain(parsed.error, 'the setting'));
      await storing(chrome.storage.local.set({ [this.key]: { version: VERSION, ...parsed.data } }));
      this.#value.set(parsed.data);
    });
  }

  /** What a stored form says, or the default and why it cannot be used. */
  read(stored: unknown): { value: T; flaw?: SurefootError } {
    const { version = VERSION, ...rest } = (stored ?? {}) as { version?: unknown };
    const parsed = this.#schema.safeParse(rest, { error: complaintAbout });
    if (version === VERSION && parsed.success) return { value: parsed.data };
    const why = version === VERSION && parsed.error ? explain(parsed.error, 'it') : 'it is of a later format';
    const flaw = new SurefootError('failed', `cannot use the stored ${this.key}: ${why}`, {
      cause: 'setting-unusable',
      next: 'Upgrade Surefoot, or export and erase your data in its options.',
    });
    return { value: this.#schema.parse({}), flaw };
  }

  #take(stored: unknown): void {
    const { value, flaw } = this.read(stored);
    this.flaw.set(flaw);
    this.#value.set(value);
  }
}

const STORAGE_FULL = "the browser's storage is full";

/** Words a write that failed. */
export async function storing<T>(write: Promise<T>): Promise<T> {
  try {
    return await write;
  } catch (error) {
    const isFull = /quota|NO_SPACE|disk is full/i.test(`${(error as Error | undefined)?.name} ${messageOf(error)}`);
    throw new SurefootError('failed', isFull ? STORAGE_FULL : `the browser could not store it: ${messageOf(error)}`, {
      cause: isFull ? 'storage-full' : undefined,
      next: 'Free some disk space, or delete old chats.',
    });
  }
}
