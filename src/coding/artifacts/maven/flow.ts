// Where a flow's files go in a Maven repository, and how they are tried.
import { posix } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';
import { plural, quote } from '../../../text/text.ts';
import { errorAt, type Finding } from '../../findings.ts';
import { kotlinOutlineOf, membersOf } from '../../kotlin/outline.ts';
import { KotlinTypes } from '../../kotlin/types.ts';
import { runAll } from '../../repository/commands.ts';
import { mvnGoals } from '../../repository/maven/maven.ts';
import { textAt } from '../../repository/maven/pom.ts';
import type { MavenProject, Reactor } from '../../repository/maven/reactor.ts';
import { type CodingContext, showPath } from '../../tool.ts';
import { filesHolding, readSourceFile } from '../../workspace/sources.ts';
import type { CheckReport, Flow, FlowType } from '../kit.ts';
import type { Names } from '../names.ts';
import { FLOWS, type KotlinPart } from './flows.ts';
import { type KotlinClass, kotlinFile, qualified, testOf } from './kotlin-file.ts';
import { hasLibrary, isPlugin, mavenProjectOf, packageFor, reachOf, reactorOf } from './projects.ts';

const MAIN_KOTLIN = /(^|\/)src\/main\/.*\.kt$/;
const SPRING = /^spring-(context|web|boot)/;
const SPRING_WEB = /^spring-(boot-starter-)?web/;
const SHOWN_LINES = 30;

type Placed = KotlinPart & { project: MavenProject };

export async function kotlinFlow(type: FlowType, names: Names, context: CodingContext): Promise<Flow> {
  const reactor = await reactorOf(context);
  const types = new KotlinTypes(context);
  const existing = type === 'test-class' ? await testOfExisting(names, reactor, types) : undefined;
  const { project, sources, test, next } = existing ?? (await newPart(type, names, reactor, types, context));
  const { path } = project.module;
  return {
    files: [...sources.map((each) => kotlinFile(path, 'main', each)), kotlinFile(path, 'test', test)],
    next,
    verify: () => verify(project, test, context),
  };
}

/** Chooses the module: one with a controller, else the Kotlin module that uses Spring most, and a plugin last. */
async function newPart(
  type: FlowType,
  names: Names,
  reactor: Reactor,
  types: KotlinTypes,
  context: CodingContext,
): Promise<Placed> {
  const controllers = await filesHolding(context, '^@RestController\\b', MAIN_KOTLIN);
  const kotlin = [
    ...controllers,
    ...(await filesHolding(context, '', MAIN_KOTLIN)).sort((a, b) => a.length - b.length),
  ];
  const isFit = (project: MavenProject) =>
    textAt(project.pom, 'packaging') !== 'pom' &&
    (type !== 'rest-endpoint' || hasLibrary(reactor, project, SPRING_WEB));
  const rankOf = (project: MavenProject) =>
    2 * Number(isPlugin(project)) + Number(!hasLibrary(reactor, project, SPRING));
  const [project] = [...new Set(kotlin.map((path) => mavenProjectOf(reactor, path)))]
    .filter(isFit)
    .sort((a, b) => rankOf(a) - rankOf(b));
  const neighbour = kotlin.find((path) => mavenProjectOf(reactor, path) === project);
  if (!project || !neighbour)
    throw new SurefootError(
      'failed',
      `no module has Kotlin sources${type === 'rest-endpoint' ? ' and depends on spring-web' : ''}`,
    );

  const site = {
    package:
      (await kotlinOutlineOf(readSourceFile(context, neighbour))).package ||
      packageFor(reactor.coordinate(project, 'groupId')),
    hasSpring: hasLibrary(reactor, project, SPRING),
    types,
    reaches: (path: string) => reachOf(reactor, project).includes(mavenProjectOf(reactor, path)),
  };
  return { project, ...(await FLOWS[type](names, site)) };
}

/** If a class of this name exists, generates only a test for it. */
async function testOfExisting({ pascal }: Names, reactor: Reactor, types: KotlinTypes): Promise<Placed | undefined> {
  const { declared } =
    (await types.named(pascal)).find(
      ({ declared }) => MAIN_KOTLIN.test(declared?.outline.path ?? '') && !declared?.declaration.container,
    ) ?? {};
  if (!declared) return undefined;
  const { outline, declaration } = declared;
  const functions = membersOf(outline, declaration)
    .filter(({ kind, name, modifiers }) => kind === 'function' && /^\w+$/.test(name) && !modifiers.includes('private'))
    .map(({ name }) => `assertTrue("${name}" in functions)`);
  // The compiler adds a suffix to some method names.
  const listing = `val functions = ${pascal}::class.java.declaredMethods.map { it.name.split('-', '$').first() }`;
  const cases: Record<string, string[]> =
    functions.length > 0
      ? { 'has its functions': [listing, ...new Set(functions)] }
      : { 'has its name': [`assertEquals("${pascal}", ${pascal}::class.simpleName)`] };
  return {
    project: mavenProjectOf(reactor, outline.path),
    sources: [],
    test: testOf({ package: outline.package, name: pascal }, cases),
    next: `It tests what ${showPath(outline.path)} declares. Add a case for each thing that it does.`,
  };
}

async function verify({ module }: MavenProject, test: KotlinClass, context: CodingContext): Promise<CheckReport> {
  const { workspace } = context;
  const commands = mvnGoals(module, ['test', `-Dtest=${qualified(test)}`, '-Dsurefire.failIfNoSpecifiedTests=false']);
  const { exit, lines, data, body = '' } = await runAll('mvn test', commands, context);
  const failure = (message: string): Finding[] => [errorAt(kotlinFile(module.path, 'test', test).path, 1, message)];
  if (exit !== 0) {
    const errors = (data.findings as Finding[]).filter(({ severity }) => severity === 'error');
    if (errors.length > 0) return { findings: errors };
    const tail = body.split('\n').filter(Boolean).slice(-SHOWN_LINES);
    return { findings: failure('the test did not pass'), notes: [...lines, ...tail.map((line) => quote(line, 300))] };
  }
  // Maven also succeeds when a pom skips the tests, so Surefire's report is the proof that they ran.
  const report = posix.join(module.path, `target/surefire-reports/TEST-${qualified(test)}.xml`);
  const passed = workspace.has(report)
    ? Number(/<testsuite [^>]*\btests="(\d+)"/.exec(workspace.read(report).text)?.[1])
    : 0;
  return passed > 0
    ? { findings: [], notes: [`${plural(passed, 'test')} passed.`] }
    : { findings: failure('no test ran') };
}
