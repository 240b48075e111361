// Pieces of JavaScript. Every text that a workflow holds enters a test through one of these, and so stays text.
import { escapeRegExp, harmless, plain } from '../../text/text.ts';

/** What a step needs and Playwright has no words for. The test gets a failing line in its place. */
export class Inexpressible extends Error {}

const escaped = (text: string) => harmless(JSON.stringify(text)).slice(1, -1).replace(/\\(.)/g, unescapeQuote);
const unescapeQuote = (whole: string, mark: string) => (mark === '"' ? mark : whole);

export function stringLiteral(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  return mark + escaped(text).replaceAll(mark, `\\${mark}`) + mark;
}

/** Texts, and the expressions between them. */
export type Piece = string | { code: string };

export function concatenation(given: Piece[]): string {
  const pieces = given.filter((piece) => piece !== '');
  if (pieces.every((piece) => typeof piece === 'string')) return stringLiteral(pieces.join(''));
  const [first] = pieces;
  if (pieces.length === 1 && typeof first === 'object') return first.code;
  const parts = pieces.map((piece) =>
    typeof piece === 'string' ? escaped(piece).replace(/`|(?<=^|\$)\{/g, '\\$&') : `\${${piece.code}}`,
  );
  return `\`${parts.join('')}\``;
}

/** A text as it stands in a regular expression's literal. */
export const inPattern = (text: string): string =>
  harmless(escapeRegExp(text)).replaceAll('\n', '\\n').replaceAll('\r', '\\r');

export const comment = (text: string): string => `// ${plain(text)}`;

const isIdentifier = (name: string) => /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name);

export const member = (object: string, name: string): string =>
  isIdentifier(name) ? `${object}.${name}` : `${object}[${stringLiteral(name)}]`;

export const key = (name: string): string => (isIdentifier(name) ? name : stringLiteral(name));

export const array = (items: string[]): string => `[${items.join(', ')}]`;

/** An object of the options that are set, or '' if none is. */
export function options(given: Record<string, string | number | boolean | undefined>): string {
  const set = Object.entries(given).flatMap(([name, code]) => (code ? `${name}: ${code}` : []));
  return set.length > 0 ? `{ ${set.join(', ')} }` : '';
}

export const call = (name: string, ...operands: string[]): string => `${name}(${operands.filter(Boolean).join(', ')})`;

export const awaited = (name: string, ...operands: string[]): string => `await ${call(name, ...operands)};`;

export const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

export const block = (head: string, lines: string[], tail = ''): string[] => [
  `${head} {`,
  ...indented(lines),
  `}${tail}`,
];

/** Groups of lines, with an empty line between each two. */
export const paragraphs = (groups: string[][]): string[] =>
  groups.filter((group) => group.length > 0).flatMap((group, at) => (at > 0 ? ['', ...group] : group));

export const expecting = (subject: string, matcher: string, ...operands: string[]): string =>
  awaited(`expect(${subject}).${matcher}`, ...operands);

/** For a value that no locator's matcher reads. */
export const polling = (value: string, matcher: string, operand: string): string =>
  awaited(`expect.poll(() => ${value}).${matcher}`, operand);
