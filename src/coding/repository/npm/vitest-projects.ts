// The projects of a Vitest config, read from its syntax tree. The config is never run.
import { posix } from 'node:path';
import type { Node } from '@babel/types';
import { keyNameOf, nodesOf, parseScript } from '../../syntax.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { matcherOfAll } from './globs.ts';

export interface VitestProject {
  name: string;
  /** `test` is a path from the config's folder. */
  includes(test: string): boolean;
}

/** Constants may refer to each other in a circle. */
const MAX_DEPTH = 4;

/** In the config's order. A project is an object with a `name` and an `include`, written out or held in constants. */
export function vitestProjects(workspace: Workspace, files: string[], folder: string): VitestProject[] {
  const path = files.find(
    (file) => posix.dirname(file) === folder && /^vitest\.(config|workspace)\.[cm]?[jt]s$/.test(posix.basename(file)),
  );
  const nodes = nodesOf(path ? parseScript(path, workspace.read(path).text).tree : undefined);
  const constants = new Map(
    nodes.flatMap((node) => (node.type === 'VariableDeclarator' ? [[keyNameOf(node.id), node.init] as const] : [])),
  );
  const stringsOf = (node: Node | null | undefined, depth = 0): string[] => {
    if (!node || depth > MAX_DEPTH) return [];
    if (node.type === 'StringLiteral') return [node.value];
    if (node.type === 'Identifier') return stringsOf(constants.get(node.name), depth + 1);
    if (node.type === 'SpreadElement') return stringsOf(node.argument, depth);
    return node.type === 'ArrayExpression' ? node.elements.flatMap((each) => stringsOf(each, depth)) : [];
  };
  return nodes.flatMap((node) => {
    if (node.type !== 'ObjectExpression') return [];
    const field = (key: string) =>
      node.properties.flatMap((each) =>
        each.type === 'ObjectProperty' && keyNameOf(each.key) === key ? stringsOf(each.value) : [],
      );
    const [[name], include] = [field('name'), field('include')];
    if (!name || include.length === 0) return [];
    return { name, includes: matcherOfAll([...include, ...field('exclude').map((glob) => `!${glob}`)]) };
  });
}
