// A script as page_eval runs it: no module, and `await` and `return` work at its top level.
import type { Node, Program } from '@babel/types';
import { errorAt, type Finding, warningAt } from '../../findings.ts';
import { keyNameOf, nodesOf, parseScript } from '../../syntax.ts';
import type { CodingContext } from '../../tool.ts';
import type { CheckReport } from '../kit.ts';

/** The longest script that page_eval accepts. */
const MAX_CHARS = 1_000_000;

const AS_TEXT = "runs text as code, which a page's content security policy may forbid";
const WIPES = 'replaces the whole page once it has loaded: append elements instead';
const RISKY_CALLS = new Map([
  ['eval', AS_TEXT],
  ['Function', AS_TEXT],
  ['document.write', WIPES],
  ['document.writeln', WIPES],
]);

export function checkPageScript(path: string, { workspace }: CodingContext): CheckReport {
  const { text } = workspace.read(path);
  if (text.length > MAX_CHARS)
    return {
      findings: [errorAt(path, 1, `page_eval takes at most ${MAX_CHARS} characters`)],
    };
  const { tree, errors } = parseScript(path, text, {
    sourceType: 'script',
    plugins: [],
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
  });
  if (!tree || errors.length > 0) return { findings: errors };

  const findings: Finding[] = [];
  const warn = (node: Node | undefined, message: string) =>
    findings.push(warningAt(path, node?.loc?.start.line ?? 1, message));
  const { program } = tree;
  const last = program.body.findLast(({ type }) => type !== 'EmptyStatement');
  const wrapper = last?.type === 'ExpressionStatement' ? wrapperOf(last.expression) : undefined;
  const directives = [program, wrapper].flatMap((node) => (node && 'directives' in node ? node.directives : []));

  if (!directives.some(({ value }) => value.value === 'use strict'))
    warn(undefined, "it is not in strict mode: start it with 'use strict'");
  if (!hasResult(program, last, wrapper)) warn(last, 'it has no result: end it with a value, or return one');
  for (const node of nodesOf(program)) {
    const called = 'callee' in node ? pathOf(node.callee)?.replace(/^(window|globalThis|self)\./, '') : undefined;
    if (called && RISKY_CALLS.has(called)) warn(node, `${called} ${RISKY_CALLS.get(called)}`);
  }
  return { findings };
}

/** The body of an immediately invoked function. */
function wrapperOf(node: Node): Node | undefined {
  if (node.type === 'AwaitExpression') return wrapperOf(node.argument);
  const callee = node.type === 'CallExpression' ? node.callee : undefined;
  return callee?.type === 'ArrowFunctionExpression' || callee?.type === 'FunctionExpression' ? callee.body : undefined;
}

function hasResult(program: Program, last: Node | undefined, wrapper: Node | undefined): boolean {
  if (returnsValue(program)) return true;
  if (wrapper) return wrapper.type !== 'BlockStatement' || returnsValue(wrapper);
  if (last?.type !== 'ExpressionStatement') return false;
  return !('callee' in last.expression && pathOf(last.expression.callee)?.startsWith('console.'));
}

/** Whether the body returns a value. Returns in nested functions do not count. */
function returnsValue(body: Node): boolean {
  const nodes = nodesOf(body);
  const inner = nodes.filter((node) => 'params' in node);
  return nodes.some(
    (node) =>
      node.type === 'ReturnStatement' &&
      node.argument &&
      !inner.some(({ start, end }) => Number(start) < Number(node.start) && Number(node.end) <= Number(end)),
  );
}

/** The dotted name of a member expression: `a.b.c` for `a['b'].c` too. */
function pathOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'SequenceExpression') return pathOf(node.expressions.at(-1) as Node);
  if (node.type !== 'MemberExpression' && node.type !== 'OptionalMemberExpression') return undefined;
  return `${pathOf(node.object)}.${node.computed && node.property.type !== 'StringLiteral' ? '' : keyNameOf(node.property)}`;
}
