// A table's cells, laid out by row and column, whether it is made of <td> or of roles.
import { type Box, contains, isSeen, type Layout, textIn } from '../layout.ts';
import { roleOf } from '../roles.ts';
import { boxesAround } from './values.ts';

/** A cell that spans several places stands in each of them. */
export type GridRow = (Box | undefined)[];

export interface Grid {
  head: GridRow[];
  body: GridRow[];
  width: number;
  /** Its cells state their columns, so a column keeps its place when others are not drawn. */
  isIndexed: boolean;
  /** How many columns were left out. */
  overLimit: number;
  /** The other table that its header is in. */
  headerTable?: Box;
}

const MAX_COLUMNS = 500;
const ALIGNED_PX = 12;

export function isTable({ element }: Box): boolean {
  return /^(table|grid|treegrid)$/.test(roleOf(element));
}

/** Nothing for a table that only lays out a page. */
export function gridOf(layout: Layout, table: Box, borrowsHeader = true): Grid | undefined {
  const lines = new Map<number, Box[]>();
  for (const row of outermost(layout, table, /^(row|table|grid|treegrid)$/)) {
    const cells =
      isTable(row) || row.parent?.tag === 'tfoot'
        ? []
        : outermost(layout, row, /^(cell|gridcell|columnheader|rowheader)$/);
    // A grid that pins columns draws each row in parts, and one that recycles rows keeps them in any order.
    const place = Number(row.element.ariaRowIndex) || lines.size + 1 - 1e9;
    if (cells.length > 0) lines.set(place, [...(lines.get(place) ?? []), ...cells]);
  }
  const rows = spread([...lines].sort(([a], [b]) => a - b).map(([, cells]) => cells));
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const firstOfBody = rows.findIndex((row) => !isHeader(row));
  let heads = firstOfBody < 0 ? rows.length : firstOfBody;
  const facts = {
    width,
    isIndexed: table.element.hasAttribute('aria-colcount') && table.element.querySelector('[aria-colindex]') !== null,
    overLimit: [...lines.values()].reduce((most, cells) => Math.max(most, cells.length - MAX_COLUMNS), 0),
  };
  const above = heads === 0 && borrowsHeader ? headerAbove(layout, table, width) : undefined;
  if (above) return { ...facts, ...above, body: rows };
  if (heads === 0 && rows[0] && rows[1] && isBold(layout, rows[0]) && !isBold(layout, rows[1])) heads = 1;
  const laysOut = width < 2 || rows.length < 2 || table.element.querySelector('table, h1, h2, pre') !== null;
  if (width === 0 || (heads === 0 && laysOut && table.element.localName === 'table')) return undefined;
  const [head, body] = [rows.slice(0, heads), rows.slice(heads)];
  return { ...facts, head, body: table.tag === 'table' ? body : underHeaders(body, head.at(-1) ?? []) };
}

/** A header that stays in view while the rows scroll may be a table of its own, just before them. */
export function headerAbove(
  layout: Layout,
  rows: Box,
  width: number,
): { head: GridRow[]; headerTable: Box } | undefined {
  const lastText = layout.runs[rows.from - 1];
  const headerTable = lastText && boxesAround(lastText.box).find(isTable);
  const grid = headerTable && !contains(headerTable, rows) ? gridOf(layout, headerTable, false) : undefined;
  // It may have one more cell, above the scroll bar.
  const fits = grid?.body.length === 0 && [width, width + 1].includes(grid.width);
  return headerTable && fits ? { head: grid.head, headerTable } : undefined;
}

/** Places the cells of a short row under their headers by position, if they do not state their columns. */
function underHeaders(body: GridRow[], headers: GridRow): GridRow[] {
  const leftOf = (cell: Box | undefined) => cell?.element.getBoundingClientRect().left ?? Number.NaN;
  const edges = Array.from(headers, leftOf);
  return body.map((row) => {
    if (row.length >= headers.length || row.some((cell) => cell?.element.ariaColIndex)) return row;
    const places = row.map(leftOf).map((left) => edges.findIndex((edge) => Math.abs(edge - left) < ALIGNED_PX));
    if (places.includes(-1) || new Set(places).size < places.length) return row;
    return edges.map((_, x) => row[places.indexOf(x)]);
  });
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

function spread(lines: Box[][]): GridRow[] {
  const rows = lines.map((): GridRow => []);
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
        for (let across = x; across < end; across++) (rows[down] as GridRow)[across] = cell;
      }
      x = end;
    }
  }
  return rows;
}

function isHeader(row: GridRow): boolean {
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

export function isBold(layout: Layout, row: GridRow): boolean {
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
