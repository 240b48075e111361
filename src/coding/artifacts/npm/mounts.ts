// What a plugin's entry mounts, as far as its source says so without being run.
import { type File, isFunction, type Node } from '@babel/types';
import type { Flaw } from '../../../plugins/manifest.ts';
import { keyNameOf } from '../../syntax.ts';

type Keys = Flaw['at'];

/** Limits, since a constant may refer to itself, or to another one many times over. */
const MAX_DEPTH = 12;
const MAX_VALUES = 20_000;

export class Mounts {
  /** The plugin's description as thread.ts would print it, with null for values that are known only at run time. */
  readonly value: unknown;
  readonly #constants = new Map<string, Node>();
  readonly #nodes = new Map<string, Node>();
  readonly #unknown: Keys[] = [];

  constructor(tree: File | undefined) {
    let exported: Node | undefined;
    for (const statement of tree?.program.body ?? []) {
      if (statement.type === 'ExportDefaultDeclaration') exported = statement.declaration;
      const isNamed = statement.type === 'ExportNamedDeclaration';
      if (isNamed) exported ??= statement.specifiers.find((each) => keyNameOf(each.exported) === 'default');
      const node = isNamed ? statement.declaration : statement;
      if (node?.type === 'FunctionDeclaration' && node.id) this.#constants.set(node.id.name, node);
      for (const { id, init } of node?.type === 'VariableDeclaration' && node.kind === 'const' ? node.declarations : [])
        if (id.type === 'Identifier' && init) this.#constants.set(id.name, init);
    }
    this.value = exported ? this.#valueOf(exported, [], 0) : null;
  }

  /** The node of the value at `keys`, or else of the nearest value that contains it. */
  nodeAt(keys: Keys): Node | undefined {
    return this.#nodes.get(keys.join('.')) ?? (keys.length > 0 ? this.nodeAt(keys.slice(0, -1)) : undefined);
  }

  /** Whether the value at `keys`, its parts and its containers are all literals. */
  isKnown(keys: Keys): boolean {
    return !this.#unknown.some((unknown) => unknown.slice(0, keys.length).every((key, at) => key === keys[at]));
  }

  #valueOf(node: Node, keys: Keys, depth: number): unknown {
    this.#nodes.set(keys.join('.'), node);
    const inner = (child: Node, ...key: Keys) => this.#valueOf(child, [...keys, ...key], depth + 1);
    if (depth <= MAX_DEPTH && this.#nodes.size <= MAX_VALUES) {
      if (isFunction(node)) return 'function:';
      if (node.type === 'StringLiteral' || node.type === 'NumericLiteral' || node.type === 'BooleanLiteral')
        return node.value;
      if (node.type === 'TSSatisfiesExpression' || node.type === 'TSAsExpression') return inner(node.expression);
      const constant = node.type === 'Identifier' && this.#constants.get(node.name);
      if (constant) return inner(constant);
      if (node.type === 'ArrayExpression') return node.elements.map((each, at) => each && inner(each, at));
      if (node.type === 'ObjectExpression') {
        const entries = node.properties.flatMap((each) => {
          const key = each.type !== 'SpreadElement' && !each.computed && keyNameOf(each.key);
          return key ? [[key, inner(each.type === 'ObjectProperty' ? each.value : each, key)]] : [];
        });
        if (entries.length === node.properties.length) return Object.fromEntries(entries);
      }
    }
    this.#unknown.push(keys);
    return null;
  }
}
