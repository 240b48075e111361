// The code page of bytes that are not Unicode. jschardet ranks them, and a close call is left to the user.
import { isomorphicDecode, isomorphicEncode, TextDecoder } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';

/** Those that spreadsheets write, by jschardet's name, each with its name in the Encoding Standard. */
export const CODE_PAGES = {
  cp1252: 'windows-1252',
  cp1250: 'windows-1250',
  cp1251: 'windows-1251',
  cp1253: 'windows-1253',
  cp1254: 'windows-1254',
  cp1255: 'windows-1255',
  cp1256: 'windows-1256',
  cp1257: 'windows-1257',
  cp1258: 'windows-1258',
  cp874: 'windows-874',
  gb18030: 'gbk',
  big5hkscs: 'big5',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  'mac-roman': 'macintosh',
  cp866: 'ibm866',
} as const;

/** The standard has no decoder for DOS Western. It is ranked so that it is not taken for another. */
const RANKED = [...Object.keys(CODE_PAGES), 'cp850'];
/**
 * The factor by which the first must lead. Western text is nearly all ASCII, which every code page reads alike, so its
 * lead is small. With little text, a list of Chinese names passes for Korean.
 */
const SURE = { westernLead: 1.03, lead: 2, bytesPastAscii: 100 };
/** Turkish, Baltic and Central European names that are misread as Windows-1252 pass for Icelandic or Romanian. */
const LOOKALIKES = ['is', 'ro'];
/** jschardet scores no more than this. */
const SAMPLE_BYTES = 16_384;

/** The encodings that the lines may be in, the likeliest first. Each reads them differently. */
export function codePagesOf(lines: string[]): { encodings: string[]; isSure: boolean } {
  const sample = isomorphicEncode(`${lines.join('\n')}\n`);
  const textAs = (encoding: string | undefined) => encoding && new TextDecoder(encoding).decode(sample);
  const western = textAs(CODE_PAGES.cp1252);
  const ranked = chardet
    .detectAll(sample, { includeEncodings: RANKED, ignoreThreshold: true, compatNames: false })
    .map(({ encoding: name, confidence, language }) => {
      const encoding: string | undefined = CODE_PAGES[name as keyof typeof CODE_PAGES];
      const text = textAs(encoding);
      return { encoding: text === western ? CODE_PAGES.cp1252 : encoding, confidence, language, text };
    })
    .filter(({ text }, at, all) => all.findIndex((other) => other.text === text) === at);

  const [first, second] = ranked;
  const lead = first?.encoding ? first.confidence / (second?.confidence ?? 0) : 0;
  const isAmple = sample.filter((byte) => byte > 0x7f).length >= SURE.bytesPastAscii;
  const isWestern = first?.text === western && !LOOKALIKES.includes(first?.language ?? '');
  return {
    encodings: ranked.flatMap(({ encoding }) => encoding ?? []),
    isSure: isWestern ? lead >= SURE.westernLead : isAmple && lead >= SURE.lead,
  };
}

/** The first lines that have a byte past ASCII, as strings of bytes. No code page has a line end within a character. */
export function linesPastAscii(bytes: Uint8Array): string[] {
  const lines: string[] = [];
  let size = 0;
  for (const [line] of isomorphicDecode(bytes).matchAll(/[^\r\n]+/g)) {
    if (!/[\x80-\xff]/.test(line)) continue;
    lines.push(line);
    size += line.length;
    if (size > SAMPLE_BYTES) break;
  }
  return lines;
}
