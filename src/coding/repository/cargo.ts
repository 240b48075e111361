// The Cargo crates inside a repository of another kind.
import { posix } from 'node:path';
import { lineAt } from '../../text/text.ts';
import type { Finding } from '../findings.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { catchMalformed, manifestText } from './manifest.ts';
import {
  foldersWith,
  type Module,
  ownerOf,
  type Repository,
  SAMPLES,
  type ShellCommand,
  type StatedVersion,
  withDependents,
} from './module.ts';

interface Crate {
  module: Module;
  needs: string[];
  versions: StatedVersion[];
}

/** The same repository, in which each crate is a module that cargo builds and tests. */
export function withCrates(workspace: Workspace, host: Repository): Repository {
  const faults: Finding[] = [];
  const crates = foldersWith('Cargo.toml', host.files)
    .filter((folder) => !SAMPLES.test(`${folder}/`) && folder !== '.')
    .flatMap((folder) => catchMalformed(faults, () => crateAt(workspace, folder, host.files)) ?? []);
  const paths = crates.map(({ module }) => module.path);
  const edges = new Map(crates.map(({ module, needs }) => [module.path, needs.filter((path) => paths.includes(path))]));
  // A folder may be both a package and a crate. It is listed as the package, but cargo still builds its Rust.
  const own = crates.map(({ module }) => module).filter(({ path }) => !host.modules.some((each) => each.path === path));
  const modules = [...host.modules, ...own];
  const crateOf = (path: string) => {
    const owner = ownerOf(modules, path);
    const isRust = owner.kind === 'cargo' || (paths.includes(owner.path) && /\.rs$|Cargo\.(toml|lock)$/.test(path));
    return isRust ? [owner.path] : [];
  };
  const test = (cwd: string): ShellCommand => ({ argv: ['cargo', 'test'], cwd });

  return {
    ...host,
    modules,
    faults: [...host.faults, ...faults],
    versions: () => [...host.versions(), ...crates.flatMap(({ versions }) => versions)],
    async graph() {
      const graph = await host.graph();
      return { ...graph, edges: new Map([...edges, ...graph.edges]), drift: [...graph.drift, ...faults] };
    },
    spreads: (path) => crateOf(path).length > 0 || host.spreads(path),
    async testsFor(changed) {
      const touched = [...new Set(changed.flatMap(crateOf))];
      const { tests, widerTests } = await host.testsFor(changed.filter((path) => crateOf(path).length === 0));
      return {
        tests: [...tests, ...touched.map(test)],
        widerTests: [...widerTests, ...withDependents(edges, touched).slice(touched.length).map(test)],
      };
    },
    builds: (module) =>
      module?.kind === 'cargo'
        ? [{ argv: ['cargo', 'build', '--message-format=short'], cwd: module.path }]
        : host.builds(module),
  };
}

/**
 * Undefined for a manifest that only declares a workspace. Only three plain keys are read, so no TOML parser is
 * used.
 */
function crateAt(workspace: Workspace, folder: string, files: string[]): Crate | undefined {
  const path = `${folder}/Cargo.toml`;
  const text = manifestText(workspace, path);
  const section = /^\[package\].*(?:\r?\n(?!\[).*)*/m.exec(text);
  const entry = (key: string) => new RegExp(`^${key} *= *["']([^"'\n]*)`, 'm').exec(section?.[0] ?? '');
  const [name, version] = [entry('name')?.[1], entry('version')];
  if (!section || !name) return undefined;

  const versions: StatedVersion[] = [];
  if (version) versions.push({ path, line: lineAt(text, section.index + version.index), version: version[1] ?? '' });
  const lock = `${folder}/Cargo.lock`;
  const lines = version && files.includes(lock) ? manifestText(workspace, lock).split(/\r?\n/) : [];
  const at = lines.indexOf(`name = "${name}"`);
  if (at >= 0)
    versions.push({ path: lock, line: at + 2, version: lines[at + 1]?.split('"')[1] ?? '', follows: versions[0] });
  return {
    module: { name, path: folder, kind: 'cargo', registration: 'registered' },
    needs: [...text.matchAll(/^[^#\n]*\bpath *= *"([^"\n]+)"/gm)].map(([, to = '']) => posix.join(folder, to, '.')),
    versions,
  };
}
