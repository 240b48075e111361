// JavaScript and TypeScript, as Babel reads them.
import { type ParserOptions, type ParserPlugin, parse } from '@babel/parser';
import { type File, getBindingIdentifiers, type Node, traverseFast } from '@babel/types';
import { messageOf } from '../../contracts/errors.ts';
import type { Finding } from '../findings.ts';

export const isScript = (path: string) => /\.[cm]?[jt]sx?$/.test(path);

/** There is no tree if it gave up. */
export function parseScript(
  path: string,
  text: string,
  options: ParserOptions = {},
): { tree?: File; errors: Finding[] } {
  const plugins: ParserPlugin[] = /\.[cm]?tsx?$/.test(path) ? ['typescript', 'decorators'] : [];
  if (path.endsWith('x')) plugins.push('jsx');
  const findingOf = (error: unknown): Finding => {
    const { line = 1, column = 0 } = (error as { loc?: { line: number; column: number } }).loc ?? {};
    return {
      severity: 'error',
      path,
      line,
      column: column + 1,
      message: messageOf(error).replace(/ \(\d+:\d+\)$/, ''),
    };
  };
  try {
    const tree = parse(text, { sourceType: 'unambiguous', errorRecovery: true, plugins, ...options });
    return { tree, errors: (tree.errors ?? []).map(findingOf) };
  } catch (error) {
    return { errors: [findingOf(error)] };
  }
}

export function nodesOf(root: Node | undefined): Node[] {
  const nodes: Node[] = [];
  if (root) traverseFast(root, (node) => void nodes.push(node));
  return nodes;
}

/** What an identifier or a string says, as in a key. */
export function nameOf(node: Node): string | undefined {
  return node.type === 'Identifier' ? node.name : node.type === 'StringLiteral' ? node.value : undefined;
}

/** The names that a file declares at its top level, and whether each is an exported value. */
export function declarationsOf(tree: File | undefined): { name: string; isExportedValue: boolean }[] {
  return (tree?.program.body ?? []).flatMap((statement) => {
    const isExport = statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration';
    const node = isExport ? statement.declaration : statement;
    if (!node || node.type === 'ImportDeclaration') return [];
    const names = 'id' in node && node.id ? [nameOf(node.id) ?? ''] : Object.keys(getBindingIdentifiers(node));
    const isExportedValue = statement.type === 'ExportNamedDeclaration' && statement.exportKind !== 'type';
    return names.map((name) => ({ name, isExportedValue }));
  });
}
