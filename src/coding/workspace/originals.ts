// What each path was before the session first changed it, and how the tools left it. Contents are kept on disk, until the session ends.
import { createHash } from 'node:crypto';
import { constants, copyFileSync, mkdirSync, mkdtempSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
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

/** A digest of an entry, which is equal for entries with equal content. */
function digestAt(path: string): string | undefined {
  const entry = entryAt(path);
  if (!entry) return undefined;
  if (entry.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  if (entry.isDirectory()) return 'folder';
  // The tools never create a larger file or another kind of entry, so these need no digest.
  if (!entry.isFile() || entry.size > MAX_BYTES) return 'other';
  return createHash('sha256').update(readFileSync(path)).digest('hex');
}

/** The entries of a tree. Throws if it is too large to copy within one call. */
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
  /** A folder is recorded with all its contents, so an unrecorded path under a recorded folder did not exist. */
  readonly #notes = new Map<string, Original>();
  /** The digest of each recorded path, as the tools last left it. */
  readonly #left = new Map<string, string | undefined>();
  /** Versions that someone else wrote between two changes by the tools, and that the later change moved or replaced. */
  #overwritten: [path: string, version: Original][] = [];
  #folder: string | undefined;
  #copies = 0;

  constructor(root: string, place: string) {
    this.#root = root;
    this.#place = place;
  }

  /**
   * A path's original state. Undefined if the session changed neither it nor, as a whole, a folder that contains
   * it.
   */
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

  /** Runs a change to these paths so that it can be undone, along with any parent folders that it creates. */
  track(paths: string[], change: () => void): void {
    for (const path of paths) this.#keep(path);
    change();
    for (const path of paths) this.#noteLeft(path, treeAt(path));
  }

  /** Whether the tools have left anything at this path. */
  isTaken(path: string): boolean {
    return this.#left.get(path) !== undefined;
  }

  /** Whether someone else has changed the path: it is neither as the tools left it nor as it was at first. */
  isOthersWork(path: string): boolean {
    const digest = digestAt(path);
    if (digest === undefined || digest === this.#left.get(path)) return false;
    const original = this.of(path);
    if (original?.kind === 'file') return digest !== digestAt(original.copy);
    return digest !== (original?.kind === 'link' ? `link ${original.target}` : original?.kind);
  }

  /** Other people's versions that the tools replaced at or under `path`, the oldest first. */
  overwrittenIn(path: string): [string, Original][] {
    return this.#overwritten.filter(([each]) => isWithin(path, each));
  }

  /** Call this once `path` is back in its original state. */
  noteRestored(path: string): void {
    this.#overwritten = this.#overwritten.filter(([each]) => !isWithin(path, each));
    this.#noteLeft(
      path,
      this.treeAt(path).map(([each]) => each),
    );
    // The path is no longer tracked, unless it lies in a folder that is still changed as a whole.
    if (ancestorsOf(path, this.#root).some((folder) => this.#notes.has(folder))) return;
    for (const each of this.#notes.keys()) if (isWithin(path, each)) this.#notes.delete(each);
  }

  close(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  #keep(path: string): void {
    const outermost = ancestorsOf(path, this.#root).findLast((folder) => !entryAt(folder)) ?? path;
    const tree = boundedTree(outermost);
    const others = tree.filter((each) => this.of(each) && !entryAt(each)?.isDirectory() && this.isOthersWork(each));
    const notes = tree.flatMap((each) => (this.of(each) ? [] : [[each, this.#note(each)] as const]));
    for (const each of others) this.#overwritten.push([each, this.#note(each)]);
    for (const [each, note] of notes) this.#notes.set(each, note);
  }

  #noteLeft(path: string, tree: Iterable<string>): void {
    for (const each of this.#left.keys()) if (each.startsWith(path) && isWithin(path, each)) this.#left.delete(each);
    for (const each of [...tree, ...ancestorsOf(path, this.#root)]) this.#left.set(each, digestAt(each));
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
