// What we ask a server about an open document.
import {
  type Diagnostic,
  DiagnosticSeverity,
  type DocumentSymbol,
  type Location,
  type Position,
  type SymbolInformation,
  SymbolKind,
} from 'vscode-languageserver-types';
import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { escapeRegExp, quote } from '../../text/text.ts';
import type { Finding } from '../findings.ts';
import type { Connection } from './connection.ts';
import type { Document } from './server.ts';

export interface Declared {
  name: string;
  kind: string;
  container: string | undefined;
  /** The position of the symbol's name. */
  position: Position;
}

const KIND_NAMES = new Map(Object.entries(SymbolKind).map(([name, kind]) => [kind, name.toLowerCase()]));
/** The kinds of symbol whose children are local. */
const CLOSED: SymbolKind[] = [
  SymbolKind.Function,
  SymbolKind.Method,
  SymbolKind.Constructor,
  SymbolKind.Variable,
  SymbolKind.Constant,
  SymbolKind.Property,
];
const IMPORTS = /^[ \t]*(import\b[^'"(\n{]*(\{[^}]*\})?.*|from \S+ import (\([^)]*\)|.*))/gm;
const MAX_TRIES = 20;

/** Splits a text at the line ends that the protocol knows. */
export const protocolLines = (text: string) => text.split(/\r\n|\r|\n/);

export async function findingsIn(connection: Connection, document: Document, deadline: Deadline): Promise<Finding[]> {
  const { uri, path } = document;
  const pulled = await connection.ask<{ items: Diagnostic[] }>(
    'textDocument/diagnostic',
    { textDocument: { uri } },
    deadline,
  );
  const diagnostics = pulled?.items ?? (await pushedFor(connection, document, deadline));
  return diagnostics
    .filter(
      ({ severity = DiagnosticSeverity.Error, code }) =>
        severity <= DiagnosticSeverity.Warning || code === 'unlinked-file',
    )
    .map(({ severity = DiagnosticSeverity.Error, range: { start }, message, code }) => ({
      severity: severity === DiagnosticSeverity.Error ? 'error' : 'warning',
      path,
      line: start.line + 1,
      column: start.character + 1,
      message: `${typeof message === 'string' ? message : message.value}${code ? ` (${code})` : ''}`,
    }));
}

/**
 * Waits for pushed diagnostics. pylsp with no linter calls every file clean, so a syntax error is tried as a
 * control.
 */
async function pushedFor(connection: Connection, { uri, version, text }: Document, deadline: Deadline) {
  const key = decodeURIComponent(uri);
  const newsOf = (wanted: number) =>
    connection.until(deadline, () => {
      const news = connection.published.get(key);
      return news && (news.version ?? wanted) === wanted && news;
    });
  const foundIn = async (changed: string) => {
    connection.published.set(key, undefined);
    connection.tell('textDocument/didChange', {
      textDocument: { uri, version: version + 1 },
      contentChanges: [{ text: changed }],
    });
    return (await newsOf(version + 1)).diagnostics;
  };
  const first = await newsOf(version);
  if (first.diagnostics.length > 0) return first.diagnostics;
  // An older server sends no version, so its empty list may be about the last time that this file was closed.
  if ((await foundIn(')(\n')).length > 0) return first.version === undefined ? foundIn(text) : [];
  throw new SurefootError(
    'failed',
    `${quote(connection.command[0] ?? '')} finds no fault even in nonsense, so nothing was checked`,
    {
      next: 'Only the user can give it a linter: install pyflakes beside it.',
    },
  );
}

/** The symbols that a document declares, without its imports and locals. */
export async function declaredIn(
  connection: Connection,
  { uri, text }: Document,
  deadline: Deadline,
): Promise<Declared[]> {
  type Answer = (DocumentSymbol | SymbolInformation)[] | null;
  const answer = await connection.ask<Answer>('textDocument/documentSymbol', { textDocument: { uri } }, deadline);
  const lines = protocolLines(text.replace(IMPORTS, (statement) => statement.replace(/[^\r\n]/g, '')));
  const flatten = (symbol: DocumentSymbol | SymbolInformation, container?: string): Declared[] => {
    const { name, kind } = symbol;
    const { line, character } = 'location' in symbol ? symbol.location.range.start : symbol.selectionRange.start;
    if (!lines[line]) return [];
    const own = {
      name,
      kind: KIND_NAMES.get(kind) ?? 'symbol',
      container: 'location' in symbol ? symbol.containerName || undefined : container,
      position: { line, character: character + Math.max(0, lines[line].slice(character).search(wordOf(name))) },
    };
    const children = 'location' in symbol || CLOSED.includes(kind) ? [] : (symbol.children ?? []);
    return [own, ...children.flatMap((child) => flatten(child, name))];
  };
  return (answer ?? []).flatMap((symbol) => flatten(symbol)).sort((a, b) => a.position.line - b.position.line);
}

const wordOf = (name: string) => new RegExp(`(?<![\\p{L}\\p{N}_$])${escapeRegExp(name)}(?![\\p{L}\\p{N}_$])`, 'u');

/** The uses of `symbol`, which is a name or `Container.name` that the document declares or uses. */
export async function referencesTo(connection: Connection, document: Document, symbol: string, deadline: Deadline) {
  const ask = async (position: Position) => {
    const params = { textDocument: { uri: document.uri }, position, context: { includeDeclaration: false } };
    return (await connection.ask<Location[] | null>('textDocument/references', params, deadline)) ?? [];
  };
  const declared = (await declaredIn(connection, document, deadline)).filter(
    // Rust's containers are named as in `impl Trait for Type`.
    ({ name, container }) => name === symbol || `${container?.split(' ').at(-1)}.${name}` === symbol,
  );
  if (declared.length > 0)
    return (await Promise.all(declared.slice(0, MAX_TRIES).map(({ position }) => ask(position)))).flat();

  const word = wordOf(symbol);
  const mentions = protocolLines(document.text)
    .map((text, line) => ({ line, character: text.search(word) }))
    .filter(({ character }) => character >= 0);
  for (const position of symbol.includes('.') ? [] : mentions.slice(0, MAX_TRIES)) {
    const found = await ask(position);
    if (found.length > 0) return found;
  }
  throw new SurefootError('failed', `${quote(document.path, 200)} neither declares nor uses ${quote(symbol)}`, {
    next: 'coding_symbols finds where it is declared.',
  });
}
