// A private JSON file with a version, which people may also edit by hand.
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { lockSync } from 'proper-lockfile';
import type { z } from 'zod';
import { messageOf } from '../../contracts/errors.ts';
import { draftsOf, PRIVATE, replaceFile } from '../../system/files.ts';
import { decodeText } from '../../text/encoding.ts';
import { VERSION, VersionedText } from '../../tools/versioned.ts';

const BLANK = `{ "version": ${VERSION} }\n`;
const MAX_BYTES = 4 * 1024 * 1024;
const LOCK_MS = 5000;

export class StoredFile<T> extends VersionedText<T> {
  readonly path: string;

  /** A file that is missing reads as `{}`, so the schema gives the defaults. */
  constructor(
    path: string,
    schema: z.ZodType<T>,
    advice = 'Mend the file. Until then nothing runs, since it may hold your limits.',
  ) {
    super(path, schema, advice);
    this.path = path;
  }

  read({ orDefaults = false } = {}): T {
    try {
      return this.parse(this.#text() ?? BLANK);
    } catch (error) {
      if (orDefaults) return this.schema.parse({});
      throw error;
    }
  }

  /**
   * `edit` turns the file's text into the new one, which must be valid, unless it is `mending` one mistake of several.
   * Of two writers, neither change is lost.
   */
  rewrite(edit: (text: string) => string, { mending = false } = {}): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    const release = this.#lock();
    try {
      const found = this.#text();
      const old = found?.trim() ? found : BLANK;
      this.treeOf(old);
      const text = edit(old);
      if (!mending) this.parse(text, 'Nothing was changed.');
      // It may be a link into the user's dotfiles.
      const path = existsSync(this.path) ? realpathSync(this.path) : this.path;
      // A killed writer may have left its draft, which could still hold a secret that is being removed.
      for (const draft of draftsOf(path)) rmSync(draft, { force: true });
      replaceFile(path, text, PRIVATE);
    } finally {
      release();
    }
  }

  update(change: (value: T) => T): void {
    this.rewrite((text) => `${JSON.stringify({ version: VERSION, ...change(this.parse(text)) }, null, 2)}\n`);
  }

  #text(): string | undefined {
    try {
      // A link that leads nowhere is not a missing file.
      const stats = lstatSync(this.path, { throwIfNoEntry: false }) && statSync(this.path);
      if (stats && !stats.isFile()) throw new Error('it is not a file');
      if (stats && stats.size > MAX_BYTES) throw new Error('it is larger than 4 MB');
      // An editor may have saved it anew, open to all.
      if (stats && stats.mode & 0o077 && stats.uid === process.getuid?.()) chmodSync(this.path, PRIVATE);
      return stats && decodeText(readFileSync(this.path));
    } catch (error) {
      throw this.complaint(messageOf(error));
    }
  }

  #lock(): () => void {
    for (const end = Date.now() + 2 * LOCK_MS; ; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)) {
      try {
        return lockSync(this.path, { realpath: false, stale: LOCK_MS });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ELOCKED' || Date.now() > end)
          throw this.complaint(messageOf(error), 'Try again.');
      }
    }
  }
}
