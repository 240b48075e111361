// The XML parts of a zip archive, read as they unpack. The sizes that an archive declares are never trusted.
import { Unzip, UnzipInflate } from 'fflate';
import { SaxesParser } from 'saxes';
import { SurefootError } from '../../../contracts/errors.ts';
import { refusal } from '../sheet.ts';

const MAX_UNPACKED_BYTES = 500_000_000;
/**
 * Guards against zip bombs. Sheets compress to about a tenth; empty rows compress far better, so small files get a
 * minimum.
 */
const MAX_RATIO = 200;
const FLOOR_BYTES = 30_000_000;
const CHUNK_BYTES = 8192;

/** Names come without their namespace prefix. */
export interface PartReader {
  open?(name: string, attributes: Record<string, string>): void;
  /** `text` is all that came since the last tag. */
  close?(name: string, text: string): void;
  satisfied?(): boolean;
}

export const damaged = () =>
  refusal('table-damaged', 'the workbook is damaged or cut short', 'Save or download it again.');

export function readParts(bytes: Uint8Array, readerOf: (path: string) => PartReader | undefined): void {
  const limit = Math.min(MAX_UNPACKED_BYTES, FLOOR_BYTES + bytes.length * MAX_RATIO);
  let unpacked = 0;
  let unfinished = 0;
  const archive = new Unzip((file) => {
    const reader = readerOf(file.name.replaceAll('\\', '/').toLowerCase());
    if (!reader) return;
    const parser = parserFor(reader);
    const decoder = new TextDecoder();
    unfinished++;
    file.ondata = (error, data, final) => {
      if (error) throw error;
      unpacked += data.length;
      if (unpacked > limit)
        throw refusal(
          'table-too-large',
          `it unpacks to more than ${Math.floor(limit / 1e6)} MB`,
          'Save the sheet alone as CSV UTF-8.',
        );
      if (final) unfinished--;
      if (reader.satisfied?.()) return;
      parser.write(decoder.decode(data, { stream: !final }));
      if (final) parser.close();
    };
    file.start();
  });
  archive.register(UnzipInflate);
  try {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      archive.push(bytes.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= bytes.length);
  } catch (error) {
    throw error instanceof SurefootError ? error : damaged();
  }
  if (unfinished > 0) throw damaged();
}

function parserFor(reader: PartReader): SaxesParser {
  const parser = new SaxesParser();
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  let text = '';
  const gather = (piece: string) => {
    text += piece;
  };
  parser.on('text', gather);
  parser.on('cdata', gather);
  parser.on('opentag', ({ name, attributes }) => {
    text = '';
    reader.open?.(local(name), attributes as Record<string, string>);
  });
  parser.on('closetag', ({ name }) => {
    reader.close?.(local(name), text);
    text = '';
  });
  return parser;
}
