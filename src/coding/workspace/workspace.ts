import { mkdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Config } from '../../guardrails/settings.ts';
import { entryAt, isWithinAnyCase } from '../../system/paths.ts';
import { quote } from '../../text/text.ts';
import { PathGuard } from './gate.ts';
import { GitGuard } from './git-guard.ts';
import { ripgrep } from './ripgrep.ts';
import { encodeTextFile, isBinary, MAX_TEXT_BYTES, type TextFile, textFileOf } from './text.ts';

export interface CodingHost {
  /** Surefoot's home folder, which holds the keys and the policy. */
  home: string;
  /** The session's folder. */
  folder: string;
  settings(): Config['coding'];
  /** The ids of Surefoot's built-in tools, and of those that the user's plugins add. */
  toolIds(): Promise<{ own: string[]; mounted: string[] }>;
  /** Throws a usage error for a command or a flag that Surefoot lacks. Returns the words that are not flags. */
  checkCommandLine(argv: string[]): string[];
}

interface Closable {
  close(): unknown;
}

/** The folder in which the coding tools work. They read it through this, and change it only through its gate. */
export class Workspace {
  readonly root: string;
  readonly host: CodingHost;
  readonly gate: PathGuard;
  readonly #kept = new Map<string, Closable>();
  #gitGuard: GitGuard | undefined;

  constructor(root: string, host: CodingHost) {
    this.root = root;
    this.host = host;
    this.gate = new PathGuard(root, host);
  }

  /** The real path of something that exists. */
  find(given: string, kind?: 'file' | 'folder'): string {
    const path = this.gate.resolve(given);
    const entry = entryAt(path);
    if (!entry)
      throw new SurefootError('failed', `there is no ${quote(given, 200)}`, { next: 'coding_glob lists the files.' });
    if (kind && !(kind === 'file' ? entry.isFile() : entry.isDirectory()))
      throw new SurefootError('failed', `${quote(given, 200)} is not a ${kind}`);
    return path;
  }

  /** Follows links, and throws if the path does not exist. */
  stat(given: string): Stats {
    return statSync(this.find(given));
  }

  has(given: string): boolean {
    return entryAt(this.gate.resolve(given)) !== undefined;
  }

  /** Refuses a file that is binary or too large. */
  read(given: string): TextFile {
    return textFileOf(this.#textBytes(given));
  }

  /** Changes a file's text, and keeps all else about it. Says whether that made a difference. */
  edit(given: string, change: (file: TextFile) => string): boolean {
    const bytes = this.#textBytes(given);
    const file = textFileOf(bytes);
    if (!encodeTextFile(file).equals(bytes))
      throw new SurefootError(
        'refused',
        `${quote(given, 200)} is not valid ${file.encoding}, and an edit would damage it`,
      );
    const content = encodeTextFile({ ...file, text: change(file) });
    if (content.length > MAX_TEXT_BYTES) throw tooLarge(`${quote(given, 200)} would be`);
    this.gate.write([{ path: given, content }]);
    return !content.equals(bytes);
  }

  /** The files at or under a path that git would not ignore, sorted, as paths from the root. */
  async list(deadline: Deadline, given = '.'): Promise<string[]> {
    const files: string[] = [];
    await ripgrep(this.root, ['--files', '--', this.find(given)], deadline, (path) => {
      if (this.mayShow(path)) files.push(this.gate.show(path));
    });
    return files.sort();
  }

  /** False for paths in Surefoot's home, which may lie inside the workspace. */
  mayShow(path: string): boolean {
    return !isWithinAnyCase(this.gate.home, path);
  }

  /**
   * The real path of the package cache, the only other folder in which programs can write. It is created if need
   * be.
   */
  cache(): string {
    const folder = join(this.host.home, 'cache', 'coding');
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return realpathSync(folder);
  }

  /** The git hooks are kept beside the package cache, where no program can change them. */
  gitGuard(): GitGuard {
    this.#gitGuard ??= new GitGuard(join(this.gate.home, 'cache', 'git-guard'));
    return this.#gitGuard;
  }

  /** Something that lasts from one call to the next, such as a language server, and ends with the session. */
  keep<T extends Closable>(key: string, create: () => T): T {
    if (!this.#kept.has(key)) this.#kept.set(key, create());
    return this.#kept.get(key) as T;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#kept.values(), this.gate.originals].map(async (each) => each.close()));
  }

  #textBytes(given: string): Buffer {
    const path = this.find(given, 'file');
    if ((entryAt(path)?.size ?? 0) > MAX_TEXT_BYTES) throw tooLarge(`${quote(given, 200)} is`);
    const bytes = readFileSync(path);
    if (!isBinary(bytes)) return bytes;
    throw new SurefootError('failed', `${quote(given, 200)} is binary, not text`, {
      next: 'coding_stat describes it.',
    });
  }
}

const tooLarge = (start: string) =>
  new SurefootError('refused', `${start} larger than ${MAX_TEXT_BYTES / 1e6} MB`, {
    next: 'Use coding_grep, or head, tail and sed through coding_shell.',
  });
