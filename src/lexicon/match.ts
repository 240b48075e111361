// Finds a meaning in a text, in all languages at once: a page's `lang` is too often missing or wrong to choose by.
import type { Meaning } from './language.ts';
import { LANGUAGES } from './languages/index.ts';

// Letters are named by range, since a pattern with Unicode properties takes tens of milliseconds to compile.
/** Latin, Greek, Cyrillic, Hebrew, Arabic and Devanagari, whose words stand apart. */
const SPACED = '0-9a-z\\u00df-\\u00f6\\u00f8-\\u058f\\u05d0-\\u05ea\\u0620-\\u0669\\u066e-\\u06d3\\u0900-\\u0963';
const PUNCTUATION = `[^${SPACED}\\u3041-\\u30fa\\u30fc-\\ud7ff]*`;
export const EDGE = `(?:(?<![${SPACED}])|(?![${SPACED}]))`;

/** Evens out what writers of one language differ in: Arabic's vowel marks and hamzas, Hindi's nukta, Turkish i, ё. */
const respell = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\u0307|\u093c|[\u00ad\u0640\u200b-\u200f]|[\u064b-\u0652]/g, '')
    .replace(/[أإآ]/g, 'ا')
    .replaceAll('\u0901', '\u0902')
    .replaceAll('ı', 'i')
    .replaceAll('ё', 'е')
    .replaceAll('’', "'");

/** A text as the phrases are compared with it. */
export const fold = (text: string): string => respell(text.toLowerCase());

/** The phrases of a meaning, in every language or in those of one `lang`. */
export function phrasesOf(meaning: Meaning, lang?: string): string {
  const primary = (tag: string) => tag.toLowerCase().split('-')[0];
  const languages = LANGUAGES.filter(({ tag }) => lang === undefined || primary(tag) === primary(lang));
  return respell(languages.flatMap((language) => language[meaning] ?? []).join('|')).replace(/\n */g, '|');
}

/** The phrases as the source of a pattern, for folded text. It captures nothing. */
export function sourceOf(meaning: Meaning, lang?: string): string {
  const shorthands: Record<string, string> = {
    '~': `[${SPACED}]*`,
    '#': '\\d+',
    ' ': '\\s',
    '(': '(?:',
    '^': `(?<=^${PUNCTUATION})`,
    $: `(?=${PUNCTUATION}$)`,
  };
  const source = phrasesOf(meaning, lang).replace(/[~# $]|\((?!\?)|(?<!\[)\^/g, (sign) => shorthands[sign] as string);
  return `(?:${source || '(?!)'})`;
}

/** Each pattern is compiled when it is first needed, so that start-up pays for none. */
const patterns = new Map<string, RegExp>();

export function patternFor(key: string, source: () => string): RegExp {
  const pattern = patterns.get(key) ?? new RegExp(source(), 'g');
  patterns.set(key, pattern);
  return pattern;
}

const anywhere = (meaning: Meaning, lang?: string) =>
  patternFor(`${meaning} in ${lang}`, () => EDGE + sourceOf(meaning, lang) + EDGE);

/** Whether a phrase of the meaning is somewhere in the text. `lang` leaves out the other languages. */
export function says(text: string, meaning: Meaning, lang?: string): boolean {
  return fold(text).search(anywhere(meaning, lang)) >= 0;
}

/** Whether the text is a phrase of the meaning, with nothing but punctuation around it. */
export function saysOnly(text: string, meaning: Meaning): boolean {
  const whole = patternFor(`only ${meaning}`, () => `^${PUNCTUATION}${sourceOf(meaning)}${PUNCTUATION}$`);
  return fold(text).search(whole) >= 0;
}

/** The folded text, with a mark in place of each phrase of the meaning. The mark counts as a word. */
export function without(text: string, meaning: Meaning, lang?: string): string {
  return fold(text).replace(anywhere(meaning, lang), ' ø ');
}
