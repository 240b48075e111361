// A table's cells, laid out by row and column, whether it is made of <td> or of roles.
import { type Box, isSeen, type Layout, textIn } from '../layout.ts';
import { roleOf } from '../roles.ts';

/** A cell that spans several places stands in each of them. */
export type Row = (Box | undefined)[];

export interface Grid {
  head: Row[];
  body: Row[];
  width: number;
}

const MAX_COLUMNS = 500;

export function isTable({ element }: Box): boolean {
  return /^(table|grid|treegrid)$/.test(roleOf(element));
}

/** Nothing for a table that only lays out a page. */
export function gridOf(layout: Layout, table: Box): Grid | undefined {
  const lines = new Map<number, Box[]>();
  for (const row of outermost(layout, table, /^(row|table|grid|treegrid)$/)) {
    const cells = isTable(row) ? [] : outermost(layout, row, /^(cell|gridcell|columnheader|rowheader)$/);
    // A grid that pins columns draws each row in parts, and one that recycles rows keeps them in any order.
    const place = Number(row.element.ariaRowIndex) || lines.size + 1 - 1e9;
    if (cells.length > 0) lines.set(place, [...(lines.get(place) ?? []), ...cells]);
  }
  const rows = spread([...lines].sort(([a], [b]) => a - b).map(([, cells]) => cells));
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const firstOfBody = rows.findIndex((row) => !isHeader(row));
  let heads = firstOfBody < 0 ? rows.length : firstOfBody;
  if (heads === 0 && rows[0] && rows[1] && isBold(layout, rows[0]) && !isBold(layout, rows[1])) heads = 1;
  const laysOut = width < 2 || rows.length < 2 || table.element.querySelector('table, h1, h2, pre') !== null;
  if (width === 0 || (heads === 0 && laysOut && table.element.localName === 'table')) return undefined;
  return { head: rows.slice(0, heads), body: rows.slice(heads), width };
}

function outermost({ boxes }: Layout, outer: Box, roles: RegExp): Box[] {
  const found = [];
  for (let box = boxes[outer.index + 1]; box && box.index < outer.end; ) {
    const fits = roles.test(roleOf(box.element));
    if (fits && (isSeen(box) || box.element.matches('td, th'))) found.push(box);
    box = boxes[fits ? box.end : box.index + 1];
  }
  return found;
}

function spread(lines: Box[][]): Row[] {
  const rows = lines.map((): Row => []);
  for (const [y, cells] of lines.entries()) {
    let x = 0;
    for (const cell of cells) {
      const { element } = cell;
      const own = element instanceof HTMLTableCellElement ? element : undefined;
      x = (Number(element.ariaColIndex) || x + 1) - 1;
      while (rows[y]?.[x]) x++;
      const end = Math.min(x + (own?.colSpan ?? (Number(element.ariaColSpan) || 1)), MAX_COLUMNS);
      const height = own ? own.rowSpan || rows.length : Number(element.ariaRowSpan) || 1;
      for (let down = y; down < Math.min(y + height, rows.length); down++) {
        // A cell reaches no further than its <tbody>.
        if (own && lines[down]?.[0]?.parent?.parent !== cell.parent?.parent) break;
        for (let across = x; across < end; across++) (rows[down] as Row)[across] = cell;
      }
      x = end;
    }
  }
  return rows;
}

function isHeader(row: Row): boolean {
  const cells = row.filter((cell) => cell !== undefined);
  if (cells.every((cell) => cell.parent?.parent?.element.localName === 'thead')) return true;
  const heads = ({ element }: Box) => roleOf(element) === 'columnheader' && !element.matches('[scope^=row]');
  // The corner above a column of row headers is often a plain, empty cell.
  const corner = cells.length > 1 && cells[0]?.from === cells[0]?.to ? 1 : 0;
  return cells.slice(corner).every(heads) && (new Set(cells).size > 1 || cells.length === 1 || isFirst(cells[0]));
}

/** A header across the whole table is a title at the top, and the name of a group of rows further down. */
function isFirst(cell: Box | undefined): boolean {
  return (cell?.parent?.element as HTMLTableRowElement | undefined)?.rowIndex === 0;
}

export function isBold(layout: Layout, row: Row): boolean {
  const runs = row.flatMap((cell) => (cell && textIn(layout, cell) && layout.runs[cell.from]) || []);
  return runs.length > 1 && runs.every(({ box }) => Number(getComputedStyle(box.element).fontWeight) >= 600);
}

/** Each column's headers, from the top down. */
export function headersOf({ head, width }: Grid, textOf: (cell: Box) => string): string[] {
  const named = head.filter((row) => head.length === 1 || width === 1 || new Set(row).size > 1);
  return Array.from({ length: width }, (_, x) =>
    [...new Set(named.map((row) => row[x]))].flatMap((cell) => (cell && textOf(cell)) || []).join(' '),
  );
}
