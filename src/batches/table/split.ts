// Delimited text as lines of cells. The parser's browser build needs 25 times its input in memory, so it gets pieces.
import { parse } from 'csv-parse/browser/esm/sync';
import { refusal, SheetBuilder, type SheetLine } from './sheet.ts';
import { breaksIn } from './text.ts';

const PIECE_CHARS = 100_000;
const MAX_ROW_CHARS = 1_000_000;

interface Dialect {
  delimiter: string;
  /** How many cells most lines have. */
  width: number;
  /** A quote that neither opens nor closes a cell is part of it. */
  lenient?: boolean;
  /** Stop after this many records, to judge a delimiter. */
  sample?: number;
}

export function split(text: string, dialect: Dialect): { lines: SheetLine[]; brokenAt?: number } {
  const builder = new SheetBuilder();
  const { lines } = builder;
  let number = 1;
  for (let start = 0, size = PIECE_CHARS; start < text.length; ) {
    const end = endOfLines(text, start + size, 1);
    if (end - start - size > MAX_ROW_CHARS)
      throw refusal(
        'table-format',
        `line ${number + breaksIn(text.slice(start, start + size))} is longer than ${MAX_ROW_CHARS.toLocaleString('en')} characters`,
        'Give a file with one row on each line.',
      );
    const { records, passed, error } = parsePiece(text.slice(start, end), dialect);
    for (const { offset, cells } of records) {
      if (dialect.lenient && !dialect.sample && cells.some(isRunaway)) return { lines, brokenAt: number + offset };
      builder.add({ number: number + offset, cells: cells.map(unguarded) });
    }
    number += passed;
    if (dialect.sample) break;
    // A piece may end inside a quoted cell. The next one then starts with that cell's row.
    const wasCut = error === 'CSV_QUOTE_NOT_CLOSED' && end < text.length && size < MAX_ROW_CHARS;
    if (error && !wasCut) return { lines, brokenAt: number };
    start = wasCut ? endOfLines(text, start, passed) : end;
    size = passed > 0 ? PIECE_CHARS : MAX_ROW_CHARS;
  }
  return { lines };
}

function endOfLines(text: string, from: number, count: number): number {
  const lineEnd = /\r\n?|\n/g;
  lineEnd.lastIndex = from;
  for (let left = count; left > 0; left--) if (!lineEnd.test(text)) return text.length;
  return lineEnd.lastIndex;
}

/** `passed` counts the lines before the error, if there is one. The parser's own count takes a quoted CRLF for two. */
function parsePiece(piece: string, { delimiter, width, lenient = false, sample = -1 }: Dialect) {
  const records: { offset: number; cells: string[] }[] = [];
  let taken = -1;
  try {
    // The parser builds an error for each record that is not as wide as the first, so we prepend a record of the usual
    // width.
    parse(`${delimiter.repeat(Math.max(0, width - 1))}""\n${piece}`, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: lenient,
      skip_empty_lines: true,
      ltrim: true,
      rtrim: !lenient,
      to: sample,
      on_record(cells, { empty_lines }) {
        records.push({ offset: taken + empty_lines, cells });
        taken += cells.reduce((lines, cell) => lines + breaksIn(cell), 1);
        return null;
      },
    });
    return { records, passed: breaksIn(piece) };
  } catch (error) {
    const { code, empty_lines = 0 } = error as { code?: string; empty_lines?: number };
    if (!code) throw error;
    return { records, passed: taken + empty_lines, error: code };
  }
}

/** A quote that was never closed has taken in the lines after it. */
const isRunaway = (cell: string) => cell.startsWith('"') && /[\r\n]/.test(cell);

/** Exports write ="007" so that a spreadsheet keeps the zeros. */
const unguarded = (cell: string) => (cell.startsWith('="') ? cell.replace(/^="([^"]*)"$/, '$1') : cell);
