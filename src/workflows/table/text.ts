// A file's text. Any bytes can be read as Windows-1252, so that reading is refused where it makes no Western words.
import { decodeText, encodingOf, fitsEncoding } from '../../contracts/encoding.ts';
import { quote } from '../../contracts/text.ts';
import { refusal } from './sheet.ts';

export const SAVE_AS_UTF8 = 'Save it as CSV UTF-8, or as .xlsx.';

/** What other encodings look like when they are read as Windows-1252. */
const MISREADINGS = [
  // Bytes without a meaning, and signs that nobody types.
  /[\x81\x8d\x8f\x90\x9dƒˆ¤¦¨¯¸]/,
  // UTF-8, in a file that is not UTF-8 throughout.
  /[ÂÃ][\xa0-\xbf€‚„…†‡‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|â€|ï»¿/,
  // Chinese, Korean, Cyrillic, Greek: every byte of a word is past ASCII.
  /([\xa1-\xff])(?!\1)[\xa1-\xff][\xc0-\xff][\xa1-\xff]{2}/,
  // Mac Roman, DOS and Central European code pages: signs and capitals inside a word.
  /[a-z][ŽŠŒŸ‡]|[A-Za-z][‚„†‰³¹¿¡£¥][a-z]/,
];

export function textOf(bytes: Uint8Array): { text: string; notes: string[] } {
  const encoding = encodingOf(bytes);
  const text = decodeText(bytes, encoding);
  if (isBinary(text.slice(0, 2000))) throw refusal('it is not a table', 'Give a CSV, XLSX, JSON or JSON Lines file.');
  const notes: string[] = [];
  if (encoding === 'windows-1252') {
    const at = misreadAt(text, bytes);
    if (at !== undefined) throw refusal(`it is neither UTF-8 nor Windows-1252: ${placeOf(text, at)}`, SAVE_AS_UTF8);
    notes.push(`read as Windows-1252: ${placeOf(text, text.search(/\P{ASCII}/u))}`);
  }
  return { text: unwrapped(text), notes };
}

const isBinary = (start: string) => (start.match(/[^\P{Cc}\s\0]/gu)?.length ?? 0) > 4 + start.length / 20;

function misreadAt(text: string, bytes: Uint8Array): number | undefined {
  const sign = MISREADINGS.map((pattern) => text.search(pattern)).find((at) => at >= 0);
  if (sign !== undefined) return sign;
  const sample = text.slice(text.search(/\P{ASCII}/u)).slice(0, 100_000);
  const foreign = sample.match(/\P{ASCII}/gu)?.length ?? 0;
  const mostly = (pattern: RegExp) => (sample.match(pattern)?.join('').length ?? 0) > foreign / 2;
  // Short words of those scripts, with no Latin letter beside them. Then Shift-JIS, where every second byte may be one.
  const words = /(?<![A-Za-z\xa1-\xff])(?=.?[\xc0-\xff])[\xa1-\xff]{2,4}(?![A-Za-z\xa1-\xff])/g;
  const pairs = /([\u0152-\u2122][^ -?\s]){2,8}/g;
  if (mostly(words)) return text.search(words);
  return mostly(pairs) && fitsEncoding(bytes, 'shift_jis') ? text.search(pairs) : undefined;
}

function placeOf(text: string, at: number): string {
  const before = /[^\s",;|]*$/.exec(text.slice(Math.max(0, at - 15), at))?.[0];
  const after = /^[^\r\n\t",;|]*/.exec(text.slice(at, at + 20))?.[0];
  return `line ${1 + breaksIn(text.slice(0, at))} reads ${quote(`${before}${after}`)}`;
}

export function breaksIn(text: string): number {
  const lineEnd = /\r\n?|\n/g;
  let count = 0;
  while (lineEnd.test(text)) count++;
  return count;
}

/** Without the end mark of DOS, or the code fence of a chat. Lines keep their numbers. */
function unwrapped(text: string): string {
  const whole = text.endsWith('\x1a') ? text.slice(0, -1) : text;
  return whole.startsWith('```') ? whole.trimEnd().replace(/^```\w*|```$/g, '') : whole;
}
