// Turns Kotlin into the steps that the trap checks read.
import type { Node } from 'web-tree-sitter';
import { childOf, identifierText, startLineOf } from '../kotlin/parser.ts';
import { type Code, type CodeBlock, type CodeStep, LOOPING_CALL, noteSpan } from './steps.ts';

const ROUTINES = ['function_declaration', 'secondary_constructor', 'anonymous_initializer', 'getter', 'setter'];

/** The `a.b` of `a.b(c) { d }`, which the grammar parses as a call of a call. */
function calleeOf(call: Node): Node {
  const callee = call.firstNamedChild ?? call;
  return callee.type === 'call_expression' ? calleeOf(callee) : callee;
}

function lastName(node: Node): string {
  const last = node.type === 'navigation_expression' ? node.lastNamedChild : node;
  return last?.type === 'identifier' ? identifierText(last) : '';
}

const textOf = (node: Node | null | undefined) => node?.text.slice(0, 200) ?? '';

function scopeOf(node: Node, child: Node): CodeBlock[] {
  if (node.type === 'when_expression' && child.type === 'when_entry') return [{ kind: 'branch', of: node.id }];
  if (node.type === 'if_expression' && !node.childForFieldName('condition')?.equals(child))
    return [{ kind: 'branch', of: node.id }];
  if (node.type !== 'call_expression' || node.firstNamedChild?.equals(child)) return [];
  const callee = calleeOf(node);
  const name = lastName(callee);
  if (!LOOPING_CALL.test(name)) return [{ kind: 'call', name }];
  const item = childOf(childOf(child, 'lambda_literal'), 'lambda_parameters')?.lastNamedChild;
  return [{ kind: 'loop', item: textOf(item), over: textOf(callee.firstNamedChild) }];
}

function loopAt(node: Node): CodeBlock[] {
  if (!/^(for|while|do_while)_statement$/.test(node.type)) return [];
  const over = node.childForFieldName('condition') ?? childOf(node, 'in')?.nextNamedSibling;
  return [{ kind: 'loop', item: textOf(childOf(node, 'variable_declaration')), over: textOf(over) }];
}

export function codeOfKotlin(root: Node): Code {
  const top: CodeStep[] = [];
  const code: Code = { routines: [top], comments: [], ends: new Map() };

  const visit = (node: Node, steps: CodeStep[], outer: CodeBlock[], isCallee: boolean): void => {
    const { type } = node;
    if (type.endsWith('_comment'))
      return void code.comments.push({ line: startLineOf(node), text: node.text.replace(/^\/[/*]|\*\/$/g, '') });
    noteSpan(code, startLineOf(node), node.endPosition.row + 1);
    const own = ROUTINES.includes(type) ? [] : steps;
    if (own !== steps) code.routines.push(own);
    const scopes = own === steps ? [...outer, ...loopAt(node)] : [];
    for (const [at, child] of node.namedChildren.entries())
      visit(child, own, [...scopes, ...scopeOf(node, child)], type === 'call_expression' && at === 0);

    const add = (kind: CodeStep['kind'], text: string) =>
      own.push({ kind, text, scopes, line: startLineOf(node), column: node.startPosition.column + 1 });
    if (type.endsWith('string_literal')) add('string', node.text.replace(/^"+|"+$/g, ''));
    else if (type === 'call_expression' && !isCallee) add('call', lastName(calleeOf(node)));
    else if (type === 'navigation_expression' && !isCallee) add('property', lastName(node));
  };

  for (const node of root.namedChildren) visit(node, top, [], false);
  return code;
}
