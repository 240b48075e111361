// `ToolMount` and `ToolExecutor`, as the repository's own sources declare them.
import { SurefootError } from '../../../contracts/errors.ts';
import { type Declaration, membersOf, type Outline } from '../../kotlin/outline.ts';
import type { KotlinType, KotlinTypes } from '../../kotlin/types.ts';
import { identifier } from './kotlin-file.ts';

export interface Member extends Declaration {
  outline: Outline;
}

export interface Contract {
  fullName: string;
  /** The path of the file that declares the interface. */
  path: string;
  /** The members that an implementing class must declare. */
  required: Member[];
}

export async function contractOf(name: 'ToolMount' | 'ToolExecutor', types: KotlinTypes): Promise<Contract> {
  const type = (await types.named(name)).find(
    ({ declared }) => declared?.declaration.kind === 'interface' && !declared.outline.path.includes('src/test/'),
  );
  if (!type?.declared)
    throw new SurefootError('failed', `the repository's Kotlin sources declare no interface ${name}`, {
      next: 'To start from existing code, use coding_scaffoldFromExample.',
    });
  return {
    fullName: type.fullName,
    path: type.declared.outline.path,
    required: unimplemented(await types.ancestryOf(type)),
  };
}

/** The abstract members of these types that none of them implements. Overloads are told apart by their arity. */
export function unimplemented(ancestry: KotlinType[]): Member[] {
  const keyOf = ({ kind, name, parameters }: Declaration) => `${kind} ${name} ${parameters.length}`;
  const open = new Map<string, Member>();
  const implemented = new Set<string>();
  for (const { declared } of ancestry) {
    if (!declared) continue;
    const { outline, declaration } = declared;
    for (const member of membersOf(outline, declaration).filter(
      ({ kind }) => kind === 'function' || kind === 'property',
    )) {
      const isAbstract = member.modifiers.includes('abstract') || (declaration.kind === 'interface' && !member.hasBody);
      if (isAbstract) open.set(keyOf(member), { ...member, outline });
      else implemented.add(keyOf(member));
    }
  }
  return [...open].filter(([key]) => !implemented.has(key)).map(([, member]) => member);
}

/** Kotlin source that overrides a member. Without `body` it is a TODO, which fails only when called. */
export function overriding({ kind, name, modifiers, parameters, type }: Member, body?: string): string {
  const returns = type ? `: ${type}` : '';
  const todo = `TODO("${name}")`;
  if (kind === 'property')
    return `    override val ${identifier(name)}${returns} ${body ? `= ${body}` : `get() = ${todo}`}`;
  const list = parameters.map((each) => `${each.name}: ${each.type}`).join(', ');
  const head = `override ${modifiers.includes('suspend') ? 'suspend ' : ''}fun ${identifier(name)}(${list})`;
  return `    ${head}${returns || ': Unit'} = ${body ?? todo}`;
}

/** The imports that these members' types need. Kotlin's default imports are left out. */
export async function importsFor(members: Member[], types: KotlinTypes): Promise<string[]> {
  const imports: string[] = [];
  for (const { outline, parameters, type } of members) {
    const written = [type, ...parameters.map((each) => each.type)].join(' ');
    for (const name of new Set(written.match(/(?<![.\w])[A-Z]\w*/g))) {
      const inScope = [outline.package, ...outline.wildcards].map((scope) => `${scope}.${name}`);
      const fullName =
        outline.imports.get(name) ??
        (await types.named(name)).find((each) => inScope.includes(each.fullName))?.fullName;
      if (fullName) imports.push(fullName);
    }
  }
  return imports;
}
