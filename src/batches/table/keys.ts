import { quote } from '../../text/text.ts';
import { type Column, cellOf } from './column.ts';
import { linesNamed, type SheetLine } from './sheet.ts';
import type { ColumnValues } from './values.ts';

/** Rows with one key would count as one row, and the second would never be sent. */
export function checkKeys(column: Column, keys: ColumnValues): void {
  const name = `the key ${quote(column.header, 40)}`;
  const complain = (problem: string) => column.problems.add(name, problem, 'Give every row a key of its own.');
  const empty = column.body.filter((line) => !cellOf(column, line));
  if (empty.length > 0) complain(`${name} is empty on ${linesNamed(empty)}`);

  const seen = new Map<string, { key: string; lines: SheetLine[] }>();
  for (const [line, key] of keys) {
    const same = seen.get(key.toLowerCase());
    if (same) same.lines.push(line);
    else seen.set(key.toLowerCase(), { key, lines: [line] });
  }
  for (const { key, lines } of seen.values())
    if (lines.length > 1) complain(`${name} is ${quote(key, 40)} on ${linesNamed(lines)}`);
}
