// A dataset's rows, and what the page reveals about the rest: a total, a pager, space kept for rows that are not drawn.
import type { Dataset, DatasetEntry, DatasetSummary, Span } from '../../contracts/datasets.ts';
import { MAX_DOCUMENT_CHARS } from '../../contracts/reading.ts';
import type { Box } from '../layout.ts';
import { roleOf } from '../roles.ts';
import type { View } from '../view.ts';
import { isTable } from './grid.ts';
import { pagerIn } from './pagers.ts';
import { acrossOf, roomOf } from './room.ts';
import { surroundingsOf } from './surroundings.ts';
import type { Data } from './tables.ts';
import { totalIn } from './totals.ts';
import { boxesAround, recordIdOf } from './values.ts';

export interface MainContent extends Data {
  box: Box;
  /** A box of each row, also of those that are no records. */
  members: Box[];
  hasHeaders: boolean;
}

/** If the cells fill less than this share of the scrollable width, more columns are drawn on scrolling. */
const FILLED = 0.75;

export function contentOf(view: View, data: MainContent): Omit<Dataset, keyof DatasetSummary> {
  const list = data.box;
  const records = data.rows.map(({ boxes }) => recordAround(list, boxes));
  const { spans, ...room } = roomOf(list, records);
  const rows = data.rows.map(
    ({ values }, y): DatasetEntry => ({ values, ...(spans[y] as Span), id: recordIdOf((records[y] as Box).element) }),
  );
  // A virtual list may recycle its rows, and so keep them in any order.
  if (room.isVirtual) rows.sort((a, b) => a.top - b.top);
  let chars = 0;
  const fits = ({ values }: DatasetEntry) => {
    chars += values.join('","').length;
    return chars <= MAX_DOCUMENT_CHARS;
  };

  const last = records.reduce((latest, box) => (box.index > latest.index ? box : latest), records[0] ?? list);
  const { before, after } = surroundingsOf(view.layout, isTable(list) ? list : (records[0] ?? list), last);
  const found = pagerIn(view, after, true) ?? pagerIn(view, before, false);
  const notRecords = Math.max(0, data.members.length - rows.length);
  return {
    ...room,
    ...breadthOf(list, data),
    columns: data.columns,
    rows: rows.filter(fits),
    total: totalOf(list, records, notRecords, totalIn([after, before], rows.length, found?.numbers)),
    pager: found?.pager,
  };
}

/** The element of a whole row. A grid that pins columns draws each row in parts, and this is the last. */
function recordAround(list: Box, boxes: Box[]): Box {
  const [first, last] = [boxes[0], boxes.at(-1)] as [Box, Box];
  const around = boxesAround(last, list);
  const row = isTable(list)
    ? around.find(({ element }) => roleOf(element) === 'row')
    : around.find(({ index }) => index <= first.index);
  return row ?? last;
}

/** Prefers a range in the text, which counts all pages. The markup may count only this page's rows. */
function totalOf(list: Box, records: Box[], notRecords: number, inWords: Dataset['total']): Dataset['total'] {
  if (typeof inWords === 'object' && inWords.from !== undefined) return inWords;
  const stated = Number(list.element.ariaRowCount ?? records[0]?.element.ariaSetSize);
  if (stated < 0) return inWords ?? 'unknown';
  const frame = list.element.querySelectorAll('thead tr, tfoot tr, [role=row]:has([role=columnheader])');
  const count = stated - new Set(Array.from(frame, (row) => row.ariaRowIndex ?? row)).size - notRecords;
  return inWords ?? (count > records.length ? { count } : undefined);
}

function breadthOf(
  list: Box,
  { columns, rows, drawn, overLimit, hasHeaders }: MainContent,
): Pick<Dataset, 'across' | 'width'> {
  if (overLimit > 0) return { width: { total: drawn.length + overLimit, drawn } };
  const total = Number(list.element.ariaColCount);
  const sideways = isTable(list) ? acrossOf(list, rows.at(-1)?.boxes ?? []) : undefined;
  const isVirtual = total > drawn.length || (sideways !== undefined && sideways.filled < FILLED);
  if (!isVirtual) return { width: total > 0 ? { total, drawn } : undefined };
  // With neither a number nor a header, a column cannot be known again once it has moved.
  const canFollow = hasHeaders || columns.some(({ index }) => index !== undefined);
  return {
    across: canFollow ? sideways?.axis : undefined,
    width: total > 0 ? { total, drawn } : canFollow ? undefined : { drawn },
  };
}
