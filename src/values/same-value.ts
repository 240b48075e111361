// When a field that shows one text holds the value that another text asked for.

import { tidy } from '../text/text.ts';
import { numberIn } from './numbers.ts';

export interface FieldKind {
  /** An input's type. */
  type?: string;
  role?: string;
  multiline?: boolean;
  keepsSpace?: boolean;
  tag?: string;
  language?: string;
}

const MAGNITUDE = /\d(k|K|M|B|bn)$/;

export function isSameValue(wanted: string, actual: string, field: FieldKind = {}): boolean {
  if (wanted === actual) return true;
  if (field.type === 'password') return false;
  if (field.keepsSpace) {
    const exact = (text: string) => exactLinesOf(text).filter((line) => line !== '' || field.tag === 'textarea');
    return exact(wanted).join('\n') === exact(actual).join('\n');
  }
  if (field.multiline) return linesOf(wanted).join('\n') === linesOf(actual).join('\n');
  const [want, have] = [tidy(wanted), tidy(actual)];
  if (want === have) return true;

  const isNumberField = field.type === 'number' || field.role === 'spinbutton';
  const [a, b] = [numberIn(want), numberIn(have, field.type === 'number' ? 'en' : field.language)];
  // In a text field, 007 is a code and "12 kg" is not "12 lb".
  const isCode = !isNumberField && (/^0\d/.test(want) || /^0\d/.test(have) || /\p{L}/u.test(want));
  if (a === undefined || b === undefined) return isMaskOf(want, have);
  const [wantedCurrency, currency] = [want, have].map((text) => /\p{Sc}/u.exec(text)?.[0]);
  if ((wantedCurrency && currency && wantedCurrency !== currency) || MAGNITUDE.test(want) !== MAGNITUDE.test(have))
    return false;
  // A code may be grouped, but a point that comes or goes makes another number of it.
  return isCode ? isMaskOf(want, have) && (a === b || !/[.,]/.test(want + have)) : a === b;
}

/** Editors differ in the blank lines that they draw between paragraphs. */
export function linesOf(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map(tidy)
    .filter(Boolean);
}

/** The lines with all their white space, but for that at their ends, which shows nowhere and which editors trim. */
function exactLinesOf(text: string): string[] {
  return text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\u00a0/g, ' ')
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
}

/** Whether each line is drawn with its white space, in order. A gutter adds lines, and a tab may be drawn as spaces. */
export function isDrawnExactly(wanted: string, drawn: string): boolean {
  const lines = exactLinesOf(wanted).filter(Boolean);
  const drawnLines = exactLinesOf(drawn);
  return [0, 2, 3, 4, 8].some((tabWidth) => {
    let from = 0;
    return lines.every((line) => {
      from = drawnLines.indexOf(tabWidth > 0 ? expandTabs(line, tabWidth) : line, from) + 1;
      return from > 0;
    });
  });
}

function expandTabs(line: string, width: number): string {
  return line.split('\t').reduce((done, piece) => done + ' '.repeat(width - (done.length % width)) + piece);
}

/** A mask adds punctuation, a country code or capitals. It never takes anything away, except between digits. */
function isMaskOf(want: string, have: string): boolean {
  const core = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const isDigits = /^[\d\s()./+-]+$/.test(want) && !want.startsWith('-');
  if (!/[\p{L}\p{N}]/u.test(want)) return want === '' && core(have) === '';
  if (isDigits && !want.startsWith('+') && core(have.replace(/^\+\d{1,3}[\s(]/, '')) === core(want)) return true;
  if (core(want) !== core(have)) return false;
  if (isDigits) return true;
  let at = 0;
  return [...want.toLowerCase().replace(/ /g, '')].every((character) => {
    at = have.toLowerCase().indexOf(character, at) + 1;
    return at > 0;
  });
}

/**
 * The options that a value names: by their whole text, else by their first line, else in another case, else by either
 * half of a label such as "Lisbon (LIS)".
 */
export function optionsNamed<T extends { lines: string[] }>(options: T[], value: string): T[] {
  const wanted = tidy(value);
  const texts = [(option: T) => option.lines.join(' '), (option: T) => option.lines[0] ?? ''];
  const halves = [1, 2].map((half) => (option: T) => /^(.+) \((.+)\)$/.exec(option.lines[0] ?? '')?.[half] ?? '');
  const loosely = (text: string) =>
    text.toLowerCase().replace(/^[\s✓•\p{Extended_Pictographic}\p{RI}\p{VS}]+|[\s✓✔]+$/gu, '');
  const tests = [
    ...texts.map((textOf) => (option: T) => textOf(option) === wanted),
    ...[...texts, ...halves].map(
      (textOf) => (option: T) => loosely(wanted) !== '' && loosely(textOf(option)) === loosely(wanted),
    ),
  ];
  return tests.map((test) => options.filter(test)).find((matches) => matches.length > 0) ?? [];
}

export function isSameSet(a: string[], b: string[]): boolean {
  return a.every((entry) => b.includes(entry)) && b.every((entry) => a.includes(entry));
}
