// Surefoot's own trap: waiting for a raw CDP call, which a dialog or a spinning page may never let answer.
// The call's promise is followed through its file, to a deadline that bounds it or to an `await` that nothing bounds.
import { type File, isFunction, type Node } from '@babel/types';
import { childNodesOf, lastName } from '../syntax.ts';
import type { Caught } from './input.ts';
import { isCall, positionOf, receiverOf } from './javascript.ts';

/** The names that Surefoot gives a raw `CdpSession`. A page's `send` is safe, since it has the page's deadline. */
const SESSION = /^#?(\w*session|root|child|cdp)$/i;
const PASSING_ON = /^(then|catch|finally|all|allSettled|any|race|resolve|map|flatMap|from)$/;
const TRANSPARENT = /^(Conditional|Logical|Array|TS\w+)Expression$|^SpreadElement$/;

/** `deadline.race`, `deadline.allows` and `tab.wait` stop waiting in time, and `unawaited` never starts. */
function bounds(node: Node): boolean {
  if (!isCall(node) || lastName(receiverOf(node.callee)) === 'Promise') return false;
  const name = lastName(node.callee);
  return /^(race|allows|unawaited)$/.test(name) || (name === 'wait' && node.arguments.length > 1);
}

export function deadlineTraps(file: File): Caught[] {
  const flow = new Flow(file);
  return flow
    .usesOf('send')
    .filter((callee) => SESSION.test(lastName(receiverOf(callee))))
    .flatMap((callee) => flow.callOf(callee) ?? [])
    .filter((call) => flow.hangsOn(call))
    .map((call) => ({
      trap: 'deadline',
      ...positionOf(call),
      message: 'nothing bounds the wait for this CDP call. Use page.send, tab.wait or deadline.race.',
    }));
}

class Flow {
  readonly #parents = new Map<Node, Node>();
  readonly #uses = new Map<string, Node[]>();
  #followed = new Set<Node>();

  constructor({ program }: File) {
    const nodes: Node[] = [program];
    for (const node of nodes) {
      for (const child of childNodesOf(node)) {
        this.#parents.set(child, node);
        nodes.push(child);
        const isLabel = ['id', 'key', 'property'].some((role) => Reflect.get(node, role) === child);
        const name = isLabel ? '' : lastName(child);
        if (name) (this.#uses.get(name) ?? this.#uses.set(name, []).get(name))?.push(child);
      }
    }
  }

  usesOf(name: string): Node[] {
    return this.#uses.get(name) ?? [];
  }

  callOf(callee: Node): Node | undefined {
    const parent = this.#parents.get(callee);
    return isCall(parent) && parent.callee === callee ? parent : undefined;
  }

  /** Whether some code may wait for this promise with no deadline. */
  hangsOn(promise: Node): boolean {
    this.#followed = new Set();
    return this.#follow(promise, false);
  }

  /** Follows a promise to its uses. Once awaited, it needs a bound. Before that, passing it on is no trap. */
  #follow(promise: Node, isAwaited: boolean): boolean {
    const parent = this.#parents.get(promise);
    if (!parent || this.#followed.has(promise) || this.#isBounded(promise)) return false;
    this.#followed.add(promise);
    const chained = PASSING_ON.test(lastName(parent)) && this.callOf(parent);
    if (chained) return this.#follow(chained, isAwaited);
    if (TRANSPARENT.test(parent.type) || (isCall(parent) && PASSING_ON.test(lastName(parent.callee))))
      return this.#follow(parent, isAwaited);
    if (parent.type === 'VariableDeclarator') {
      const block = this.#around(parent).find(({ type }) => type === 'BlockStatement' || type === 'Program');
      const uses = this.usesOf(lastName(parent.id)).filter((use) => block && this.#around(use).includes(block));
      return !uses.some((use) => this.#isBounded(use)) && uses.some((use) => this.#follow(use, isAwaited));
    }
    const awaits = parent.type === 'AwaitExpression';
    if (!awaits && parent.type !== 'ReturnStatement' && parent.type !== 'ArrowFunctionExpression') return false;
    const routine = this.#around(promise).find((node) => isFunction(node));
    return !routine || this.#leave(routine, isAwaited || awaits || Reflect.get(routine, 'async') === true);
  }

  /** The promise has become the function's result, so the function's callers must bound it. */
  #leave(routine: Node, isAwaited: boolean): boolean {
    const parent = this.#parents.get(routine) ?? routine;
    if (isCall(parent)) return PASSING_ON.test(lastName(parent.callee)) ? this.#follow(parent, isAwaited) : isAwaited;
    const named = parent.type === 'VariableDeclarator' ? parent : routine;
    const name = lastName(Reflect.get(named, 'id') ?? Reflect.get(named, 'key'));
    const isMember = 'key' in named;
    const uses = this.usesOf(name).filter((use) =>
      isMember ? receiverOf(use)?.type === 'ThisExpression' : !receiverOf(use),
    );
    const statement = named === parent ? this.#parents.get(parent) : routine;
    const isShared = isMember
      ? !name.startsWith('#')
      : statement && this.#parents.get(statement)?.type.startsWith('Export');
    if (isAwaited && (isShared || uses.length === 0)) return true;
    return uses.some((use) => {
      const call = this.callOf(use);
      return call ? this.#follow(call, isAwaited) : isAwaited && !this.#isBounded(use);
    });
  }

  #isBounded(node: Node): boolean {
    return this.#around(node).some(bounds);
  }

  /** A node's ancestors, the nearest first. */
  #around(node: Node): Node[] {
    const parent = this.#parents.get(node);
    return parent ? [parent, ...this.#around(parent)] : [];
  }
}
