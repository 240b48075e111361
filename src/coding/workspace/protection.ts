// The files that no tool may change: those that set a repository's rules, and those that the session has added.
import { readFileSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { entryAt, isWithin, realPath } from '../../system/paths.ts';
import { Finder } from './finder.ts';
import { artifactIdOf, BOM } from './pom-id.ts';

// Case is ignored, as some file systems ignore it.
const ANYWHERE = /(^|\/)(AGENTS\.md|CLAUDE\.md)$/i;
const AT_THE_ROOT =
  /^(VERSION|package\.json|pom\.xml|Jenkinsfile|\.travis\.yml|\.gitlab-ci\.yml|(azure|bitbucket)-pipelines\.yml)$/i;
const CI_FOLDERS = /^(\.ci|\.circleci|\.buildkite|\.(github|forgejo|gitea)\/(workflows|actions))(\/|$)/i;
const FURTHER_DOWN = /^(VERSION|pom\.xml)$/i;
const UNSEARCHED = /^(\.git|node_modules|target|dist|\.venv)$/;
const MAX_POM_BYTES = 2_000_000;

export class Protection {
  /** The real paths that the session has protected. */
  readonly added = new Set<string>();
  /** Protected paths that a program created and that were renamed away. Git may have tracked them meanwhile. */
  readonly putAside = new Set<string>();
  readonly #root: string;
  readonly #candidates: Finder;

  constructor(root: string) {
    this.#root = root;
    this.#candidates = new Finder(
      root,
      UNSEARCHED,
      (path) => this.isReserved(path) || FURTHER_DOWN.test(basename(path)),
    );
  }

  /** Whether a path is protected by its name, even if no such file exists yet. */
  isAlways(path: string): boolean {
    return this.isReserved(path) || basename(path) === 'VERSION' || (/^pom\.xml$/i.test(basename(path)) && isBom(path));
  }

  /** Whether a program may not create it either. A build may create its own VERSION or BOM in a subfolder. */
  isReserved(path: string): boolean {
    const inner = relative(this.#root, path).replaceAll(sep, '/');
    return [ANYWHERE, AT_THE_ROOT, CI_FOLDERS].some((pattern) => pattern.test(inner));
  }

  named(): string[] {
    return this.#candidates.find().filter((path) => this.isAlways(path));
  }

  /** The paths that are always protected, with the targets of links among them and every link on the way. */
  always(): string[] {
    const paths = new Set(this.named());
    for (const path of [...paths]) paths.add(realPath(this.#root, path, { onLink: (link) => paths.add(link) }));
    return [...paths].filter((path) => isWithin(this.#root, path)).sort();
  }

  all(): string[] {
    return [...new Set([...this.always(), ...this.added])].sort();
  }
}

function isBom(pom: string): boolean {
  if (BOM.test(basename(dirname(pom)))) return true;
  const entry = entryAt(pom);
  if (!entry?.isFile() || entry.size > MAX_POM_BYTES) return false;
  return BOM.test(artifactIdOf(readFileSync(pom, 'latin1')) ?? '');
}
