// Parses a repository's JavaScript and TypeScript files, and keeps what the repository tools need of each.
import { createHash } from 'node:crypto';
import type { Node } from '@babel/types';
import { type Finding, warningAt } from '../../findings.ts';
import { keyNameOf, lastName, nodesOf, SCRIPT_FILE, treeOf } from '../../syntax.ts';
import { type SourceContext, type SourceFile, sourcesAt } from '../../workspace/sources.ts';

export interface ImportStatement {
  specifier: string;
  line: number;
  /** An import of types only, which is gone when the code runs. */
  isType: boolean;
}

export interface ScriptSummary {
  imports: ImportStatement[];
  /** The text of its strings, templates and regular expressions. */
  strings: string[];
  /** The tools, commands and flags that it declares, by the names that a user types: `page_text`, `cookie set`. */
  commands: string[];
}

/** A command's words, and then perhaps its operands: `cookie set NAME`, `clone <url>`. */
const USAGE = /^([a-z][\w-]*(?: [a-z][\w-]*)?)(?: [A-Z<[].*)?$/;
const HELP_TEXT = /^[A-Z][a-z-]+,? .*[^.]$/;
const NAME_KEYS = ['id', 'name', 'command'];
const HELP_KEYS = ['description', 'describe', 'help'];

/** `unread` has a warning for each file that could not be parsed. */
export async function summarizeScripts(context: SourceContext, files: string[]) {
  const scripts = new Map<string, ScriptSummary>();
  const unread: Finding[] = [];
  const skip = (path: string, why: string, line = 1) =>
    unread.push(warningAt(path, line, `its imports are not known: ${why}`));
  // Parsing takes nearly all the time, and few files change from one call to the next.
  const cache = context.workspace.keep('scripts', () => ({
    byHash: new Map<string, ScriptSummary>(),
    close: () => undefined,
  }));
  const byHash = new Map<string, ScriptSummary>();
  const paths = files.filter((path) => SCRIPT_FILE.test(path));
  for await (const source of sourcesAt(context, paths, skip)) {
    try {
      const hash = createHash('sha1').update(`${source.path}\0${source.text}`).digest('base64');
      // Cloned, since a slice of a string would keep the whole file in memory.
      const summary = cache.byHash.get(hash) ?? structuredClone(summarize(source));
      byHash.set(hash, summary);
      scripts.set(source.path, summary);
    } catch (error) {
      // A RangeError is a stack overflow, from deeply nested code.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      skip(source.path, error.message, (error as { loc?: { line: number } }).loc?.line);
    }
  }
  cache.byHash = byHash;
  return { scripts, unread };
}

function summarize(source: SourceFile): ScriptSummary {
  const nodes = nodesOf(treeOf(source).program);
  const usages = [...nodes.map(usageAt), ...usagesByFactory(nodes)];
  const specifiers = new Set(nodes.map(specifierOf));
  return {
    imports: nodes.flatMap(importAt),
    strings: nodes.flatMap((node) => (specifiers.has(node) ? [] : (stringAt(node) ?? []))),
    commands: [...new Set(usages.flatMap((usage) => USAGE.exec(usage ?? '')?.[1] ?? []))],
  };
}

function importAt(node: Node): ImportStatement[] {
  const named = specifierOf(node);
  if (named?.type !== 'StringLiteral') return [];
  const kind = 'importKind' in node ? node.importKind : 'exportKind' in node ? node.exportKind : undefined;
  const isType = kind === 'type' || node.type === 'TSImportType';
  return [{ specifier: named.value, line: named.loc?.start.line ?? 1, isType }];
}

function specifierOf(node: Node): Node | null | undefined {
  if ('source' in node) return node.source;
  if (node.type === 'TSImportType') return node.argument;
  if (node.type === 'TSExternalModuleReference') return node.expression;
  if (node.type !== 'CallExpression') return undefined;
  return node.callee.type === 'Import' || lastName(node.callee) === 'require' ? node.arguments[0] : undefined;
}

function stringAt(node: Node | undefined): string | undefined {
  if (node?.type === 'StringLiteral' || node?.type === 'JSXText') return node.value;
  if (node?.type === 'TemplateElement') return node.value.raw;
  return node?.type === 'RegExpLiteral' ? node.pattern : undefined;
}

/** The value of `name` in an object that has a name and a help text, as a command has. */
function commandNameIn(node: Node): Node | undefined {
  if (node.type !== 'ObjectExpression') return undefined;
  const field = (keys: string[]) =>
    node.properties
      .filter((each) => each.type === 'ObjectProperty')
      .find(({ key }) => keys.includes(keyNameOf(key) ?? ''));
  return field(HELP_KEYS) && field(NAME_KEYS)?.value;
}

/** The names in calls such as `toggle('check')`, of a function that makes a command of its first parameter. */
function usagesByFactory(nodes: Node[]): (string | undefined)[] {
  const factories = nodes.flatMap((node) => {
    if (node.type !== 'FunctionDeclaration' || !node.params[0]) return [];
    const parameter = lastName(node.params[0]);
    const namesCommand = (each: Node) => lastName(commandNameIn(each)) === parameter;
    return parameter && nodesOf(node.body).some(namesCommand) ? lastName(node.id) : [];
  });
  return nodes.flatMap((node) =>
    node.type === 'CallExpression' && factories.includes(lastName(node.callee)) ? stringAt(node.arguments[0]) : [],
  );
}

/** A command is declared by a name beside a help text, in an object or a call, or by a call such as `.command(…)`. */
function usageAt(node: Node): string | undefined {
  if (node.type === 'ObjectExpression') return stringAt(commandNameIn(node));
  if (node.type !== 'CallExpression') return undefined;
  const [usage, help = ''] = node.arguments.flatMap((each) => stringAt(each) ?? []);
  const registers =
    node.callee.type === 'MemberExpression' && /^(command|tool|registerTool)$/.test(lastName(node.callee));
  return registers || HELP_TEXT.test(help) ? usage : undefined;
}
