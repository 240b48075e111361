import { type CellKind, checkCells, MAX_COLUMNS, SheetBuilder, type SheetLine, tooMany } from '../sheet.ts';
import { damaged, type PartReader } from './archive.ts';
import type { NumberWriter } from './writer.ts';

export interface Book {
  strings: string[];
  /** A program wrote it, and asks a spreadsheet to calculate it. Such programs store 0 or nothing for a result. */
  awaitsCalculation: boolean;
  writerOf(style: number): NumberWriter | undefined;
}

/** Joins the runs of a string, without the phonetic guides of Japanese text. */
export class RichText {
  #text = '';
  #phonetic = false;

  open(name: string): void {
    if (name === 'rPh') this.#phonetic = true;
  }

  close(name: string, text: string): void {
    if (name === 'rPh') this.#phonetic = false;
    if (name === 't' && !this.#phonetic) this.#text += text;
  }

  take(): string {
    const text = unescaped(this.#text);
    this.#text = '';
    return text;
  }
}

const unescaped = (text: string) =>
  text.replace(/_x([\da-f]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** From 0, for a reference such as AB12. */
const columnOf = (reference: string) =>
  [...reference.replace(/[^A-Z]/g, '')].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;

interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

function rangeOf(reference: string): Range {
  const [first = '', last = first] = reference.split(':');
  const rowOf = (cell: string) => Number(cell.replace(/\D/g, ''));
  return { top: rowOf(first), bottom: rowOf(last), left: columnOf(first), right: columnOf(last) };
}

export class Worksheet implements PartReader {
  readonly #book: Book;
  readonly #maxLines: number;
  readonly #builder = new SheetBuilder();
  readonly #rich = new RichText();
  #row: Required<SheetLine> = { number: 0, cells: [], kinds: [], hidden: false };
  #cell = { column: -1, type: 'n', style: 0 };
  #stored: string | undefined;
  #formula: string | undefined;
  /** The array formulas that reach the current row. Only the first cell of each has the formula. */
  #arrays: { range: Range; formula: string }[] = [];
  #arrayRange: Range | undefined;
  #byNumber: Map<number, SheetLine> | undefined;
  #merged = 0;

  constructor(book: Book, maxLines = Number.POSITIVE_INFINITY) {
    this.#book = book;
    this.#maxLines = maxLines;
  }

  get lines(): SheetLine[] {
    return this.#builder.lines;
  }

  satisfied(): boolean {
    return this.lines.length >= this.#maxLines;
  }

  open(name: string, { r, t = 'n', s = '0', hidden = '', ref = '' }: Record<string, string>): void {
    if (name === 'row') {
      this.#row = { number: Number(r ?? this.#row.number + 1), cells: [], kinds: [], hidden: /1|true/.test(hidden) };
      this.#cell.column = -1;
      this.#arrays = this.#arrays.filter(({ range }) => range.bottom >= this.#row.number).slice(-MAX_COLUMNS);
    } else if (name === 'c') {
      this.#cell = { column: r ? columnOf(r) : this.#cell.column + 1, type: t, style: Number(s) };
      this.#stored = this.#formula = undefined;
    } else if (name === 'f') this.#arrayRange = t === 'array' ? rangeOf(ref) : undefined;
    else if (name === 'mergeCell') this.#fillDown(rangeOf(ref));
    else this.#rich.open(name);
  }

  close(name: string, text: string): void {
    if (name === 'v') this.#stored = text;
    else if (name === 'f') {
      this.#formula = text;
      if (this.#arrayRange) this.#arrays.push({ range: this.#arrayRange, formula: text });
    } else if (name === 'c') put(this.#row, this.#cell.column, ...this.#content());
    else if (name === 'row' && !this.satisfied()) this.#builder.add(this.#row);
    else this.#rich.close(name, text);
  }

  #content(): [string, CellKind?] {
    const { type, style } = this.#cell;
    const stored = this.#stored ?? '';
    if (type === 'inlineStr') return [this.#rich.take() || stored];
    const formula = this.#lacksResult() ? (this.#formula ?? this.#arrayFormula()) : undefined;
    if (formula !== undefined) return [`=${formula}`, 'uncalculated'];
    if (type === 'str' || stored === '') return [unescaped(stored)];
    if (type === 'b') return [/1|true/.test(stored) ? 'TRUE' : 'FALSE'];
    if (type === 'd') return [stored.replace(/T00:00:00(\.0+)?Z?$/, '').replace('T', ' ')];
    if (type === 'n') return [this.#book.writerOf(style)?.(stored) ?? stored, 'number'];
    const text = type === 's' ? this.#book.strings[Number(stored)] : stored;
    if (text === undefined) throw damaged();
    return [text];
  }

  #lacksResult(): boolean {
    const { type } = this.#cell;
    const stored = this.#stored;
    // A formula may well have given an empty text.
    if (!stored) return this.#book.awaitsCalculation || type !== 'str' || stored === undefined;
    return this.#book.awaitsCalculation && (type === 'n' || type === 'str') && /^0(\.0+)?$/.test(stored);
  }

  #arrayFormula(): string | undefined {
    const { column } = this.#cell;
    return this.#arrays.find(({ range }) => range.left <= column && column <= range.right)?.formula;
  }

  /** A cell that is merged over several rows belongs to each, though only the first stores it. */
  #fillDown({ top: first, bottom: last, left: column }: Range): void {
    this.#byNumber ??= new Map(this.lines.map((line) => [line.number, line]));
    const source = this.#byNumber.get(first);
    for (let number = first + 1; source && number <= Math.min(last, this.#row.number); number++) {
      checkCells(++this.#merged);
      const line = this.#byNumber.get(number);
      if (line) put(line, column, source.cells[column] ?? '', source.kinds?.[column]);
    }
  }
}

function put({ cells, kinds }: SheetLine, column: number, text: string, kind?: CellKind): void {
  if (text === '') return;
  if (column >= MAX_COLUMNS) throw tooMany(MAX_COLUMNS, 'columns');
  while (cells.length < column) cells.push('');
  cells[column] = text;
  if (kind && kinds) kinds[column] = kind;
}
