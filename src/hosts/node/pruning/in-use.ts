// Notes by which a process says that it works with a chat or in a session's folder, so that pruning leaves that alone.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { causeOf, codeOf, PRIVATE } from '../../../system/files.ts';
import { entryAt } from '../../../system/paths.ts';
import { isRunning, stampOf } from '../owner.ts';
import { namesIn } from '../records.ts';

const folderIn = (home: string) => join(home, 'in-use');

/** Returns the function that takes the note back. That of a process which was killed is cleared away by the next. */
export function noteInUse(home: string, path: string): () => void {
  const folder = folderIn(home);
  const note = join(folder, `${stampOf(process.pid)}-${crypto.randomUUID().slice(0, 8)}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of namesIn(folder)) if (!isRunning(name)) rmSync(join(folder, name), { force: true });
    writeFileSync(note, relative(home, path), { mode: PRIVATE });
    return () => rmSync(note, { force: true });
  } catch (error) {
    // A full disk must not keep a session from starting.
    console.error(`Could not write ${note}: ${causeOf(error)}`);
    return () => undefined;
  }
}

/** Each path that is in use, and since when. */
export function pathsInUse(home: string): Map<string, number> {
  const since = new Map<string, number>();
  for (const name of namesIn(folderIn(home)).filter(isRunning)) {
    const note = join(folderIn(home), name);
    try {
      const path = join(home, readFileSync(note, 'utf8'));
      since.set(path, Math.min(entryAt(note)?.mtimeMs ?? 0, since.get(path) ?? Infinity));
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
  return since;
}
