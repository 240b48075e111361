// A grid's cells as data.
import { type DatasetColumn, distinct } from '../../contracts/datasets.ts';
import { tidy } from '../../text/text.ts';
import { type Box, childBoxes, isSeen, type Layout, type Run, textIn } from '../layout.ts';
import { type Grid, type GridRow, headerAbove, headersOf, isBold } from './grid.ts';
import { saysMore } from './pagers.ts';
import { boxesAround, boxesIn, fieldValue, isButton, isOnlyAControl } from './values.ts';

export interface Data {
  columns: DatasetColumn[];
  /** Each with the boxes that its values come from. */
  rows: { values: string[]; boxes: Box[] }[];
  /** The keys of the columns that are drawn, also of those that hold no data, and how many more were over the limit. */
  drawn: string[];
  overLimit: number;
}

const ALL = Number.POSITIVE_INFINITY;
/** An icon font has no text, so its class is all that says what it shows. */
const ICON = /^(?:fa|bi|glyphicon|icon|mdi|ri|pi)-(?!(?:solid|regular|light|fw|xs|sm|lg|\dx)$)(.+)/;

export function dataOfGrid(layout: Layout, grid: Grid): Data {
  const headers = headersOf(grid, (cell) => textIn(layout, cell).replace(/\s*[▲▼△▽↑↓↕⇅\p{Co}]/gu, ''));
  const body = endsInNotice(layout, grid) ? grid.body.slice(0, -1) : grid.body;
  const labels = headers.map((header, x) => header || `column ${x + 1}`);
  const keys = grid.isIndexed ? labels.map((_, x) => `#${x}`) : distinct(labels);

  const columns = headers.flatMap((header, x) => {
    const cells = body.map((row) => row[x]);
    const values = cells.map((cell) => (cell ? valueOfCell(layout, cell, header !== '') : ''));
    const texts = cells.map((cell, y) => values[y] || (cell ? textIn(layout, cell) : ''));
    const has = (row: GridRow, test: (box: Box) => boolean) =>
      row.some((cell) => cell && boxesIn(layout, cell).some(test));
    // Buttons that differ in each row, under a header, are names that open something.
    const areNames = header && !/^actions?$/i.test(header) && new Set(texts).size === texts.length;
    const selectsRows = !header && has([grid.head.at(-1)?.[x]], (box) => typeof fieldValue(box) === 'boolean');
    const isData = !selectsRows && (values.some(Boolean) || areNames || (header && !has(cells, isButton)));
    return isData ? [{ x, header, texts }] : [];
  });
  const rows = body.map((row, y) => ({
    values: columns.map(({ texts }) => texts[y] as string),
    boxes: columns.flatMap(({ x }) => row[x] ?? []),
  }));
  const isRecord = (row: string[]) => row.some(Boolean) && row.some((value, x) => value !== columns[x]?.header);
  return {
    columns: columns.map(({ x }) => ({
      key: keys[x] as string,
      label: labels[x] as string,
      ...(grid.isIndexed && { index: x }),
    })),
    rows: rows.filter(({ values }) => isRecord(values)),
    drawn: keys.filter((_, x) => grid.head.some((row) => row[x]) || body.some((row) => row[x])),
    overLimit: grid.overLimit,
  };
}

/** Whether the last row is no record, but "Load more", "Loading" or "No results". */
function endsInNotice(layout: Layout, { body, width }: Grid): boolean {
  const cellsOf = (row: GridRow = []) => [...new Set(row.filter((cell) => cell !== undefined))];
  const cells = cellsOf(body.at(-1));
  const [only, other] = cells.filter((cell) => textIn(layout, cell));
  if (!only || other) return false;
  if (isOnlyAControl(layout, only) && (cells.length < width || saysMore(textIn(layout, only)))) return true;
  // Where other rows have one cell too, such rows are a part of the table.
  return width > 1 && cells.length === 1 && body.filter((row) => cellsOf(row).length === 1).length === 1;
}

/** Its text without its buttons, and its fields' values; failing those, what its images and icons say. */
function valueOfCell(layout: Layout, cell: Box, readsIcons: boolean): string {
  const inside = boxesIn(layout, cell).filter((box) => !boxesAround(box, cell).some(isButton));
  const own = new Set(inside);
  const text = textIn(layout, cell, ALL, (run: Run) => run.seen && own.has(run.box));
  const fields = inside.map((box) => fieldValue(box) ?? '');
  const alts = () => inside.filter(isSeen).map(({ element }) => element.getAttribute('alt') ?? '');
  const icons = () => (readsIcons ? inside.slice(1).filter(isSeen).map(iconName) : []);
  return tidy([text, ...fields].join(' ')) || tidy(alts().join(' ')) || tidy(icons().join(' '));
}

function iconName({ element }: Box): string {
  if (element.closest('a[href]') || !element.matches('svg, i:empty, span:empty, [role=img]')) return '';
  const byClass = [...element.classList].map((name) => ICON.exec(name)?.[1]).find(Boolean);
  return element.ariaLabel ?? element.getAttribute('title') ?? byClass ?? '';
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
  const facts = { body: header === first ? rows.slice(1) : rows, width: last.length, isIndexed: false, overLimit: 0 };
  const head = header ? { head: [cellsOf(header)] } : headerAbove(layout, first, last.length);
  return head && { ...facts, ...head };
}
