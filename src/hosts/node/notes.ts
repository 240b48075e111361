// Notes as small files in a folder, so that several processes can keep theirs side by side.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { NotesPort } from '../../contracts/ports.ts';
import { namesIn } from './records.ts';

/** A note that a full disk has no room for is kept in memory. Those older than `lifeMs` are cleared away. */
export function notesIn(folder: string, lifeMs: number): NotesPort {
  const unwritten = new Map<string, string>();
  for (const file of namesIn(folder).map((name) => join(folder, name)))
    if ((statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - lifeMs) rmSync(file, { force: true });
  return {
    getItem(key) {
      try {
        return readFileSync(join(folder, key), 'utf8');
      } catch {
        return unwritten.get(key) ?? null;
      }
    },
    setItem(key, text) {
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(join(folder, key), text, { mode: 0o600 });
      } catch {
        rmSync(join(folder, key), { force: true });
        unwritten.set(key, text);
      }
    },
    removeItem(key) {
      unwritten.delete(key);
      rmSync(join(folder, key), { force: true });
    },
  };
}
