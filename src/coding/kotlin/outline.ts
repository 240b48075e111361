// What a Kotlin file declares.
import type { Node } from 'web-tree-sitter';
import { shorten, tidy } from '../../text/text.ts';
import type { SourceFile } from '../workspace/sources.ts';
import { childOf, identifierText, startLineOf, unparsedLine, withTree } from './parser.ts';

export interface Declaration {
  name: string;
  kind: 'class' | 'interface' | 'enum' | 'object' | 'typealias' | 'function' | 'constructor' | 'property' | 'entry';
  /** The enclosing classes, such as `Outer.Inner`. */
  container?: string | undefined;
  /** The receiver type of an extension. */
  receiver?: string | undefined;
  /** As written, without annotations and body. */
  signature: string;
  line: number;
  parameters: { name: string; type: string }[];
  /** The declared type of a property, or a function's declared return type. */
  type: string | undefined;
  hasBody: boolean;
  /** The start of a property's initializer. */
  value: string | undefined;
  /** Its keywords, such as `open` and `override`. */
  modifiers: string[];
  /** As written, without type arguments. The superclass comes first, if a call of its constructor shows which it is. */
  supertypes: string[];
}

export interface Outline {
  path: string;
  package: string;
  /** Fully qualified names, by the name or alias that the file uses. */
  imports: Map<string, string>;
  /** The packages that it imports with `*`. */
  wildcards: string[];
  /** Declarations that are local to a function are left out. */
  declarations: Declaration[];
  unparsedLine: number | undefined;
}

const KINDS: Record<string, Declaration['kind']> = {
  class_declaration: 'class',
  object_declaration: 'object',
  companion_object: 'object',
  type_alias: 'typealias',
  function_declaration: 'function',
  secondary_constructor: 'constructor',
  property_declaration: 'property',
  class_parameter: 'property',
  enum_entry: 'entry',
};
const UNNAMED: Record<string, string> = { companion_object: 'Companion', secondary_constructor: 'constructor' };
const HOLDERS = ['class_body', 'enum_class_body', 'primary_constructor', 'class_parameters', 'ERROR'];
const BODIES = ['class_body', 'enum_class_body', 'function_body', 'block', 'property_delegate', 'getter', 'setter'];
const TYPES = ['user_type', 'nullable_type', 'parenthesized_type', 'function_type'];
const MAX_SIGNATURE_CHARS = 240;

/** A type's own members, without inherited ones. */
export const membersOf = (outline: Outline, { container, name }: Declaration) =>
  outline.declarations.filter((each) => each.container === [container, name].filter(Boolean).join('.'));

export const isType = ({ kind }: Declaration) => ['class', 'interface', 'enum', 'object', 'typealias'].includes(kind);

export const fullNameOf = (outline: Outline, { container, name }: Declaration) =>
  [outline.package, container, name].filter(Boolean).join('.');

export const kotlinOutlineOf = (source: SourceFile): Promise<Outline> =>
  withTree(source, (root) => ({
    path: source.path,
    package: dotted(childOf(childOf(root, 'package_header'), 'qualified_identifier')),
    ...kotlinImportsOf(root),
    declarations: declarationsIn(root),
    unparsedLine: unparsedLine(root),
  }));

export function kotlinImportsOf(root: Node): Pick<Outline, 'imports' | 'wildcards'> {
  const imports = new Map<string, string>();
  const wildcards: string[] = [];
  for (const node of root.namedChildren.filter(({ type }) => type === 'import')) {
    const name = dotted(childOf(node, 'qualified_identifier'));
    const alias = childOf(node, 'identifier');
    if (childOf(node, '*')) wildcards.push(name);
    else imports.set(alias ? identifierText(alias) : name.slice(name.lastIndexOf('.') + 1), name);
  }
  return { imports, wildcards };
}

