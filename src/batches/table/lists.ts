// A column whose cells each hold several items.
import { quote } from '../../text/text.ts';
import { itemsOf, listOf, readList, separatorIn } from '../../workflows/values.ts';
import { type Column, cellOf, complain, soundLines } from './column.ts';
import type { BodyLine } from './layout.ts';
import type { ColumnValues } from './values.ts';

const ITEM = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^\s,"'[\]{}](?:[^,"[\]{}]*[^\s,"[\]{}])?/g;
const ITEMS = `\\s*(?:(?:${ITEM.source})\\s*(?:,\\s*|(?=.$)))*`;
/** As JSON, Python and PostgreSQL write a list. */
const LITERAL = new RegExp(`^(?:\\[${ITEMS}\\]|\\{${ITEMS}\\})$`);

export function listValues(column: Column): ColumnValues {
  const values: ColumnValues = new Map();
  const parted: BodyLine[] = [];
  for (const line of soundLines(column, 'list')) {
    const cell = cellOf(column, line);
    const earlier = line.earlier?.get(column.name);
    const items = literalItems(cell);
    if (items) values.set(line, readList(listOf(items)));
    else if (line.kinds?.[column.at] === 'list')
      complain(column, line, 'nested-list', 'has an item that is not a text or a number');
    else if (earlier && [earlier, earlier.replace('.', ',')].includes(listOf([cell]))) values.set(line, earlier);
    else parted.push(line);
  }

  const separator = separatorIn(parted.map((line) => cellOf(column, line)));
  const examples = parted.filter((line) => cellOf(column, line).includes(separator));
  // "Lee, Bo; Ng, Zoë" shows that a comma may be part of an item. Without such a cell, "red, blue" may be two.
  const withinItems = examples.map((line) => cellOf(column, line)).join('');
  for (const line of parted) {
    const cell = cellOf(column, line);
    const own = separatorIn([cell]);
    if (own !== separator && cell.includes(own) && !withinItems.includes(own))
      complain(
        column,
        line,
        'unclear-list',
        `may be one item or several, since line ${examples[0]?.number} has ${quote(separator)} between its items`,
        `Part the items of a column in one way. An item that stands alone may end with ${quote(separator)}.`,
      );
    values.set(line, readList(cell, separator));
  }
  if (parted.some((line) => itemsOf(values.get(line) ?? '').length > 1))
    column.notes.push({
      kind: 'list',
      column: column.header,
      separator,
      text: `${quote(column.header, 40)} is read as a list, with ${quote(separator)} between its items`,
    });
  return values;
}

/** Numbers are taken as they are written, so that long ones keep their digits. */
function literalItems(cell: string): string[] | undefined {
  if (!LITERAL.test(cell)) return undefined;
  const items = (cell.match(ITEM) ?? []).map((item) => item.trim());
  // A word in square brackets, as in [urgent], is no program's list.
  if (cell.startsWith('[') && !items.every((item) => /^(["'\d-]|(true|false|null|None)$)/.test(item))) return undefined;
  return items.filter((item) => !/^(null|None|NULL)$/.test(item)).map(unquoted);
}

function unquoted(item: string): string {
  if (!/^["']/.test(item)) return item;
  return item
    .slice(1, -1)
    .replace(/\\(u[\da-fA-F]{4}|[bfnrt])|\\(.)/g, (sequence, _, literal) => literal ?? JSON.parse(`"${sequence}"`));
}
