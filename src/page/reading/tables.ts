// A grid's cells as data.
import { tidy } from '../../contracts/text.ts';
import { type Box, childBoxes, isSeen, type Layout, type Run, textIn } from '../layout.ts';
import { type Grid, headersOf, isBold } from './grid.ts';
import { boxesAround, boxesIn, fieldValue, isButton } from './values.ts';

export interface Data {
  columns: string[];
  rows: string[][];
}

const ALL = Number.POSITIVE_INFINITY;

export function dataOfGrid(layout: Layout, grid: Grid): Data {
  const headers = headersOf(grid, (cell) => textIn(layout, cell).replace(/\s*[▲▼△▽↑↓↕⇅\p{Co}]/gu, ''));
  // One cell across an otherwise empty table says "Loading" or "No results".
  const isNotice = grid.body.length === 1 && grid.width > 1 && new Set(grid.body[0]).size === 1;
  const body = isNotice ? [] : grid.body;
  const names = distinct(headers.map((header, x) => header || `column ${x + 1}`));

  const columns = headers.flatMap((header, x) => {
    const cells = body.map((row) => row[x]);
    const values = cells.map((cell) => (cell ? valueOfCell(layout, cell) : ''));
    const labels = cells.map((cell, y) => values[y] || (cell ? textIn(layout, cell) : ''));
    const hasButtons = () => cells.some((cell) => cell && boxesIn(layout, cell).some(isButton));
    // Buttons that differ in each row, under a header, are names that open something.
    const areNames = header && !/^actions?$/i.test(header) && new Set(labels).size === labels.length;
    const isData = values.some(Boolean) || areNames || (header && !hasButtons());
    return isData ? [{ name: names[x] as string, header, labels }] : [];
  });
  const rows = body.map((_, y) => columns.map(({ labels }) => labels[y] as string));
  const isRecord = (row: string[]) => row.some(Boolean) && row.some((value, x) => value !== columns[x]?.header);
  return { columns: columns.map(({ name }) => name), rows: rows.filter(isRecord) };
}

/** Its text without its buttons, and its fields' values; failing those, what its images say. */
function valueOfCell(layout: Layout, cell: Box): string {
  const inside = boxesIn(layout, cell).filter((box) => !boxesAround(box, cell).some(isButton));
  const own = new Set(inside);
  const text = textIn(layout, cell, ALL, (run: Run) => run.seen && own.has(run.box));
  const fields = inside.map((box) => fieldValue(box) ?? '');
  const alts = () => inside.filter(isSeen).map(({ element }) => element.getAttribute('alt') ?? '');
  return tidy([text, ...fields].join(' ')) || tidy(alts().join(' '));
}

export function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let count = 2; taken.has(free); count++) free = `${name} ${count}`;
    taken.add(free);
    return free;
  });
}

/** Records are a table with no roles if a row of as many headers stands first among them, or just before them. */
export function gridOfRecords(layout: Layout, records: Box[]): Grid | undefined {
  const [first] = records as [Box];
  const cellsOf = (row: Box): Box[] => {
    let cells = childBoxes(layout, row);
    while (cells.length === 1) cells = childBoxes(layout, cells[0] as Box);
    return cells;
  };
  const rows = records.map(cellsOf);
  const last = rows.at(-1) as Box[];
  if (last.length < 2 || rows.some((row) => row.length !== last.length)) return undefined;
  const before = [first, first.parent].map((box) => layout.boxOf.get(box?.element.previousElementSibling as Element));
  const saysHead = (box?: Box) => /head/i.test(box?.element.getAttribute('class') ?? '');
  const header = [first, ...before].find((box) => {
    const cells = box && box !== records.at(-1) ? cellsOf(box) : [];
    const standsOut = (saysHead(box) && !saysHead(records.at(-1))) || (isBold(layout, cells) && !isBold(layout, last));
    return cells.length === last.length && standsOut;
  });
  return header && { head: [cellsOf(header)], body: header === first ? rows.slice(1) : rows, width: last.length };
}
