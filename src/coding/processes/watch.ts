// A mount keeps a protected file as it is, but can keep neither a link from being replaced nor a new name from being
// taken. Those two are put right afterwards.
import { mkdirSync, readlinkSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { entryAt, isWithin, realPath } from '../../system/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

const targetOf = (path: string) => (entryAt(path)?.isSymbolicLink() ? readlinkSync(path) : undefined);

/** Returns a function that undoes a program's changes to protected paths, and lists those paths. */
export function watchNames({ root, gate }: Workspace, guarded: string[]): () => string[] {
  const links = guarded.flatMap((path) => {
    const target = targetOf(path);
    return target === undefined ? [] : [{ path, target }];
  });
  return () => {
    const replaced = links.filter(
      ({ path, target }) => targetOf(path) !== target && realPath(root, path, { followLast: false }) === path,
    );
    for (const { path, target } of replaced) {
      rmSync(path, { recursive: true, force: true });
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(target, path);
    }
    const made = gate.protection
      .named()
      .filter((path) => !guarded.some((old) => isWithin(old, path)) && gate.protection.isReserved(path));
    // The user may have created the file meanwhile, so it is renamed and not deleted.
    for (const path of made) if (entryAt(path)) renameSync(path, `${path}.refused-${Date.now()}`);
    for (const path of made) gate.protection.putAside.add(path);
    return [...replaced.map(({ path }) => path), ...made].map((path) => gate.show(path));
  };
}