function declarationsIn(holder: Node, container?: string): Declaration[] {
  return holder.namedChildren.flatMap((node) => {
    if (HOLDERS.includes(node.type)) return declarationsIn(node, container);
    const declared = declarationAt(node, container);
    if (!declared) return [];
    return [declared, ...declarationsIn(node, [container, declared.name].filter(Boolean).join('.'))];
  });
}

function declarationAt(node: Node, container: string | undefined): Declaration | undefined {
  const kind = KINDS[node.type];
  if (!kind || (kind === 'property' && !childOf(node, 'val', 'var'))) return undefined;
  const identifier = childOf(childOf(node, 'variable_declaration') ?? node, 'identifier');
  const name = UNNAMED[node.type] && !identifier ? UNNAMED[node.type] : identifier && identifierText(identifier);
  if (!name) return undefined;
  const modifiers = childOf(node, 'modifiers')?.namedChildren ?? [];
  const keywords = modifiers.filter(({ type }) => type.endsWith('_modifier')).map(({ text }) => text);
  const first = childOf(node, ...TYPES);
  return {
    name,
    kind: childOf(node, 'interface') ? 'interface' : keywords.includes('enum') ? 'enum' : kind,
    container,
    receiver: first && identifier && first.startIndex < identifier.startIndex ? first.text : undefined,
    signature: shorten([...keywords, headOf(node)].join(' '), MAX_SIGNATURE_CHARS),
    line: startLineOf(identifier ?? childOf(node, 'object', 'constructor') ?? node),
    parameters: (childOf(node, 'function_value_parameters')?.namedChildren ?? [])
      .filter(({ type }) => type === 'parameter')
      .map((each) => ({ name: each.firstNamedChild?.text ?? '', type: tidy(each.lastNamedChild?.text ?? '') })),
    type: childOf(childOf(node, 'variable_declaration') ?? node, ':')?.nextNamedSibling?.text,
    hasBody: childOf(node, '=', ...BODIES) !== undefined,
    value: childOf(node, '=')?.nextNamedSibling?.text.slice(0, MAX_SIGNATURE_CHARS),
    modifiers: keywords,
    supertypes: kind === 'typealias' ? [typeNameIn(node)] : supertypesOf(node),
  };
}

/** A declaration's text from its keyword up to its body or initializer, on one line. */
function headOf(node: Node): string {
  const parts = node.children.filter(({ type }) => type !== 'modifiers' && !type.endsWith('_comment'));
  const end = parts.findIndex(({ type }) => BODIES.includes(type) || (type === '=' && node.type !== 'type_alias'));
  const [from, to] = [parts[0] ?? node, parts.at(end > 0 ? end - 1 : -1) ?? node];
  let head = node.text.slice(0, to.endIndex - node.startIndex);
  const comments = node.descendantsOfType(['line_comment', 'block_comment'], from.startPosition, to.endPosition);
  for (const { startIndex, endIndex } of comments.toReversed())
    head = head.slice(0, startIndex - node.startIndex) + head.slice(endIndex - node.startIndex);
  return tidy(head.slice(from.startIndex - node.startIndex)).replace(/(?<=\() |,? (?=\))/g, '');
}

function supertypesOf(node: Node): string[] {
  const all = childOf(node, 'delegation_specifiers')?.namedChildren ?? [];
  const called = all.filter(
    (each) => childOf(childOf(each, 'constructor_invocation'), 'value_arguments')?.text[0] === '(',
  );
  return [...new Set([...called, ...all])].filter(({ type }) => type === 'delegation_specifier').map(typeNameIn);
}

function typeNameIn(node: Node): string {
  const type = childOf(childOf(node, 'constructor_invocation', 'explicit_delegation') ?? node, ...TYPES);
  return type?.type === 'user_type' ? dotted(type) : tidy((type ?? node).text);
}

const dotted = (node: Node | undefined) =>
  (node?.children ?? [])
    .filter(({ type }) => type === 'identifier')
    .map(identifierText)
    .join('.');
