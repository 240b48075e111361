// JSON Lines, or an array of objects. Numbers are taken as they are written, so that long ones keep their digits.
import { printParseErrorCode, visit } from 'jsonc-parser';
import { quote } from '../../text/text.ts';
import { type CellKind, MAX_COLUMNS, refusal, type Sheet, SheetBuilder, type SheetLine, tooMany } from './sheet.ts';

const MAX_DEPTH = 20;
const SHAPE = 'Give one JSON object on each line, or one array of objects.';

const malformed = (line: number, why: string, next = SHAPE) => refusal('table-json', why, next, { about: { line } });

export function readJson(json: string): Sheet {
  // Inside brackets, objects on lines of their own are an array that lacks its commas.
  const text = `[${json}\n]`;
  const builder = new SheetBuilder();
  const columns = new Map<string, number>();
  /** The key that is being read in each open object of the row. */
  const keys: string[] = [];
  let row: Required<Omit<SheetLine, 'hidden'>> = { number: 0, cells: [], kinds: [] };
  let depth = 0;
  let list: { start: number; depth: number } | undefined;

  function put(cell: string, kind: CellKind | undefined, line: number): void {
    if (list) return;
    if (keys.length === 0) throw malformed(line + 1, `line ${line + 1} has a value that is not in an object`);
    const name = keys.join('.');
    const at = columns.get(name) ?? columns.size;
    if (at >= MAX_COLUMNS) throw tooMany(MAX_COLUMNS, 'columns');
    if (row.cells[at] !== undefined)
      throw malformed(line + 1, `line ${line + 1} has ${quote(name, 60)} twice`, 'Keep one.');
    columns.set(name, at);
    row.cells[at] = cell;
    row.kinds[at] = kind;
  }

  function descend(line: number): void {
    if (++depth > MAX_DEPTH) throw malformed(line + 1, `line ${line + 1} is nested too deeply`);
  }

  visit(
    text,
    {
      onObjectBegin(_offset, _length, line) {
        descend(line);
        if (keys.length === 0) row = { number: line + 1, cells: [], kinds: [] };
        keys.push('');
      },
      onObjectProperty(key) {
        keys[keys.length - 1] = key;
      },
      onObjectEnd() {
        depth--;
        keys.pop();
        if (keys.length === 0) builder.add({ ...row, cells: Array.from(row.cells, (cell) => cell ?? '') });
      },
      onArrayBegin(start, _length, line) {
        if (keys.length > 0) list ??= { start, depth };
        descend(line);
      },
      onArrayEnd(offset, _length, line) {
        if (--depth !== list?.depth) return;
        const { start } = list;
        list = undefined;
        put(text.slice(start, offset + 1), 'list', line);
      },
      onLiteralValue(value, offset, length, line) {
        if (typeof value === 'number') put(text.slice(offset, offset + length), 'number', line);
        else put(String(value ?? ''), undefined, line);
      },
      onError(code, offset, length, line) {
        if (keys.length === 0 && printParseErrorCode(code) === 'CommaExpected') return;
        if (offset >= text.length - 1)
          throw malformed(row.number, `it ends early, after the start of line ${row.number}`);
        throw malformed(line + 1, `line ${line + 1} is not JSON at ${quote(text.slice(offset, offset + length), 30)}`);
      },
    },
    { allowTrailingComma: true },
  );
  return { format: 'json', lines: [{ number: 0, cells: [...columns.keys()] }, ...builder.lines], notes: [] };
}
