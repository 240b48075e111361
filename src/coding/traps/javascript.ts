// Turns TypeScript and JavaScript into the steps that the trap checks read.
import { type CallExpression, type File, isFunction, type Node, type OptionalCallExpression } from '@babel/types';
import { childNodesOf, lastName } from '../syntax.ts';
import type { SourceFile } from '../workspace/sources.ts';
import { type Code, type CodeBlock, type CodeStep, LOOPING_CALL, noteSpan, type Position } from './steps.ts';

export const isCall = (node: Node | undefined): node is CallExpression | OptionalCallExpression =>
  node?.type === 'CallExpression' || node?.type === 'OptionalCallExpression';

/** The `a.b` of `a.b.c`. */
export const receiverOf = (node: Node) => ('object' in node && 'property' in node ? node.object : undefined);

export const positionOf = ({ loc }: Node): Position => ({
  line: loc?.start.line ?? 1,
  column: (loc?.start.column ?? 0) + 1,
});

export function codeOfScript(file: File, { text }: SourceFile): Code {
  const comments = (file.comments ?? []).map(({ loc, value }) => ({ line: loc?.start.line ?? 1, text: value }));
  const code: Code = { routines: [], comments, ends: new Map() };
  const textOf = (node: Node | null | undefined) =>
    node ? text.slice(node.start ?? 0, node.end ?? 0).slice(0, 200) : '';

  const scopeOf = (node: Node, child: Node): CodeBlock[] => {
    switch (node.type) {
      case 'ForOfStatement':
        return child === node.body
          ? [{ kind: 'loop', item: textOf(node.left).replace(/^\w+ /, ''), over: textOf(node.right) }]
          : [];
      case 'IfStatement':
      case 'ConditionalExpression':
        return child === node.test ? [] : [{ kind: 'branch', of: node.start ?? 0 }];
      case 'SwitchStatement':
        return child === node.discriminant ? [] : [{ kind: 'branch', of: node.start ?? 0 }];
      default: {
        if (!isCall(node) || child === node.callee) return [];
        const name = lastName(node.callee);
        if (!LOOPING_CALL.test(name) || !('params' in child)) return [{ kind: 'call', name }];
        return [{ kind: 'loop', item: lastName(child.params[0]), over: textOf(receiverOf(node.callee)) }];
      }
    }
  };

  const visit = (node: Node, parent: Node, steps: CodeStep[], outer: CodeBlock[]): void => {
    noteSpan(code, positionOf(node).line, node.loc?.end.line ?? 1);
    if (node.type.endsWith('TypeAnnotation') || node.type === 'ImportDeclaration') return;
    // A callback is assumed to run where it is passed, unless it is a listener or a test.
    const isRoutine =
      isFunction(node) && (!isCall(parent) || /^(on|once|add\w*Listener|test|it)$/.test(lastName(parent.callee)));
    const own = isRoutine ? [] : steps;
    if (isRoutine) code.routines.push(own);
    const scopes: CodeBlock[] = isRoutine ? [] : [...outer];
    if (node.type === 'ForStatement' || node.type === 'WhileStatement' || node.type === 'DoWhileStatement')
      scopes.push({ kind: 'loop', item: '', over: textOf(node.test) });
    for (const child of childNodesOf(node)) visit(child, node, own, [...scopes, ...scopeOf(node, child)]);

    const add = (kind: CodeStep['kind'], text: string) => own.push({ kind, text, scopes, ...positionOf(node) });
    const isRead =
      !(isCall(parent) && parent.callee === node) &&
      !(parent.type === 'AssignmentExpression' && parent.left === node && lastName(node).startsWith('scroll'));
    if (isCall(node)) add('call', lastName(node.callee));
    else if (node.type === 'StringLiteral') add('string', node.value);
    else if (node.type === 'TemplateElement') add('string', node.value.raw);
    else if (isRead && (receiverOf(node) || isGlobalScroll(node, parent))) add('property', lastName(node));
  };

  const top: CodeStep[] = [];
  code.routines.push(top);
  for (const statement of file.program.body) visit(statement, file.program, top, []);
  return code;
}

/** Whether a node reads the scroll position from a global, as in `page.evaluate(() => scrollY)`. */
const isGlobalScroll = (node: Node, parent: Node) =>
  node.type === 'Identifier' &&
  /^scroll[XY]$/.test(node.name) &&
  /^(ArrowFunctionExpression|ReturnStatement)$/.test(parent.type);
