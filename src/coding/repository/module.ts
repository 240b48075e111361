// What the adapters for npm and Maven have in common.
import { posix } from 'node:path';
import { SurefootError } from '../../contracts/errors.ts';
import { nearest } from '../../text/nearest.ts';
import { capped, quote } from '../../text/text.ts';
import type { Finding } from '../findings.ts';
import { showPath } from '../tool.ts';

export interface Module {
  /** Its artifactId, its package's name, or its folder's. */
  name: string;
  /** Relative to the workspace's root, which is `.`. Paths are unique, while names may not be. */
  path: string;
  kind: 'maven' | 'npm' | 'folder' | 'cargo';
  registration: 'registered' | 'profile' | 'unregistered';
  /** The Maven profiles without which it is not built. */
  profiles?: string[];
}

/** For each module's path, the paths of those that it depends on. */
export type Edges = Map<string, string[]>;

export interface Graph {
  edges: Edges;
  /** The dependencies that each module is allowed, if the repository declares them. */
  declared?: Edges | undefined;
  drift: Finding[];
}

export interface ShellCommand {
  argv: string[];
  /** What must succeed before it, such as a build. */
  setup?: string[][];
  /** Relative to the workspace's root, which is the default. */
  cwd?: string;
}

/** A tool, a command or a flag that the repository's program offers. */
export interface DeclaredCommand {
  /** As a user types it, such as `cookie set`. */
  name: string;
  /** The file that declares it. */
  path: string;
  /** The files that `path` imports and that are named after it or the command. */
  namesakes: string[];
}

export interface Tests {
  /** The smallest set of tests that covers the change. */
  tests: ShellCommand[];
  /** The other tests that the change could break. */
  widerTests: ShellCommand[];
}

export interface StatedVersion {
  path: string;
  line: number;
  version: string;
  /** The version that this one must equal, if that is not the repository's. */
  follows?: StatedVersion | undefined;
  /** Whether the module may be released with a version of its own. */
  mayDiffer?: boolean;
}

export interface Repository {
  kind: 'npm' | 'maven';
  /** The root comes first. */
  modules: Module[];
  /** Every file that git does not ignore. */
  files: string[];
  /** Modules that are listed but missing, or present but unlisted, and manifests that cannot be read. */
  faults: Finding[];
  /** Every version that the manifests state, the root's first. */
  versions(): StatedVersion[];
  graph(): Promise<Graph>;
  /** Whether a change to this path affects the modules that depend on its owner. */
  spreads(path: string): boolean;
  isTest(path: string): boolean;
  /** `paths` are changed files and folders. */
  testsFor(paths: string[]): Promise<Tests>;
  commands?(): Promise<DeclaredCommand[]>;
  /** The commands that build a module and its dependencies, or by default the whole repository. */
  builds(module?: Module): ShellCommand[];
}

/** A manifest under one of these folders is a fixture or an example, and no part of the build. */
export const SAMPLES = /(^|\/)(tests?|__tests__|(__)?fixtures(__)?|testdata|examples?|bench|templates?)\//;

export const isUnder = (folder: string, path: string) => folder === '.' || `${path}/`.startsWith(`${folder}/`);

export const foldersWith = (name: string, files: string[]) =>
  files.filter((path) => posix.basename(path) === name).map((path) => posix.dirname(path));

/** The path itself, and then each folder around it as far as the root. */
export const upwardFrom = (path: string): string[] =>
  posix.dirname(path) === path ? [path] : [path, ...upwardFrom(posix.dirname(path))];

/** The innermost module that contains a path. The root owns whatever no other module does. */
export function ownerOf(modules: Module[], path: string): Module {
  return modules
    .filter((module) => isUnder(module.path, path))
    .reduce((outer, inner) => (isUnder(outer.path, inner.path) ? inner : outer));
}

/** `starts` and all that `next` leads to from them, the nearest first. */
export function reachedFrom<T>(starts: Iterable<T>, next: (from: T) => Iterable<T>): T[] {
  const reached = new Set(starts);
  for (const each of reached) for (const further of next(each)) reached.add(further);
  return [...reached];
}

/** `paths` and the modules that depend on them, however indirectly. */
export const withDependents = (edges: Edges, paths: string[]) =>
  reachedFrom(paths, (path) => [...edges].filter(([, needs]) => needs.includes(path)).map(([dependent]) => dependent));

/** The modules with this path, or else with this name. */
export function modulesCalled({ modules }: Repository, given: string): Module[] {
  const byPath = modules.filter(({ path }) => path === posix.join(given, '.'));
  return byPath.length > 0 ? byPath : modules.filter(({ name }) => name === given.replace(/^:/, ''));
}

export function moduleCalled(repository: Repository, given: string): Module {
  const [module, ...others] = modulesCalled(repository, given);
  if (module && others.length === 0) return module;
  const choices = module ? [module, ...others] : nearest(posix.basename(given), repository.modules, ({ name }) => name);
  throw new SurefootError('usage', `${module ? 'several modules are' : 'no module is'} called ${quote(given, 200)}`, {
    details: capped(
      choices.map(({ path }) => showPath(path)),
      10,
    ),
    next: 'Give its path. coding_moduleGraph lists them.',
  });
}

/** Prefixes a path with `./` where a program could take it for an option. */
export const asOperand = (path: string) => (/^[\w.]/.test(path) ? path : `./${path}`);

/** The command as a line for bash. */
export function commandLine({ argv, setup = [], cwd = '.' }: ShellCommand): string {
  const word = (text: string) => {
    if (/^[\w@%+=:,./-]+$/.test(text)) return text;
    return `$'${quote(text).slice(1, -1).replaceAll("'", "\\'")}'`;
  };
  const steps = [...(cwd === '.' ? [] : [['cd', asOperand(cwd)]]), ...setup, argv];
  return steps.map((step) => step.map(word).join(' ')).join(' && ');
}
