// Restores paths to their original state, without losing what others have written there since.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { copyWhole } from '../../system/files.ts';
import { entryAt, isWithin } from '../../system/paths.ts';
import type { Original, Originals } from './originals.ts';

/** Carries out one revert. */
export class Restoration {
  /** Files that others added and that could stay where they are. */
  left: string[] = [];
  /** Other people's files that had to make way, each with the path of its saved copy. */
  readonly copies: { path: string; copy: string }[] = [];
  readonly #root: string;
  readonly #originals: Originals;
  readonly #place: string;
  #folder: string | undefined;

  /** The copies go into a new folder under `place`, and outlast the session. */
  constructor(root: string, originals: Originals, place: string) {
    this.#root = root;
    this.#originals = originals;
    this.#place = place;
  }

  restore(path: string): void {
    for (const [each, version] of this.#originals.overwrittenIn(path)) this.#save(each, (copy) => put(version, copy));
    this.#clear(path);
    const tree = this.#originals.treeAt(path);
    for (const [each, original] of tree) put(original, each);
    // Modes are restored last, since a read-only folder has to be filled first.
    for (const [each, original] of tree.reverse()) if (original.kind === 'folder') chmodSync(each, original.mode);
    this.#originals.noteRestored(path);
  }

  /** Clears a path for its original. A file stays until the original replaces it. */
  #clear(path: string): void {
    const entry = entryAt(path);
    if (!entry) return;
    const kind = this.#originals.of(path)?.kind;
    if (kind === 'absent' && !this.#originals.isTaken(path)) return void this.left.push(path);

    if (entry.isDirectory()) {
      for (const name of readdirSync(path)) this.#clear(join(path, name));
      if (kind === 'folder') return;
      if (readdirSync(path).length === 0) return void rmdirSync(path);
      if (kind === 'absent') return;
      this.left = this.left.filter((each) => !isWithin(path, each));
    }
    if (entry.isDirectory() || this.#originals.isOthersWork(path))
      this.#save(path, (copy) => cpSync(path, copy, { recursive: true, verbatimSymlinks: true }));
    if (kind !== 'file' || entry.isDirectory()) rmSync(path, { recursive: true });
  }

  #save(path: string, write: (copy: string) => void): void {
    mkdirSync(this.#place, { recursive: true, mode: 0o700 });
    this.#folder ??= mkdtempSync(join(this.#place, `${new Date().toISOString().slice(0, 10)}-`));
    // Each copy gets a numbered folder, since one path may have been a file in one version and a folder in another.
    const copy = join(this.#folder, String(this.copies.length + 1), relative(this.#root, path));
    mkdirSync(dirname(copy), { recursive: true });
    write(copy);
    this.copies.push({ path, copy });
  }
}

function put(original: Original, path: string): void {
  if (original.kind === 'folder') mkdirSync(path, { recursive: true });
  else if (original.kind === 'link') symlinkSync(original.target, path);
  else if (original.kind === 'file') {
    copyWhole(original.copy, path);
    chmodSync(path, original.mode);
  }
}
