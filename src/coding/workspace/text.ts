// A text file, and the way back to its bytes: its encoding, its byte order mark and its line ends.

import { SurefootError } from '../../contracts/errors.ts';
import { decodeText, encodingOf } from '../../text/encoding.ts';
import { quote } from '../../text/text.ts';

export const MAX_TEXT_BYTES = 10_000_000;
export const SNIFFED_BYTES = 8000;

const BOMS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff], 'windows-1252': [] };
const WINDOWS_1252 = decodeText(
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
  'windows-1252',
);
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
const CONTROLS = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;

export interface TextFile {
  text: string;
  encoding: keyof typeof BOMS;
  bom: boolean;
  /** The line end that most of the file's lines have. */
  lineEnd: '\n' | '\r\n';
}

/** Decides by content. The start of a file is enough. */
export function isBinary(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  const isWide = [BOMS['utf-16le'], BOMS['utf-16be']].some((bom) => bom.every((byte, at) => start[at] === byte));
  const text = decodeText(start, isWide ? encodingOf(start) : 'windows-1252');
  return text.includes('\0') || (text.match(CONTROLS)?.length ?? 0) > Math.max(1, text.length / 20);
}

export function textFileOf(bytes: Uint8Array): TextFile {
  const encoding = encodingOf(bytes);
  const text = decodeText(bytes, encoding);
  const bom = encoding !== 'windows-1252' && BOMS[encoding].every((byte, at) => bytes[at] === byte);
  const count = (ending: string) => text.split(ending).length - 1;
  return { text, encoding, bom, lineEnd: 2 * count('\r\n') > count('\n') ? '\r\n' : '\n' };
}

export function encodeTextFile({ text, encoding, bom }: TextFile): Buffer {
  const marked = bom ? `\ufeff${text}` : text;
  if (encoding === 'utf-8') return Buffer.from(marked);
  if (encoding === 'utf-16le') return Buffer.from(marked, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(marked, 'utf16le').swap16();
  return Buffer.from(
    Array.from(text, (character) => {
      const byte = WINDOWS_1252.indexOf(character);
      if (byte >= 0) return byte;
      throw new SurefootError(
        'refused',
        `the file is in Windows-1252, which has no ${quote(character)}; nothing was changed`,
        {
          next: 'Write it as an escape, or write the whole file anew, which makes it UTF-8.',
        },
      );
    }),
  );
}

/** Splits a text into lines, each with its line end. */
export const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const withLineEnds = (text: string, { lineEnd }: TextFile) => text.replace(/\r?\n/g, lineEnd);
