// The adapter for Maven.
import { posix } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';
import { quote } from '../../../text/text.ts';
import { errorAt, type Finding } from '../../findings.ts';
import { BOM } from '../../workspace/pom-id.ts';
import type { SourceContext } from '../../workspace/sources.ts';
import { catchMalformed, readJsonManifest, versionIn } from '../manifest.ts';
import {
  asOperand,
  isUnder,
  type Module,
  ownerOf,
  type Repository,
  type ShellCommand,
  type StatedVersion,
  withDependents,
} from '../module.ts';
import { type Element, elementsAt, textAt } from './pom.ts';
import { type MavenProject, Reactor } from './reactor.ts';

/** The test classes that Surefire runs by default. */
const TEST_CLASS = /(^|\/)src\/test\/(.*\/)?(Test\w*|\w+(Tests?|TestCase))\.(kt|java)$/;
export const PLUGIN_MANIFEST = /(^|\/)src\/main\/resources\/(META-INF\/)?([\w-]+-)?plugin\.json$/;

export function mavenRepository({ workspace }: SourceContext, files: string[]): Repository {
  const reactor = new Reactor(workspace, files);
  const { projects } = reactor;
  const modules = projects.map(({ module }) => module);
  const edges = new Map(
    projects.map((each) => [each.module.path, reactor.needs(each).map(({ module }) => module.path)]),
  );
  const faults = [...reactor.faults, ...cycles(projects, edges)];
  const manifests = files
    .filter((path) => PLUGIN_MANIFEST.test(path))
    .flatMap((path) => catchMalformed(faults, () => readJsonManifest(workspace, path)) ?? []);

  const isTest = (path: string) => TEST_CLASS.test(path);
  const isBuilt = (path: string) => {
    const inner = posix.relative(ownerOf(modules, path).path, path);
    return /^($|pom\.xml$|(src|\.mvn)(\/|$))/.test(inner);
  };
  const spreads = (path: string) => isBuilt(path) && !/(^|\/)src\/test(\/|$)/.test(path);
  const owners = (paths: string[]) => [...new Set(paths.map((path) => ownerOf(modules, path).path))];
  const tested = (paths: string[]) =>
    modules.filter(
      ({ path }) => paths.includes(path) && files.some((file) => isUnder(posix.join(path, 'src/test'), file)),
    );

  return {
    kind: 'maven',
    modules,
    files,
    faults,
    versions: () =>
      projects.flatMap((project) => {
        const own = manifests.filter(({ path }) => ownerOf(modules, path) === project.module);
        const follows = versionOf(reactor, project);
        const inManifests = own.flatMap((json) => versionIn(json)).filter(({ version }) => !/[$@]/.test(version));
        return [...versionsInPom(reactor, project), ...inManifests.map((stated) => ({ ...stated, follows }))];
      }),
    graph: async () => ({ edges, drift: faults }),
    spreads,
    isTest,
    async testsFor(paths) {
      if (paths.length > 0 && paths.every(isTest)) {
        const only = `-Dtest=${paths.map((path) => posix.parse(path).name)}`;
        return {
          tests: mvn(tested(owners(paths)), ['test', only, '-Dsurefire.failIfNoSpecifiedTests=false']),
          widerTests: [],
        };
      }
      const own = tested(owners(paths.filter(isBuilt)));
      const changed = owners(paths.filter(spreads));
      // The graph has no edges to a BOM, but any module may take a version from it.
      const hasBom = modules.some(({ name, path }) => changed.includes(path) && BOM.test(name));
      const further = tested(hasBom ? [...edges.keys()] : withDependents(edges, changed)).filter(
        (each) => !own.includes(each),
      );
      const [tests, widerTests] = own.length > 0 ? [own, further] : [further, []];
      return { tests: mvn(tests, ['test']), widerTests: mvn(widerTests, ['test']) };
    },
    builds: (module) => mvnGoals(module, ['compile']),
  };
}

/** The commands that run goals for a module. The root, or no module, means the whole reactor. */
export const mvnGoals = (module: Module | undefined, args: string[]): ShellCommand[] =>
  module && module.path !== '.' ? mvn([module], args) : [{ argv: ['mvn', '-B', ...args] }];

/** Dependents are listed by name, since `-amd` would leave out the other modules that they need. */
function mvn(modules: Module[], args: string[]): ShellCommand[] {
  const apart = modules.filter(({ registration }) => registration === 'unregistered');
  const listed = modules.filter((module) => !apart.includes(module));
  const profiles = [...new Set(listed.flatMap(({ profiles = [] }) => profiles))].map((id) => `-P${id}`);
  return [
    ...(listed.length > 0
      ? [{ argv: ['mvn', '-B', ...profiles, '-pl', listed.map(selectorOf).join(), '-am', ...args] }]
      : []),
    ...apart.map(({ path }) => ({ argv: ['mvn', '-B', ...args], cwd: path })),
  ];
}

function selectorOf({ name, path }: Module): string {
  if (!/[,:]/.test(path)) return asOperand(path);
  if (/^[\w.-]+$/.test(name)) return `:${name}`;
  throw new SurefootError('failed', `Maven cannot select ${quote(path, 200)}, by its path or by its artifactId`);
}

function cycles(projects: MavenProject[], edges: Map<string, string[]>): Finding[] {
  return projects.flatMap(({ file, module: { path } }): Finding[] => {
    const dependents = withDependents(edges, [path]);
    const back = edges.get(path)?.find((needed) => dependents.includes(needed));
    return back ? [errorAt(file, 1, `it needs ${quote(back, 200)}, which leads back to it`)] : [];
  });
}

function statedIn(reactor: Reactor, project: MavenProject, holder: Element | undefined): StatedVersion[] {
  return elementsAt(holder, 'version')
    .map(({ line, text }) => ({ path: project.file, line, version: reactor.value(project, text) }))
    .filter(({ version }) => !version.includes('${'));
}

const versionOf = (reactor: Reactor, project: MavenProject) =>
  [project.pom, ...elementsAt(project.pom, 'parent')].flatMap((holder) => statedIn(reactor, project, holder))[0];

/** The versions in a pom: its own, its parent's, and those of the modules that it manages. */
function versionsInPom(reactor: Reactor, project: MavenProject): StatedVersion[] {
  const { pom, module } = project;
  const mayDiffer = module.path !== '.' && !BOM.test(module.name);
  const own = module.path === '.' ? [versionOf(reactor, project) ?? []].flat() : statedIn(reactor, project, pom);
  const managed = elementsAt(pom, 'dependencyManagement/dependencies/dependency').filter(
    (each) => !textAt(each, 'version')?.includes('${project.'),
  );
  const references = [...elementsAt(pom, 'parent'), ...managed].flatMap((reference) => {
    const other = reactor.named(project, reference);
    return other
      ? statedIn(reactor, project, reference).map((each) => ({ ...each, follows: versionOf(reactor, other) }))
      : [];
  });
  return [...own.map((each) => ({ ...each, mayDiffer })), ...references];
}
