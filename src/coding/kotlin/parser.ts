// Kotlin's syntax trees, by tree-sitter.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, Script } from 'node:vm';
import { gunzipSync } from 'node:zlib';
import { Language, type Node, Parser } from 'web-tree-sitter';
import { SurefootError } from '../../contracts/errors.ts';
import { PACKAGE_ROOT } from '../../system/package.ts';
import { quote } from '../../text/text.ts';
import type { SourceFile } from '../workspace/sources.ts';
import { respelled } from './respell.ts';

export const KOTLIN_FILE = /\.kts?$/;

const MAX_PARSE_MS = 5000;
const CHUNK_CHARS = 4096;
const watched = { script: new Script('work()'), context: createContext() };

/** The build puts each WebAssembly file into dist/, gzipped. */
const wasmOf = (name: string): Buffer => gunzipSync(readFileSync(join(PACKAGE_ROOT, 'dist', `${name}.wasm.gz`)));

let kotlin: Promise<Language> | undefined;

async function loadKotlin(): Promise<Language> {
  await Parser.init({ wasmBinary: wasmOf('web-tree-sitter') });
  return Language.load(wasmOf('tree-sitter-kotlin'));
}

/** The tree is freed when `use` returns, so no node may be kept. */
export async function withTree<T>({ path, text }: SourceFile, use: (root: Node) => T): Promise<T> {
  kotlin ??= loadKotlin();
  const language = await kotlin;
  const parser = new Parser().setLanguage(language);
  try {
    // The grammar's scanner can loop for ever on a text that ends in an annotation.
    const whole = `${text}\n`;
    let shown = '';
    const tree = inTime(() => {
      shown = respelled(whole);
      return parser.parse((at) => shown.slice(at, at + CHUNK_CHARS));
    });
    // Nodes read their text through the same callback, so from here on they return the original source.
    shown = whole;
    if (!tree) throw new SurefootError('failed', `${quote(path, 200)} could not be parsed in ${MAX_PARSE_MS / 1000} s`);
    try {
      return use(tree.rootNode);
    } finally {
      tree.delete();
    }
  } finally {
    parser.delete();
  }
}

/** Uses a vm timeout, since tree-sitter does not check its own inside a scanner. */
function inTime<T>(work: () => T): T | undefined {
  try {
    return watched.script.runInContext(Object.assign(watched.context, { work }), { timeout: MAX_PARSE_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}

export const childOf = (node: Node | null | undefined, ...types: string[]) =>
  node?.children.find(({ type }) => types.includes(type));

export const identifierText = (identifier: Node) => identifier.text.replaceAll('`', '');

export const startLineOf = (node: Node) => node.startPosition.row + 1;

/** The first line that the grammar could not parse. The tree may be incomplete around it. */
export function unparsedLine(root: Node): number | undefined {
  const [error = childOf(root, 'annotated_expression')] = root.hasError ? root.descendantsOfType('ERROR') : [];
  return error && startLineOf(error);
}
