// JavaScript and TypeScript, as Babel reads them.
import { type ParseResult, type ParserOptions, type ParserPlugin, parse } from '@babel/parser';
import { type File, getBindingIdentifiers, type Node, traverseFast } from '@babel/types';
import { messageOf } from '../contracts/errors.ts';
import { errorAt, type Finding } from './findings.ts';
import type { SourceFile } from './workspace/sources.ts';

export const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

/** Throws on a syntax error that Babel cannot recover from. Lesser errors are listed in the tree. */
export function treeOf({ path, text }: SourceFile, options: ParserOptions = {}): ParseResult {
  const plugins: ParserPlugin[] = ['decorators'];
  if (/tsx?$/.test(path)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx');
  return parse(text, {
    sourceType: 'unambiguous',
    errorRecovery: true,
    attachComment: false,
    allowAwaitOutsideFunction: true,
    plugins,
    ...options,
  });
}

/** Returns every syntax error as a finding. There is no tree if Babel could not recover. */
export function parseScript(path: string, text: string, options?: ParserOptions): { tree?: File; errors: Finding[] } {
  const findingOf = (error: unknown): Finding => {
    const { line = 1, column = 0 } = (error as { loc?: { line: number; column: number } }).loc ?? {};
    return { ...errorAt(path, line, messageOf(error).replace(/ \(\d+:\d+\)$/, '')), column: column + 1 };
  };
  try {
    const tree = treeOf({ path, text }, options);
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

export const childNodesOf = (node: Node): Node[] =>
  Object.values(node)
    .flat()
    .filter((child): child is Node => typeof child?.type === 'string')
    .sort((a, b) => (a.start ?? 0) - (b.start ?? 0));

/** The `c` of `a.b.c`. */
export function lastName(node: Node | null | undefined): string {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type === 'PrivateName') return `#${node.id.name}`;
  if (node?.type === 'TSNonNullExpression') return lastName(node.expression);
  return node && 'computed' in node && 'property' in node && !node.computed ? lastName(node.property) : '';
}

/** The name of an identifier or the value of a string, as either can be an object's key. */
export function keyNameOf(node: Node): string | undefined {
  return node.type === 'Identifier' ? node.name : node.type === 'StringLiteral' ? node.value : undefined;
}

/** The names that a file declares at its top level, and whether each is an exported value. */
export function declarationsOf(tree: File | undefined): { name: string; isExportedValue: boolean }[] {
  return (tree?.program.body ?? []).flatMap((statement) => {
    const isExport = statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration';
    const node = isExport ? statement.declaration : statement;
    if (!node || node.type === 'ImportDeclaration') return [];
    const names = 'id' in node && node.id ? [keyNameOf(node.id) ?? ''] : Object.keys(getBindingIdentifiers(node));
    const isExportedValue = statement.type === 'ExportNamedDeclaration' && statement.exportKind !== 'type';
    return names.map((name) => ({ name, isExportedValue }));
  });
}
