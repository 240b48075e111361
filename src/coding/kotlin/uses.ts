// Where a Kotlin file uses a name. Types are not inferred, so all that have the name count as one.
import type { Node } from 'web-tree-sitter';
import { escapeRegExp } from '../../text/text.ts';
import { type CodeLocation, placeIn } from '../places.ts';
import type { SourceFile } from '../workspace/sources.ts';
import { kotlinImportsOf, kotlinOutlineOf, type Outline } from './outline.ts';
import { childOf, identifierText, startLineOf, unparsedLine, withTree } from './parser.ts';

const DECLARING = [
  'class_declaration',
  'object_declaration',
  'companion_object',
  'type_alias',
  'type_parameter',
  'function_declaration',
  'variable_declaration',
  'class_parameter',
  'parameter',
  'enum_entry',
  'catch_block',
  'setter',
];

export const usesIn = (
  source: SourceFile,
  symbol: string,
): Promise<{ uses: CodeLocation[]; unparsedLine: number | undefined }> =>
  withTree(source, (root) => {
    const aliases = [...kotlinImportsOf(root).imports].filter(([, full]) => full.endsWith(`.${symbol}`));
    const names = new Set([symbol, ...aliases.map(([alias]) => alias)]);
    const lines = source.text.split('\n');
    const uses = root
      .descendantsOfType(['identifier', 'string_content'])
      .filter((node) =>
        node.type === 'identifier' ? names.has(identifierText(node)) && isUse(node) : names.has(templated(node)),
      )
      .map((node) => placeIn(source.path, lines, startLineOf(node), node.startPosition.column + 1));
    return { uses, unparsedLine: unparsedLine(root) };
  });

/**
 * Whether `name` in `source` can mean what `declaring` declares. A top-level declaration must be in scope there. A member
 * needs no import, so any file may use it.
 */
export async function canSee(source: SourceFile, name: string, declaring: Outline): Promise<boolean> {
  const declarations = declaring.declarations.filter((each) => each.name === name);
  if (source.path === declaring.path || declarations.length === 0 || declarations.some(({ container }) => container))
    return true;
  const fullName = [declaring.package, name].filter(Boolean).join('.');
  const outline = await kotlinOutlineOf(source);
  const isQualified = declaring.package && new RegExp(`\\b${escapeRegExp(fullName)}\\b`).test(source.text);
  if (isQualified || [...outline.imports.values()].includes(fullName)) return true;
  // An import of the same name hides a class, but only overloads a function.
  if (outline.imports.has(name) && declarations.every(({ kind }) => kind !== 'function')) return false;
  return outline.package === declaring.package || outline.wildcards.includes(declaring.package);
}

function isUse(identifier: Node): boolean {
  const { parent } = identifier;
  if (!parent) return true;
  // In `import a.b.C as D`, only C is a use.
  if (parent.type === 'import') return false;
  if (parent.type === 'qualified_identifier')
    return parent.parent?.type === 'import' && (!identifier.nextSibling || /^\p{Lu}/u.test(identifier.text));
  return !(DECLARING.includes(parent.type) && childOf(parent, 'identifier')?.equals(identifier));
}

/** The name in a `$name` template, which the grammar splits into two pieces of text in a one-line string. */
function templated(content: Node): string {
  const name = /^[\p{L}_][\p{L}\p{Nd}_]*/u.exec(content.text)?.[0];
  return name && content.parent?.type === 'string_literal' && content.previousSibling?.text === '$' ? name : '';
}
