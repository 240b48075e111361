// The projects of a Maven repository: which the root leads to, which only lie on the disk, and what each needs.
import { posix } from 'node:path';
import { quote } from '../../../text/text.ts';
import { errorAt, type Finding } from '../../findings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { catchMalformed } from '../manifest.ts';
import { type Module, reachedFrom } from '../module.ts';
import { type Element, elementsAt, readPom, textAt } from './pom.ts';

export interface MavenProject {
  module: Module;
  /** The path of its pom. */
  file: string;
  /** Undefined if the pom cannot be read. */
  pom: Element | undefined;
}

/** A pom under these folders is no module, but an archetype's template, a test's sample or a build's copy. */
const NO_MODULE = /(^|\/)(src|target)\//;
const NEEDS = [
  'dependencies/dependency',
  'build/plugins/plugin',
  'build/plugins/plugin/dependencies/dependency',
  'build/extensions/extension',
];
const MAX_NESTED_PROPERTIES = 8;
const MAX_VALUE_CHARS = 300;

export class Reactor {
  readonly projects: MavenProject[] = [];
  readonly faults: Finding[] = [];
  readonly #workspace: Workspace;

  constructor(workspace: Workspace, files: string[]) {
    this.#workspace = workspace;
    const poms = files.filter((path) => path.endsWith('.xml'));
    const root = this.#add('pom.xml', { registration: 'registered' });
    // A module that is listed both with and without a profile needs none, so the plain lists are followed first.
    reachedFrom([root], (project) => this.#register(project, project.pom, [], poms));
    for (const project of this.projects) {
      const { profiles = [] } = project.module;
      if (profiles.length > 0) this.#register(project, project.pom, profiles, poms);
      for (const profile of elementsAt(project.pom, 'profiles/profile'))
        this.#register(project, profile, [...profiles, textAt(profile, 'id') ?? 'default'], poms);
    }
    for (const path of poms) {
      if (posix.basename(path) !== 'pom.xml' || NO_MODULE.test(path) || this.#at(posix.dirname(path))) continue;
      this.#add(path, { registration: 'unregistered' });
      this.faults.push(errorAt(path, 1, 'no <modules> that the root leads to lists this module'));
    }
  }

  /** Expands the `${properties}` in `text`, from the project and its parents. */
  value(project: MavenProject, text = ''): string {
    let value = text;
    for (let depth = 0; depth < MAX_NESTED_PROPERTIES && value.includes('${'); depth++)
      value = value
        .slice(0, MAX_VALUE_CHARS)
        .replace(/\$\{([^}]+)\}/g, (whole, name) => this.#property(project, name) ?? whole);
    return value;
  }

  /** The project's own coordinate, or else its parent's. */
  coordinate(project: MavenProject, name: 'groupId' | 'version'): string {
    return this.value(project, inherited(project.pom, name));
  }

  /** The project of this repository that a `<parent>` or a `<dependency>` in `from` names. */
  named(from: MavenProject, reference: Element): MavenProject | undefined {
    const [groupId, artifactId] = ['groupId', 'artifactId'].map((name) => this.value(from, textAt(reference, name)));
    return this.projects.find(
      (each) => each.module.name === artifactId && this.coordinate(each, 'groupId') === groupId,
    );
  }

  /** The project's parent and dependencies in this repository. Another version of a module does not count. */
  needs(project: MavenProject): MavenProject[] {
    const active = elementsAt(project.pom, 'profiles/profile').filter(
      (profile) => textAt(profile, 'activation/activeByDefault') === 'true',
    );
    const references = [project.pom, ...active].flatMap((part) => NEEDS.flatMap((path) => elementsAt(part, path)));
    const used = references.map((reference) => {
      const other = this.named(project, reference);
      const version = this.value(project, textAt(reference, 'version'));
      return other && /^\w[^$]*$/.test(version) && version !== this.coordinate(other, 'version') ? undefined : other;
    });
    return [...new Set([this.#parentOf(project), ...used])].flatMap((other) =>
      other && other !== project ? other : [],
    );
  }

  #parentOf({ pom }: MavenProject): MavenProject | undefined {
    const [groupId, artifactId] = [textAt(pom, 'parent/groupId'), textAt(pom, 'parent/artifactId')];
    return this.projects.find((each) => each.module.name === artifactId && inherited(each.pom, 'groupId') === groupId);
  }

  #property(project: MavenProject, name: string): string | undefined {
    const [, path] = /^(?:project|pom)\.((?:parent\.)?(?:groupId|artifactId|version))$/.exec(name) ?? [];
    if (path) return inherited(project.pom, path.replace('.', '/'));
    return reachedFrom([project], (each) => [this.#parentOf(each) ?? each])
      .map(({ pom }) => textAt(pom, `properties/${name}`))
      .find((value) => value !== undefined);
  }

  #at(folder: string): MavenProject | undefined {
    return this.projects.find(({ module }) => module.path === folder);
  }

  #add(file: string, how: Pick<Module, 'registration' | 'profiles'>): MavenProject {
    const read = () => readPom(this.#workspace, file);
    const pom = file === 'pom.xml' ? read() : catchMalformed(this.faults, read);
    const path = posix.dirname(file);
    const project: MavenProject = {
      file,
      pom,
      module: { name: textAt(pom, 'artifactId') ?? posix.basename(path), path, kind: 'maven', ...how },
    };
    this.projects.push(project);
    return project;
  }

  /** Registers the modules that a project or one of its profiles lists, and returns the new ones. */
  #register(from: MavenProject, list: Element | undefined, profiles: string[], poms: string[]): MavenProject[] {
    return elementsAt(list, 'modules/module').flatMap(({ text, line }) => {
      const file = posix.join(from.module.path, text, text.endsWith('.xml') ? '' : 'pom.xml');
      if (this.#at(posix.dirname(file))) return [];
      if (poms.includes(file))
        return this.#add(
          file,
          profiles.length > 0 ? { registration: 'profile', profiles } : { registration: 'registered' },
        );
      const message = `the module ${quote(text, 100)} is listed, but the repository has no ${quote(file, 200)}`;
      this.faults.push(errorAt(from.file, line, message));
      return [];
    });
  }
}

const inherited = (pom: Element | undefined, path: string) => textAt(pom, path) ?? textAt(pom, `parent/${path}`);
