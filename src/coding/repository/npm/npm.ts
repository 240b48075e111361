// The adapter for npm and TypeScript. The modules are the workspaces, else the folders under src/.
import { posix } from 'node:path';
import { quote } from '../../../text/text.ts';
import { errorAt, type Finding, warningAt } from '../../findings.ts';
import { SCRIPT_FILE } from '../../syntax.ts';
import type { SourceContext } from '../../workspace/sources.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { readJsonManifest, versionIn } from '../manifest.ts';
import { type Edges, type Graph, type Module, ownerOf, type Repository, type StatedVersion } from '../module.ts';
import { declaredCommands } from './declared-commands.ts';
import { type ResolvedImport, readImports } from './imports.ts';
import { type Layers, layersOf } from './layers.ts';
import { dependenciesIn, type Package, packagesOf } from './packages.ts';
import { projectsOf, tsc } from './projects.ts';
import { isSettings, isTest, testsReaching } from './tests.ts';

/** An import from one module into another, by their paths. */
type Crossing = ResolvedImport & { user: string; used: string };

export function npmRepository(context: SourceContext, files: string[]): Repository {
  const { workspace } = context;
  const faults: Finding[] = [];
  const packages = packagesOf(workspace, files, faults);
  const members = packages.slice(1).map(({ module }) => module);
  const hasWorkspaces = members.length > 0;
  const modules = [...packages.map(({ module }) => module), ...(hasWorkspaces ? [] : sourceFolders(files))];
  const declared: Edges = new Map(
    packages.map(({ module, json }) => {
      const names = dependenciesIn(json);
      return [module.path, members.filter(({ name }) => names.includes(name)).map(({ path }) => path)];
    }),
  );
  let parsed: ReturnType<typeof readImports> | undefined;
  const parse = () => (parsed ??= readImports(context, files, members));

  return {
    kind: 'npm',
    modules,
    files,
    faults,
    versions: () => versionsOf(workspace, files, packages),
    async graph() {
      const { imports, unread } = await parse();
      // The root's scripts and tests may import anything, so they are left out of the graph.
      const crossings = imports
        .flatMap((each) =>
          each.to ? { ...each, user: ownerOf(modules, each.from).path, used: ownerOf(modules, each.to).path } : [],
        )
        .filter(
          ({ from, user, used }) => user !== used && user !== '.' && used !== '.' && (hasWorkspaces || !isTest(from)),
        );
      const graph = hasWorkspaces
        ? workspaceGraph(packages, declared, crossings)
        : folderGraph(modules, crossings, layersOf(workspace, files));
      return { ...graph, drift: [...faults, ...graph.drift, ...unread] };
    },
    spreads: (path) =>
      !isTest(path) &&
      !/\.mdx?$/.test(path) &&
      (ownerOf(modules, path).path !== '.' || (isSettings(path) && !path.includes('/'))),
    isTest,
    testsFor: async (paths) => testsReaching(paths, { workspace, files, modules, ...(await parse()) }),
    commands: async () => declaredCommands(await parse()),
    builds(module) {
      const wanted =
        module?.kind === 'npm' && module.path !== '.'
          ? [module]
          : members.filter(({ registration }) => registration === 'registered');
      const projects = inOrder(
        declared,
        wanted.map(({ path }) => path),
      ).flatMap((folder) => projectsOf(workspace, files, folder));
      return (projects.length > 0 ? projects : projectsOf(workspace, files, '.')).map((project) =>
        tsc(workspace, project),
      );
    },
  };
}

/** The folders under `src`, and `src` itself if it has code of its own. */
function sourceFolders(files: string[]): Module[] {
  const folders = files
    .filter((path) => path.startsWith('src/') && SCRIPT_FILE.test(path))
    .map((path) => posix.dirname(path).split('/', 2).join('/'));
  return [...new Set(folders)]
    .sort()
    .map((path) => ({ name: posix.basename(path), path, kind: 'folder', registration: 'registered' }));
}

const usedBy = (crossings: Crossing[], path: string) =>
  crossings.filter(({ user }) => user === path).map(({ used }) => used);

/** A declared dependency is an edge even with no import, since it may be used as a program or a config. */
function workspaceGraph(packages: Package[], declared: Edges, crossings: Crossing[]): Graph {
  const undeclared = crossings
    .filter(({ user, used }) => !declared.get(user)?.includes(used))
    .map(({ from, line, used }) =>
      errorAt(from, line, `it imports ${quote(used, 200)}, which its package.json does not list`),
    );
  const unused = packages
    .slice(1)
    .flatMap(({ module: { path } }) =>
      (declared.get(path) ?? [])
        .filter((needed) => !usedBy(crossings, path).includes(needed))
        .map((needed) =>
          warningAt(`${path}/package.json`, 1, `it lists ${quote(needed, 200)}, which nothing in it imports`),
        ),
    );
  const edges = new Map(
    [...declared].map(([path, needs]) => [path, [...new Set([...needs, ...usedBy(crossings, path)])].sort()]),
  );
  return { edges, declared, drift: [...undeclared, ...unused] };
}

function folderGraph(modules: Module[], crossings: Crossing[], layers: Layers | undefined): Graph {
  const edges = new Map(modules.map(({ path }) => [path, [...new Set(usedBy(crossings, path))].sort()]));
  if (!layers) return { edges, drift: [] };
  const folders = modules.slice(1).map(({ path }) => path);
  const mayUse = (user: string) =>
    folders.filter(
      (used) => used !== user && !layers.forbids(`${user}/index.ts`, `./${posix.relative(user, used)}/index.ts`),
    );
  const drift = crossings
    .filter(({ from, specifier }) => layers.forbids(from, specifier))
    .map(({ from, line, used }) => errorAt(from, line, `it imports ${quote(used, 200)}, which ${layers.path} forbids`));
  return { edges, declared: new Map(folders.map((path) => [path, mayUse(path)])), drift };
}

/** `paths` and their dependencies, in topological order. */
function inOrder(edges: Edges, paths: string[], seen = new Set<string>()): string[] {
  return paths.flatMap((path) =>
    seen.has(path) ? [] : [...inOrder(edges, edges.get(path) ?? [], seen.add(path)), path],
  );
}

function versionsOf(workspace: Workspace, files: string[], packages: Package[]): StatedVersion[] {
  const optional = (path: string) => (files.includes(path) ? readJsonManifest(workspace, path) : undefined);
  const lock = optional('package-lock.json');
  return packages.flatMap(({ module: { path }, json }) => {
    const isRoot = path === '.';
    const [follows] = versionIn(json);
    if (!follows) return [];
    const copies = [
      ...(isRoot ? versionIn(lock) : []),
      ...versionIn(lock, 'packages', isRoot ? '' : path),
      ...['plugin.json', 'manifest.json'].flatMap((name) => versionIn(optional(posix.join(path, name)))),
    ];
    return [{ ...follows, mayDiffer: !isRoot }, ...copies.map((copy) => ({ ...copy, follows }))];
  });
}
