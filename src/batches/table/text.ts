// A file's text: Unicode, the encoding that the user has named, or a code page that is beyond doubt.
import { getBOMEncoding, isomorphicEncode, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { advise, flag } from '../../contracts/advice.ts';
import { decodeText, encodingOf, fitsEncoding } from '../../text/encoding.ts';
import { quote } from '../../text/text.ts';
import { CODE_PAGES, codePagesOf, linesPastAscii } from './code-pages.ts';
import type { Note } from './findings.ts';
import { refusal } from './sheet.ts';

export const SAVE_AS_UTF8 = 'Save it as CSV UTF-8, or as .xlsx.';
const NAME_IT = advise`Name its encoding with ${flag('encoding')}, or save it as CSV UTF-8 or as .xlsx.`;
const MAX_OFFERED = 4;

/** Windows calls its code pages by their numbers. */
const ALIASES = new Map([
  ...Object.entries(CODE_PAGES),
  ['cp936', 'gbk'],
  ['cp950', 'big5'],
  ['macroman', 'macintosh'],
]);

interface Decoded {
  text: string;
  notes: Note[];
}

export const isUnicode = (bytes: Uint8Array): boolean => encodingOf(bytes) !== 'windows-1252';

export function textOf(bytes: Uint8Array, given?: string): Decoded {
  if (isBinary(decodeText(bytes.subarray(0, 2000))))
    throw refusal('table-format', 'it is not a table', 'Give a CSV, XLSX, JSON or JSON Lines file.');
  const { text, notes } = decode(bytes, given === undefined ? undefined : encodingNamed(given));
  return { text: unwrapped(text), notes };
}

const isBinary = (start: string) => (start.match(/[^\P{Cc}\s\0\x80-\x9f]/gu)?.length ?? 0) > 4 + start.length / 20;

function encodingNamed(name: string): string {
  const encoding = normalizeEncoding(ALIASES.get(name.toLowerCase()) ?? name);
  if (encoding && encoding !== 'replacement') return encoding;
  throw refusal(
    'table-wrong-encoding',
    advise`${flag('encoding')} names ${quote(name, 40)}, which Surefoot cannot decode`,
    `Give one of these: utf-8, ${Object.values(CODE_PAGES).join(', ')}. Or save it as CSV UTF-8.`,
  );
}

function decode(bytes: Uint8Array, given: string | undefined): Decoded {
  // A byte order mark overrides `--encoding`, so that a batch's UTF-8 report can be run with the batch's own flags.
  const declared = getBOMEncoding(bytes) ?? given;
  if (declared) {
    const text = decodeExactly(bytes, declared);
    if (!declared.startsWith('utf-') && /\P{ASCII}/u.test(text) && fitsEncoding(bytes, 'utf-8'))
      throw refusal(
        'table-wrong-encoding',
        `it is UTF-8, and as ${declared} ${placeOf(text, /\P{ASCII}/u)}`,
        advise`Leave out ${flag('encoding')}, or save it as CSV UTF-8.`,
      );
    return { text, notes: [] };
  }
  if (isUnicode(bytes)) return { text: decodeText(bytes), notes: [] };

  const encoding = sureCodePage(bytes);
  const text = decodeExactly(bytes, encoding);
  return {
    text,
    notes: [
      {
        kind: 'encoding',
        encoding,
        ...wordsAt(text, /\P{ASCII}/u),
        text: advise`read as ${encoding}: ${placeOf(text, /\P{ASCII}/u)}; ${flag('encoding')} changes that`,
      },
    ],
  };
}

function sureCodePage(bytes: Uint8Array): string {
  const lines = linesPastAscii(bytes);
  // In a file that uses a code page, at most a few short lines are valid UTF-8 by chance.
  if (lines.filter((line) => fitsEncoding(isomorphicEncode(line), 'utf-8')).length > lines.length / 20)
    throw refusal(
      'table-wrong-encoding',
      `only a part of it is UTF-8: ${placeOf(new TextDecoder().decode(bytes), /\ufffd/)}`,
      NAME_IT,
    );
  const { encodings, isSure } = codePagesOf(lines);
  if (isSure && encodings[0]) return encodings[0];

  // The line that is shown must tell the first two apart.
  const offered = encodings.slice(0, MAX_OFFERED);
  const texts = offered.map((encoding) => new TextDecoder(encoding).decode(bytes));
  const [first = '', second = ''] = texts;
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  throw refusal('table-encoding', 'it is not UTF-8, and its encoding is uncertain', NAME_IT, {
    details: offered.map(
      (encoding, rank) => advise`with ${flag('encoding', encoding)}, ${placeOf(texts[rank] ?? '', at)}`,
    ),
    problems: offered.map((encoding, rank) => ({ kind: 'reads-as', encoding, ...wordsAt(texts[rank] ?? '', at) })),
  });
}

/** Node's own decoders misread a part of the Korean and Chinese code pages. */
function decodeExactly(bytes: Uint8Array, encoding: string): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const place = placeOf(new TextDecoder(encoding).decode(bytes), /\ufffd/);
    throw refusal(
      'table-wrong-encoding',
      `it is not ${encoding} throughout: ${place}`,
      getBOMEncoding(bytes) ? SAVE_AS_UTF8 : NAME_IT,
    );
  }
}

function placeOf(text: string, where: number | RegExp): string {
  const { line, words } = wordsAt(text, where);
  return `line ${line} reads ${quote(words)}`;
}

function wordsAt(text: string, where: number | RegExp): { line: number; words: string } {
  const at = typeof where === 'number' ? where : text.search(where);
  const before = /[^\s",;|]*$/.exec(text.slice(Math.max(0, at - 15), at))?.[0];
  const after = /^[^\r\n\t",;|]*/.exec(text.slice(at, at + 20))?.[0];
  return { line: 1 + breaksIn(text.slice(0, at)), words: `${before}${after}` };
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
