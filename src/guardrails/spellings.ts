// Patterns that match a secret in every encoding in which a page, a request or a reply may show it.
import { escapeRegExp } from '../text/text.ts';

/** How many leading characters identify a text whose end was cut off. */
const HEAD_CHARS = { least: 4, most: 8 };
/** In base64, a shorter text would be found in unrelated data. */
const MIN_EMBEDDED_BYTES = 8;
/** How much longer an encoding can make a character. */
const MAX_GROWTH = 9;
/** A longer pattern is too large to compile, so the rest of a long text is matched by its length alone. */
const MAX_SPELT_CHARS = 500;
const MIN_GROUPED_DIGITS = 6;
const [MIN_SPLIT_CHARS, MAX_SPLIT_CHARS] = [4, 12];

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

const bytesOf = (text: string) => [...new TextEncoder().encode(text)];
const hex = (code: number, digits: number) => code.toString(16).padStart(digits, '0');

/** The source of a regular expression without groups, for the flag `i`. */
export function patternOf(whole: string): string {
  const text = whole.trim();
  const share = Math.min(HEAD_CHARS.most, Math.max(HEAD_CHARS.least, Math.ceil(text.length / 2))) / text.length;
  return [text, ...base64FormsOf(whole)].map((form) => wholeOrCut(form, share)).join('|');
}

/** As `patternOf`, for a text that is too short to be known by a part. A page may group digits as it likes. */
export function shortPatternOf(text: string): string {
  const isNumber = /^\d[\d -]*$/.test(text);
  const plain = isNumber ? text.replace(/\D/g, '') : text;
  const spelt = (form: string) => unitsOf(form).slice(0, MAX_SPELT_CHARS).map(spellingsOf).join('');
  const grouped = isNumber && plain.length >= MIN_GROUPED_DIGITS;
  return `${grouped ? [...plain].join('(?:[ +-]|%20)?') : spelt(text)}|${spelt(base64FormsOf(plain)[0] as string)}(?:=|%3D){0,2}`;
}

/** Matches a code sent as one character per field, in a form, JSON or multipart body. Empty for an unlikely length. */
export function splitPatternOf(code: string): string[] {
  const characters = [...code.replace(/[\s-]/g, '')].map(spellingsOf);
  if (characters.length < MIN_SPLIT_CHARS || characters.length > MAX_SPLIT_CHARS) return [];
  const gaps = [
    '&[^=&\\s]{1,60}=',
    '"?, ?(?:"[^"]{1,60}": ?)?"?',
    '\\r\\n--[^\\r]{1,80}\\r\\n[^\\r]{1,120}\\r\\n\\r\\n',
  ];
  return gaps.map((gap) => `(?<![a-z\\d])${characters.join(gap)}(?![a-z\\d])`);
}

const unitsOf = (text: string): string[] => text.match(/\s+|\\+|./gsu) ?? [];

/**
 * What follows the head of a cut text is not compared. If it were, a caller could learn the text one character at a
 * time, by seeing which guesses come back redacted.
 */
function wholeOrCut(form: string, share: number): string {
  const units = unitsOf(form);
  const head = Math.max(HEAD_CHARS.least, Math.round(units.length * share));
  const spelt = (from: number, to: number) => units.slice(from, to).map(spellingsOf).join('');
  const rest = `${spelt(head, MAX_SPELT_CHARS)}\\S{0,${units.slice(MAX_SPELT_CHARS).length * MAX_GROWTH}}`;
  const cut = `[^…\\n]{0,${units.slice(head).join('').replace(/\W/g, ' '.repeat(MAX_GROWTH)).length}}(?=…)`;
  return `${spelt(0, head)}(?:${rest}|${cut})`;
}

/** Each character is matched in any encoding by itself, since no two encoders agree on which ones to escape. */
function spellingsOf(unit: string): string {
  if (/^[a-z\d]$/i.test(unit)) return unit;
  if (/^\s/.test(unit)) return '(?:\\s|\\+|%(?:25)?(?:20|09)|%C2%A0|&nbsp;|\\\\+t)+';
  if (unit.startsWith('\\')) return `(?:\\\\|%(?:25)?5C){${unit.length},${unit.length * 8}}`;
  const code = unit.codePointAt(0) as number;
  const spellings = [
    // JSON in JSON, Markdown, and CSV.
    `\\\\{0,7}${escapeRegExp(unit)}`,
    ...(unit === '"' ? ['""'] : []),
    bytesOf(unit)
      .map((byte) => `%(?:25)?${hex(byte, 2)}`)
      .join(''),
    unit.replace(/./gs, (half) => `\\\\{1,4}u${hex(half.charCodeAt(0), 4)}`),
    `&(?:#0*${code}|#x0*${hex(code, 1)}${ENTITIES[unit] ? `|${ENTITIES[unit]}` : ''});`,
    // A form on a page that is not in UTF-8.
    ...(code > 0xff ? [`%26%23${code}%3B`] : code > 0x7f ? [`%${hex(code, 2)}`] : []),
  ];
  return `(?:${spellings.toReversed().join('|')})`;
}

/** By itself, and inside a longer text, as in `user:password`, where its bytes may start at any of three places. */
function base64FormsOf(text: string): string[] {
  const bytes = bytesOf(text);
  const encode = (before: number) => btoa(String.fromCharCode(...Array(before).fill(0), ...bytes)).replace(/=+$/, '');
  const embedded = (before: number) =>
    encode(before).slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3));
  const forms = [encode(0), ...(bytes.length < MIN_EMBEDDED_BYTES ? [] : [0, 1, 2].map(embedded))];
  return [...new Set([...forms, ...forms.map((form) => form.replaceAll('+', '-').replaceAll('/', '_'))])];
}
