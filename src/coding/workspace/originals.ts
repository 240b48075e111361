// What each path was before the session first changed it. Contents are kept on disk, until the session ends.
import { chmodSync, constants, copyFileSync, mkdirSync, mkdtempSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { SurefootError } from '../../contracts/errors.ts';
import { ancestorsOf, entryAt, isWithin, treeAt } from '../../system/paths.ts';

export type Original =
  | { kind: 'absent' }
  | { kind: 'file'; copy: string; mode: number }
  | { kind: 'link'; target: string }
  | { kind: 'folder'; mode: number };

const MAX_ENTRIES = 20_000;
const MAX_BYTES = 500_000_000;
const ABSENT = { kind: 'absent' } as const;

/** The entries of a tree, unless it is too large to copy within a call. */
export function boundedTree(path: string): string[] {
  const paths = [];
  let bytes = 0;
  for (const each of treeAt(path)) {
    const entry = entryAt(each);
    bytes += entry?.size ?? 0;
    if (paths.push(each) > MAX_ENTRIES || bytes > MAX_BYTES)
      throw new SurefootError(
        'refused',
        `that is more than ${MAX_ENTRIES} files or ${MAX_BYTES / 1e6} MB; nothing was changed`,
        {
          next: 'Use coding_shell, whose changes cannot be reverted.',
        },
      );
    if (entry && !(entry.isFile() || entry.isDirectory() || entry.isSymbolicLink()))
      throw new SurefootError('refused', 'that is or holds a socket, a pipe or a device; nothing was changed');
  }
  return paths;
}

export class Originals {
  readonly #root: string;
  readonly #place: string;
  /** A folder is noted with all that is in it, so what has a noted ancestor and no note of its own was absent. */
  readonly #notes = new Map<string, Original>();
  #folder: string | undefined;
  #copies = 0;

  constructor(root: string, place: string) {
    this.#root = root;
    this.#place = place;
  }

  /** Nothing, if the session has changed neither it nor a folder around it as a whole. */
  of(path: string): Original | undefined {
    const own = this.#notes.get(path);
    return own ?? (ancestorsOf(path, this.#root).some((folder) => this.#notes.has(folder)) ? ABSENT : undefined);
  }

  /** The outermost paths, at or under `path`, that the session has changed. */
  changedIn(path: string): string[] {
    if (this.of(path)) return [path];
    const inside = [...this.#notes.keys()].filter((each) => isWithin(path, each));
    return inside.filter((each) => !ancestorsOf(each, this.#root).some((folder) => this.#notes.has(folder))).sort();
  }

  /** What was at or under `path`, parents first. */
  treeAt(path: string): [string, Original][] {
    const notes = [...this.#notes].filter(([each, { kind }]) => kind !== 'absent' && isWithin(path, each));
    return notes.sort(([a], [b]) => a.length - b.length);
  }

  /** To be called before `path` is changed. The folders that will be made for it count as changed too. */
  keep(path: string): void {
    const outermost = ancestorsOf(path, this.#root).findLast((folder) => !entryAt(folder)) ?? path;
    if (this.of(outermost)) return;
    const notes = boundedTree(outermost).flatMap((each) => (this.of(each) ? [] : [[each, this.#note(each)] as const]));
    for (const [each, note] of notes) this.#notes.set(each, note);
  }

  restore(path: string): void {
    const tree = this.treeAt(path);
    rmSync(path, { recursive: true, force: true });
    for (const [each, original] of tree) {
      if (original.kind === 'folder') mkdirSync(each);
      else if (original.kind === 'link') symlinkSync(original.target, each);
      else if (original.kind === 'file') copyFileSync(original.copy, each);
    }
    // A folder that cannot be written to has to be filled first.
    for (const [each, original] of tree.reverse()) if ('mode' in original) chmodSync(each, original.mode);
  }

  close(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  #note(path: string): Original {
    const entry = entryAt(path);
    if (!entry) return ABSENT;
    if (entry.isSymbolicLink()) return { kind: 'link', target: readlinkSync(path) };
    if (entry.isDirectory()) return { kind: 'folder', mode: entry.mode };
    mkdirSync(this.#place, { recursive: true, mode: 0o700 });
    this.#folder ??= mkdtempSync(join(this.#place, 'originals-'));
    const copy = join(this.#folder, String(++this.#copies));
    copyFileSync(path, copy, constants.COPYFILE_FICLONE);
    return { kind: 'file', copy, mode: entry.mode };
  }
}
