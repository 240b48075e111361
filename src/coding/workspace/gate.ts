// The guard that every change to a file passes. It checks real paths, and records the change for undo.
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { SurefootError } from '../../contracts/errors.ts';
import { copyWhole, replaceFile } from '../../system/files.ts';
import { ancestorsOf, entryAt, isWithin, isWithinAnyCase, realPath } from '../../system/paths.ts';
import { quote } from '../../text/text.ts';
import { boundedTree, Originals } from './originals.ts';
import { Protection } from './protection.ts';
import { Restoration } from './restore.ts';

export interface NewFile {
  path: string;
  content: string | Uint8Array;
  /** By default a file keeps its mode. */
  mode?: number | undefined;
}

const refusal = (why: string, next?: string) => new SurefootError('refused', `${why}; nothing was changed`, { next });

export class PathGuard {
  /** The real path of Surefoot's own folder. */
  readonly home: string;
  readonly protection: Protection;
  readonly originals: Originals;
  readonly #root: string;

  constructor(root: string, { home, folder }: { home: string; folder: string }) {
    this.#root = root;
    this.home = realPath(root, home);
    this.protection = new Protection(root);
    this.originals = new Originals(root, folder);
  }

  /** Returns the real path, and throws if the tools may not read there. */
  resolve(given: string, { followLast = true } = {}): string {
    const path = realPath(this.#root, given, { followLast });
    if (isWithinAnyCase(this.home, path))
      throw new SurefootError('refused', `${quote(given, 200)} is in Surefoot's own folder`);
    if (isWithin(this.#root, path)) return path;
    throw new SurefootError('refused', `${quote(given, 200)} is outside the workspace`, {
      next: `Give a path under ${quote(this.#root)}, with no link that leads out of it.`,
    });
  }

  /** Turns a real path into one that is relative to the workspace's root. */
  show(path: string): string {
    return relative(this.#root, path).replaceAll(sep, '/') || '.';
  }

  /** Writes none of them unless all may be written. */
  write(files: NewFile[]): void {
    const targets = files.map((file) => ({ ...file, path: this.resolve(file.path) }));
    const folder = targets.find(({ path }) => entryAt(path)?.isDirectory());
    if (folder) throw refusal(`${this.#name(folder.path)} is a folder`);
    const paths = targets.map(({ path }) => path);
    this.#check(paths);
    this.originals.track(paths, () => {
      for (const { path, content, mode = entryAt(path)?.mode } of targets) {
        mkdirSync(dirname(path), { recursive: true });
        replaceFile(path, content, mode);
      }
    });
  }

  /** Returns whether the folder had to be created. */
  mkdir(given: string): boolean {
    const path = this.resolve(given);
    if (entryAt(path)?.isDirectory()) return false;
    if (entryAt(path)) throw refusal(`${this.#name(path)} is a file`);
    this.#check([path]);
    this.originals.track([path], () => mkdirSync(path, { recursive: true }));
    return true;
  }

  /** Removes a link itself, not its target. Returns the number of entries removed. */
  remove(given: string, recursive: boolean): number {
    const path = this.#existing(given);
    this.#check([path]);
    const { length } = boundedTree(path);
    if (length > 1 && !recursive)
      throw refusal(`${this.#name(path)} is a folder that is not empty`, 'Give recursive: true.');
    this.originals.track([path], () => rmSync(path, { recursive: true }));
    return length;
  }

  /** A file may replace a file, but a folder's destination must not exist. */
  transfer(how: 'copy' | 'move', source: string, dest: string): void {
    const from = this.#existing(how === 'copy' ? this.resolve(source) : source);
    const to = this.resolve(dest);
    const guarded = this.#guarded();
    if (how === 'move') this.#check([from], guarded);
    if ([to, this.resolve(dest, { followLast: false }), this.home].some((path) => isWithin(from, path)))
      throw refusal(`${this.#name(to)} is, or lies in, what is to go there`);
    const arriving = boundedTree(from).map((each) => join(to, relative(from, each)));
    this.#check(arriving, guarded);
    if (entryAt(to) && [from, to].some((path) => entryAt(path)?.isDirectory()))
      throw refusal(`${this.#name(to)} exists already`, 'Give the whole new path, with its name.');
    this.originals.track(how === 'move' ? [from, to] : [to], () => {
      mkdirSync(dirname(to), { recursive: true });
      (how === 'move' ? renameSync : copyWhole)(from, to);
    });
  }

  /** Returns the restored paths, and what happened to changes that others had made in them. */
  revert(given: string): { paths: string[] } & Pick<Restoration, 'left' | 'copies'> {
    const paths = this.changedIn(given);
    const astray = paths.find((path) => realPath(this.#root, path, { followLast: false }) !== path);
    if (astray) throw refusal(`a folder around ${this.#name(astray)} has become a link`);
    this.#check(paths.flatMap((path) => [path, ...this.originals.treeAt(path).map(([each]) => each)]));
    const restoration = new Restoration(this.#root, this.originals, join(this.home, 'kept'));
    for (const path of paths) {
      if (this.originals.of(path)?.kind !== 'absent') mkdirSync(dirname(path), { recursive: true });
      restoration.restore(path);
      for (const folder of ancestorsOf(path, this.#root)) {
        const wasMade = this.originals.of(folder)?.kind === 'absent' && entryAt(folder)?.isDirectory();
        if (wasMade && readdirSync(folder).length === 0) rmdirSync(folder);
      }
    }
    return { paths, left: restoration.left, copies: restoration.copies };
  }

  /** The changed paths at or under `given`. For a link, that includes its target, which an edit would have changed. */
  changedIn(given: string): string[] {
    const own = this.originals.changedIn(this.resolve(given, { followLast: false }));
    return own.length > 0 ? own : this.originals.changedIn(this.resolve(given));
  }

  #existing(given: string): string {
    const path = this.resolve(given, { followLast: false });
    if (entryAt(path)) return path;
    throw new SurefootError('failed', `there is no ${this.#name(path)}`, { next: 'coding_glob lists the files.' });
  }

  #guarded(): string[] {
    return [...this.protection.all(), this.home].filter((each) => isWithin(this.#root, each));
  }

  #check(paths: string[], guarded = this.#guarded()): void {
    for (const path of paths) {
      if (path === this.#root) throw refusal('that is the workspace itself');
      if (/(^|\/)\.git(\/|$)/i.test(this.show(path)))
        throw refusal(`${this.#name(path)} is git's own`, 'Use git, through coding_shell.');
      const hit = this.protection.isAlways(path)
        ? path
        : guarded.find((each) => isWithinAnyCase(path, each) || isWithinAnyCase(each, path));
      if (hit) {
        const relation =
          hit.length === path.length
            ? 'is'
            : `${hit.length > path.length ? 'holds' : 'is in'} ${this.#name(hit)}, which is`;
        throw refusal(`${this.#name(path)} ${relation} protected`, 'Tell the user what should change in it.');
      }
      const inTheWay = ancestorsOf(path, this.#root).find((folder) => entryAt(folder)?.isDirectory() === false);
      if (inTheWay && !paths.includes(inTheWay)) throw refusal(`${this.#name(inTheWay)} is not a folder`);
    }
  }

  #name(path: string): string {
    return quote(this.show(path), 200);
  }
}
