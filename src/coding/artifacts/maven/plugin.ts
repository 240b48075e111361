// A Kotlin plugin, under the repository's PDK.
import { posix } from 'node:path';
import { version as runningVersion } from '../../../../package.json';
import { SurefootError } from '../../../contracts/errors.ts';
import { quote } from '../../../text/text.ts';
import { KotlinTypes } from '../../kotlin/types.ts';
import { textAt } from '../../repository/maven/pom.ts';
import type { MavenProject, Reactor } from '../../repository/maven/reactor.ts';
import { type CodingContext, showPath } from '../../tool.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Draft } from '../draft.ts';
import { type PluginRequest, requestedTool } from '../kit.ts';
import { namesOf } from '../names.ts';
import { type Contract, contractOf, importsFor, type Member, overriding } from './contract.ts';
import { leftToDo, toolOf } from './executor.ts';
import { type KotlinClass, kotlinFile, qualified } from './kotlin-file.ts';
import {
  type Dependency,
  isPdk,
  isPlugin,
  KOTLIN_MANIFEST,
  lackedBy,
  mavenProjectOf,
  packageFor,
  reactorOf,
} from './projects.ts';

const SPRING_IMPORTS =
  'src/main/resources/META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports';

export async function draftKotlinPlugin(request: PluginRequest, context: CodingContext): Promise<Draft> {
  const { pluginName, template } = request;
  if (template !== 'blank')
    throw new SurefootError('usage', `template: a Kotlin plugin has no ${template} template`, {
      next: 'Leave it out.',
    });
  const { domain, toolMethod: method, toolDescription: description } = requestedTool(request);
  const { workspace } = context;
  const reactor = await reactorOf(context);
  const pdk = reactor.projects.find(({ module }) => isPdk(module.name));
  if (!pdk) throw new SurefootError('failed', 'the repository has no PDK: no artifactId ends in -pdk');
  if (reactor.projects.some(({ module }) => module.name === pluginName))
    throw new SurefootError('refused', `there is a module ${pluginName} already`, { next: 'Choose another name.' });
  const groupId = reactor.coordinate(pdk, 'groupId');
  const { pascal: stem, flat } = namesOf(domain);
  const base = request.basePackage ?? `${packageFor(groupId)}.${flat}`;
  if (!/^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/.test(base))
    throw new SurefootError('usage', `basePackage: ${quote(base)} is not a Kotlin package, such as com.acme.seo`);
  // If no version was stated, use the PDK's own: Surefoot's version would name no release of it.
  const isUnstated = !workspace.has('VERSION') && request.pdkVersion === runningVersion;
  const version = isUnstated ? reactor.coordinate(pdk, 'version') : request.pdkVersion;

  const types = new KotlinTypes(context);
  const mounts = await contractOf('ToolMount', types);
  const executes = await contractOf('ToolExecutor', types);
  const packages = { service: `${base}.service`, executor: `${base}.tools` };
  const { service, executor, test, left } = await toolOf(
    { stem, domain, method, description, packages },
    executes,
    types,
  );
  const mount = await mountOf(
    { package: `${base}.config`, name: `${stem}AutoConfiguration` },
    executor,
    service,
    mounts,
    types,
  );

  const folder = posix.join(homeOfPlugins(reactor), pluginName);
  const parent = { groupId, artifactId: pdk.module.name, version, relativePath: posix.relative(folder, pdk.file) };
  const manifest = {
    name: pluginName,
    version,
    description,
    dependsOn: [],
    autoConfigurationClasses: [qualified(mount)],
  };
  return {
    files: [
      {
        path: `${folder}/pom.xml`,
        content: pomOf(parent, pluginName, lackedBy(reactor, pdk, [mounts.path, executes.path])),
      },
      { path: `${folder}/${KOTLIN_MANIFEST}`, content: `${JSON.stringify(manifest, null, 2)}\n` },
      { path: `${folder}/${SPRING_IMPORTS}`, content: `${qualified(mount)}\n` },
      ...[mount, executor, service].map((each) => kotlinFile(folder, 'main', each)),
      kotlinFile(folder, 'test', test),
    ],
    next:
      registration(mavenProjectOf(reactor, folder), folder, workspace) +
      leftToDo([...left, ...mounts.required.filter((each) => !listsExecutors(each)).map(({ name }) => name)]),
  };
}

/** The folder that holds the existing plugins. */
function homeOfPlugins({ projects }: Reactor): string {
  const sibling = projects.find(isPlugin);
  if (sibling) return posix.dirname(sibling.module.path);
  const holder = projects.find(
    ({ module, pom }) => /(^|-)plugins$/.test(module.name) && textAt(pom, 'packaging') === 'pom',
  );
  return holder?.module.path ?? '.';
}

function registration({ file, module }: MavenProject, folder: string, workspace: Workspace): string {
  const line = `<module>${posix.relative(module.path, folder)}</module>`;
  const isProtected = workspace.gate.protection.all().includes(workspace.find(file));
  const how = isProtected
    ? `the user must add ${line} to the <modules> of ${showPath(file)}, which is protected`
    : `add ${line} to the <modules> of ${showPath(file)}`;
  return `coding_mvnBuild builds it as it is. To register it, ${how}.`;
}

const listsExecutors = ({ type = '' }: Member) => /^(List|Collection|Iterable)<.*\bToolExecutor>$/.test(type);

async function mountOf(
  names: Pick<KotlinClass, 'package' | 'name'>,
  executor: KotlinClass,
  service: KotlinClass,
  { fullName, required }: Contract,
  types: KotlinTypes,
): Promise<KotlinClass> {
  const executors = `listOf(${executor.name}(${service.name}()))`;
  const members = required.map((each) => overriding(each, listsExecutors(each) ? executors : undefined));
  const used = [
    fullName,
    qualified(executor),
    qualified(service),
    'org.springframework.boot.autoconfigure.AutoConfiguration',
  ];
  return {
    ...names,
    imports: [...used, ...(await importsFor(required, types))],
    code: `@AutoConfiguration\nopen class ${names.name} : ToolMount {\n${members.join('\n\n')}\n}`,
  };
}

function pomOf(
  parent: Required<Dependency> & { relativePath: string },
  artifactId: string,
  dependencies: Dependency[],
): string {
  const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const fields = (values: object) =>
    Object.entries(values).map(([name, text]) => `<${name}>${escaped(text)}</${name}>`);
  const element = (name: string, lines: string[], attributes = '') =>
    lines.length > 0 ? [`<${name}${attributes}>`, ...lines.map((line) => `  ${line}`), `</${name}>`] : [];
  const project = [
    ...fields({ modelVersion: '4.0.0' }),
    ...element('parent', fields(parent)),
    ...fields({ artifactId, version: parent.version }),
    ...element(
      'dependencies',
      dependencies.flatMap((each) => element('dependency', fields({ ...each, scope: 'provided' }))),
    ),
  ];
  const lines = element('project', project, ' xmlns="http://maven.apache.org/POM/4.0.0"');
  return `<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`;
}
