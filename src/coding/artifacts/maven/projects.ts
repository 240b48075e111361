// What the artifacts need to know of a Maven repository's projects.
import { elementsAt, textAt } from '../../repository/maven/pom.ts';
import { type MavenProject, Reactor } from '../../repository/maven/reactor.ts';
import { ownerOf, reachedFrom } from '../../repository/module.ts';
import type { SourceContext } from '../../workspace/sources.ts';

export const KOTLIN_MANIFEST = 'src/main/resources/META-INF/plugin.json';

export const reactorOf = async ({ workspace, deadline }: SourceContext) =>
  new Reactor(workspace, await workspace.list(deadline));

/** The plugin development kit, which is the parent of every plugin. */
export const isPdk = (artifactId = '') => artifactId.endsWith('-pdk');

export const isPlugin = ({ pom }: MavenProject) => isPdk(textAt(pom, 'parent/artifactId'));

export function mavenProjectOf({ projects }: Reactor, path: string): MavenProject {
  const owner = ownerOf(
    projects.map(({ module }) => module),
    path,
  );
  return projects.find(({ module }) => module === owner) as MavenProject;
}

/** The project, its parents, and the modules that any of them depends on. */
export const reachOf = (reactor: Reactor, project: MavenProject) =>
  reachedFrom([project], (each) => reactor.needs(each));

/** Whether the project, a parent or a module that they depend on declares such a library. */
export const hasLibrary = (reactor: Reactor, project: MavenProject, artifactId: RegExp) =>
  reachOf(reactor, project)
    .flatMap(({ pom }) => elementsAt(pom, 'dependencies/dependency'))
    .some((dependency) => artifactId.test(textAt(dependency, 'artifactId') ?? ''));

export interface Dependency {
  groupId: string;
  artifactId: string;
  version?: string;
}

/** The dependencies that a plugin needs and `project` lacks: Spring Boot, and the modules that own `paths`. */
export function lackedBy(reactor: Reactor, project: MavenProject, paths: string[]): Dependency[] {
  const reach = reachOf(reactor, project);
  const modules = [...new Set(paths.map((path) => mavenProjectOf(reactor, path)))].filter(
    (each) => !reach.includes(each),
  );
  return [
    ...modules.map((each) => ({
      groupId: reactor.coordinate(each, 'groupId'),
      artifactId: each.module.name,
      version: reactor.coordinate(each, 'version'),
    })),
    ...(hasLibrary(reactor, project, /^spring-boot-(autoconfigure|starter)/)
      ? []
      : [{ groupId: 'org.springframework.boot', artifactId: 'spring-boot-autoconfigure' }]),
  ];
}

/** A valid package name for a groupId, which may have hyphens, and parts that start with a digit. */
export const packageFor = (groupId: string) => groupId.replaceAll('-', '').replace(/(^|\.)(\d)/g, '$1_$2');
