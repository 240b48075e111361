// Which declaration the name of a type stands for, across modules, by Kotlin's order of scopes.
import { escapeRegExp } from '../../text/text.ts';
import { filesHolding, type SourceContext, sourcesAt } from '../workspace/sources.ts';
import { type Declaration, fullNameOf, isType, kotlinOutlineOf, type Outline } from './outline.ts';
import { KOTLIN_FILE } from './parser.ts';

export interface KotlinType {
  fullName: string;
  /** Undefined for a type from a library or from Java source. */
  declared?: { outline: Outline; declaration: Declaration };
}

export const kotlinTypeOf = (outline: Outline, declaration: Declaration): KotlinType => ({
  fullName: fullNameOf(outline, declaration),
  declared: { outline, declaration },
});

/** Resolves type names during one call. It parses only the files that seem to declare a requested name. */
export class KotlinTypes {
  readonly #context: SourceContext;
  readonly #byName = new Map<string, KotlinType[]>();

  constructor(context: SourceContext) {
    this.#context = context;
  }

  /** Every type of the workspace with this simple name. */
  async named(name: string): Promise<KotlinType[]> {
    const known = this.#byName.get(name);
    if (known) return known;
    const pattern = `\\b(class|interface|object|typealias)\\s+\`?${escapeRegExp(name)}\\b`;
    const paths = await filesHolding(this.#context, pattern, KOTLIN_FILE);
    const types: KotlinType[] = [];
    for await (const source of sourcesAt(this.#context, paths, () => undefined)) {
      const outline = await kotlinOutlineOf(source);
      const matching = outline.declarations.filter((each) => isType(each) && each.name === name);
      types.push(...matching.map((each) => kotlinTypeOf(outline, each)));
    }
    this.#byName.set(name, types);
    return types;
  }

  /** Its direct supertypes, the superclass first. */
  async parentsOf({ declared }: KotlinType): Promise<KotlinType[]> {
    if (!declared) return [];
    const parents: KotlinType[] = [];
    for (const name of declared.declaration.supertypes) parents.push(await this.#resolve(name, declared));
    // A class with only secondary constructors names its superclass just as it names an interface.
    return [...new Set([...parents.filter((each) => each.declared?.declaration.kind === 'class'), ...parents])];
  }

  /** The type itself and all its supertypes, direct or not. */
  async ancestryOf(type: KotlinType): Promise<KotlinType[]> {
    const all = new Map([[type.fullName, type]]);
    for (const each of all.values())
      for (const parent of await this.parentsOf(each)) if (!all.has(parent.fullName)) all.set(parent.fullName, parent);
    return [...all.values()];
  }

  async #resolve(written: string, { outline, declaration }: NonNullable<KotlinType['declared']>): Promise<KotlinType> {
    const [first = '', ...rest] = written.split('.');
    const imported = outline.imports.has(first) ? [outline.imports.get(first), ...rest].join('.') : undefined;
    const within = (...scopes: string[]) => [...scopes, written].filter(Boolean).join('.');
    const outers = declaration.container?.split('.') ?? [];
    const candidates = [
      ...outers.map((_, depth) => within(outline.package, ...outers.slice(0, outers.length - depth))),
      ...(imported ? [imported] : [outline.package, ...outline.wildcards, ''].map((scope) => within(scope))),
    ];
    for (const fullName of candidates) {
      const alike = await this.named(fullName.slice(fullName.lastIndexOf('.') + 1));
      const [nearest] = alike
        .filter((type) => type.fullName === fullName)
        .sort((a, b) => nearness(b, outline.path) - nearness(a, outline.path));
      if (nearest) return nearest;
    }
    return { fullName: imported ?? written };
  }
}

/** How many leading folders a type's file shares with `path`. Several modules may declare the same full name. */
function nearness({ declared }: KotlinType, path: string): number {
  const differsAt = path.split('/').findIndex((step, at) => step !== declared?.outline.path.split('/')[at]);
  return differsAt < 0 ? path.length : differsAt;
}
