// Paths as the file system will take them, with every link followed.
import { lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';

const MAX_LINKS = 40;

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** Also by another spelling, on a file system that ignores case. */
export function isWithinAnyCase(folder: string, path: string): boolean {
  if (!isWithin(folder.toLowerCase(), path.toLowerCase())) return false;
  return isWithin(folder, path) || entryAt(path.slice(0, folder.length))?.ino === entryAt(folder)?.ino;
}

/** What is there itself, not what it links to. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (/^(ENOTDIR|ELOOP)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** Works for what does not exist yet, and for a link that leads nowhere. Without `followLast`, a link is itself. */
export function realPath(
  from: string,
  given: string,
  { followLast = true, onLink }: { followLast?: boolean; onLink?(link: string): void } = {},
): string {
  const stepsOf = (path: string) =>
    path
      .slice(parse(path).root.length)
      .split(sep === '/' ? '/' : /[\\/]/)
      .filter((step) => step && step !== '.');
  const steps = stepsOf(given);
  let at = parse(given).root || from;
  for (let links = 0, step = steps.shift(); step !== undefined; step = steps.shift()) {
    const next = join(at, step);
    if (!entryAt(next)?.isSymbolicLink() || (steps.length === 0 && !followLast)) at = next;
    else if (++links > MAX_LINKS) throw new SurefootError('usage', `the links in ${quote(given, 200)} go in a circle`);
    else {
      onLink?.(next);
      const target = readlinkSync(next);
      steps.unshift(...stepsOf(target));
      at = parse(target).root || at;
    }
  }
  return at;
}

/** The folders around a path, the nearest first, as far as `root` and without it. */
export function ancestorsOf(path: string, root: string): string[] {
  const parent = dirname(path);
  return parent !== root && parent !== path && isWithin(root, parent) ? [parent, ...ancestorsOf(parent, root)] : [];
}

/** The path and all under it, parents first. No link is followed, and no folder whose name `skips` is entered. */
export function* treeAt(path: string, skips?: RegExp): Generator<string> {
  yield path;
  if (!entryAt(path)?.isDirectory()) return;
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    if (entry.isDirectory() && !skips?.test(entry.name)) yield* treeAt(join(path, entry.name), skips);
    else yield join(path, entry.name);
  }
}
