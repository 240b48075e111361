// Finds a typed value in traffic, whatever it was wrapped in: a form, JSON, markup, or a binary message.
import { NO_LETTER, SPACED, startOf, wordsOf } from '../../text/words.ts';
import { isSameValue } from '../../values/same-value.ts';

const ESCAPE = /(?:%[\da-f]{2})+|\\+u[\da-f]{4}|\\+[nrt]|&#x?[\da-f]+;|&[a-z]{2,6};/gi;
/** Between two words: punctuation, and the tags of rich text. */
const GAP = `(?:<[^<>]{1,100}>|${NO_LETTER}){0,20}`;

export function isDistinctive(value: string): boolean {
  const core = wordsOf(value.slice(0, 200)).join('');
  // A few ideographs say as much as a word.
  return core.length >= (/[\u2e80-\ud7af]/.test(core) ? 2 : /\p{L}/u.test(core) ? 3 : 5);
}

function unescaped(mark: string): string {
  if (mark.startsWith('%'))
    return new TextDecoder().decode(Uint8Array.from(mark.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)));
  const [, hex, decimal] = /^(?:\\+u|&#x)([\da-f]+)|^&#(\d+)/i.exec(mark) ?? [];
  const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
  return code <= 0x10ffff ? String.fromCodePoint(code) : ' ';
}

/** How often the start of a value occurs in a text, by its words alone. */
export function timesIn(text: string, value: string): number {
  const { source, isCut } = startOf(value, GAP);
  // A binary format's length prefix may read as a letter, so only a short value must have word boundaries.
  const [before, after] = isDistinctive(value)
    ? ['', /\d$/.test(source) && !isCut ? '(?!\\d)' : '']
    : [`(?<![${SPACED}])`, `(?![${SPACED}])`];
  const pattern = new RegExp(before + source + after, 'gi');
  const count = (source: string) => source.match(pattern)?.length ?? 0;
  // A value may itself read as an escape, as a path or a percentage does.
  return Math.max(count(text), count(text.replace(ESCAPE, unescaped)));
}

export const occursIn = (text: string, value: string): boolean => timesIn(text, value) > 0;

/**
 * Whether a server that holds `held` may have stored `typed` in a form of its own: trimmed, in capitals, rendered,
 * masked, or as a date or a phone number in another format.
 */
export function mayBeFormOf(typed: string, held: string): boolean {
  if (isSameValue(typed, held) || /[*•]{2}/.test(held)) return true;
  const isAmount = (text: string) => /^\D{0,4}[1-9][\d,. ]{0,12}\D{0,4}$|^0([.,]\d+)?$/.test(text.trim());
  const isNumeric = (text: string) => isAmount(text) && !/\p{L}{4}|\..*\./u.test(text);
  if (isNumeric(typed) && isNumeric(held)) return false;
  if (/\d/.test(typed) && /\d/.test(held) && !/\p{L}{4}/u.test(typed)) return true;
  const bare = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '');
  const within = wordsOf(bare(held.replace(ESCAPE, unescaped))).join('');
  let at = 0;
  return wordsOf(bare(typed)).every((word) => {
    const found = within.indexOf(word, at);
    at = found + word.length;
    return found >= 0;
  });
}
