// The files that no tool may change: those that set a repository's rules, and those that the session has added.
import { readFileSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { entryAt, isWithin, realPath, treeAt } from '../../system/paths.ts';

// Case is ignored, as some file systems ignore it.
const ANYWHERE = /(^|\/)(AGENTS\.md|CLAUDE\.md)$/i;
const AT_THE_ROOT =
  /^(VERSION|package\.json|pom\.xml|Jenkinsfile|\.travis\.yml|\.gitlab-ci\.yml|(azure|bitbucket)-pipelines\.yml)$/i;
const CI_FOLDERS = /^(\.ci|\.circleci|\.buildkite|\.(github|forgejo|gitea)\/(workflows|actions))(\/|$)/i;
const BOM = /(^|-)(bom|dependencies)$/i;
const UNSEARCHED = /^(\.git|node_modules|target|dist|\.venv)$/;
const MAX_POM_BYTES = 2_000_000;

export class Protection {
  /** By real path. */
  readonly added = new Set<string>();
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** Whether it is protected by its name, which holds for a file that does not exist yet too. */
  isAlways(path: string): boolean {
    return this.isReserved(path) || basename(path) === 'VERSION' || (/^pom\.xml$/i.test(basename(path)) && isBom(path));
  }

  /** Whether no program may make it either. A build may well make a VERSION or a BOM of its own, further down. */
  isReserved(path: string): boolean {
    const inner = relative(this.#root, path).replaceAll(sep, '/');
    return [ANYWHERE, AT_THE_ROOT, CI_FOLDERS].some((pattern) => pattern.test(inner));
  }

  named(): string[] {
    return [...treeAt(this.#root, UNSEARCHED)].filter((path) => this.isAlways(path));
  }

  /** What is always protected, and what the links among that lead to. */
  always(): string[] {
    const named = this.named();
    const reached = named.map((path) => realPath(this.#root, path)).filter((path) => isWithin(this.#root, path));
    return [...new Set([...named, ...reached])].sort();
  }

  all(): string[] {
    return [...new Set([...this.always(), ...this.added])].sort();
  }
}

function isBom(pom: string): boolean {
  if (BOM.test(basename(dirname(pom)))) return true;
  const entry = entryAt(pom);
  if (!entry?.isFile() || entry.size > MAX_POM_BYTES) return false;
  // A broken BOM stays protected, so this takes no parser. The project's own id is the first outside its parent.
  const own = readFileSync(pom, 'latin1').replace(/<!--.*?(-->|$)|<parent>.*?(<\/parent>|$)/gs, '');
  return BOM.test(/<artifactId>([^<]*)/.exec(own)?.[1]?.trim() ?? '');
}
