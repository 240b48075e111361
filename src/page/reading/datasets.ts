// Finds a page's tables and lists of records, and ranks them.
import { type Dataset, MAX_DOCUMENT_CHARS, type Shape } from '../../contracts/reading.ts';
import { groupBy } from '../collections.ts';
import { loneLine } from '../handles.ts';
import { type Box, contains, isSeen, type Layout } from '../layout.ts';
import { idOf } from '../nodes.ts';
import type { View } from '../view.ts';
import { furnitureOf } from './furniture.ts';
import { gridOf, isTable } from './grid.ts';
import { dataOfRecords, kindOf } from './records.ts';
import { type Data, dataOfGrid, gridOfRecords } from './tables.ts';
import { boxesAround, boxesIn } from './values.ts';

interface Candidate extends Data {
  box: Box;
  kind: string;
  /** A box of each row, in order. */
  members: Box[];
  hasHeaders: boolean;
}

const MAX_LISTS_READ = 12;
const MAX_DATASETS = 6;
const NO_RECORD =
  'p, span, b, i, em, strong, code, dt, dd, h1, h2, h3, h4, h5, h6, label, button, pre *, svg *, td, th';

export function datasetsIn(view: View, scope: Box, like?: Shape): Dataset[] {
  const { layout } = view;
  const furniture = scope.parent ? new Set() : furnitureOf(layout);
  const weightOf = (box: Box) => (box === scope ? 100 : boxesAround(box).some((at) => furniture.has(at)) ? 0.05 : 1);
  const tables = tablesIn(layout, scope);
  const ranked = [...tables, ...listsIn(layout, scope, tables, weightOf, like)]
    .filter((candidate) => candidate.columns.length > 0 && (!like || isLike(candidate, like)))
    .map((candidate) => ({ ...candidate, score: scoreOf(candidate) * weightOf(candidate.box) }))
    .sort((a, b) => b.score - a.score);

  // The parts of a dataset's records repeat too, and are no datasets of their own.
  const best = ranked.filter(
    ({ box }, at) =>
      !ranked.slice(0, at).some((better) => better.box === box || better.members.some((row) => contains(row, box))),
  );
  return best.slice(0, MAX_DATASETS).map((candidate, at) => {
    const { box, kind, columns, rows, score } = candidate;
    let chars = 0;
    const fits = (row: string[]) => {
      chars += row.join('","').length;
      return chars <= MAX_DOCUMENT_CHARS;
    };
    return {
      ...{ kind, columns, score, count: rows.length, rows: at === 0 ? rows.filter(fits) : [] },
      ...{ node: idOf(box.element), line: loneLine(view, view.itemFor(box.element)), partial: partOf(candidate) },
    };
  });
}

function isLike({ kind, columns }: Shape, like: Shape): boolean {
  const shared = columns.filter((name) => like.columns.includes(name)).length;
  return kind === like.kind && shared > Math.min(columns.length, like.columns.length) / 2;
}

/** A record of one field is as likely to be a menu's entry, and fields beyond a few add little. */
const worthOf = (fields: number) => (fields < 2 ? 0.3 : Math.sqrt(Math.min(fields, 12)));

function scoreOf({ columns, rows, hasHeaders }: Candidate): number {
  if (hasHeaders) return 2 * Math.max(rows.length, 2) * worthOf(columns.length);
  const fields = rows.reduce((sum, row) => sum + row.filter(Boolean).length, 0) / rows.length || 0;
  // Boxes that merely have a tag in common fill different columns.
  return rows.length * worthOf(fields) * (fields / columns.length) ** 2;
}

function tablesIn(layout: Layout, scope: Box): Candidate[] {
  return boxesIn(layout, scope).flatMap((box) => {
    const grid = isSeen(box) && isTable(box) && gridOf(layout, box);
    if (!grid) return [];
    const members = grid.body.flatMap((row) => row.find(Boolean) ?? []);
    return { ...dataOfGrid(layout, grid), box, kind: 'table', members, hasHeaders: grid.head.length > 0 };
  });
}

function listsIn(
  layout: Layout,
  scope: Box,
  tables: Candidate[],
  weightOf: (box: Box) => number,
  like?: Shape,
): Candidate[] {
  const inTable = new Set(tables.flatMap(({ box }) => [...boxesIn(layout, box), ...boxesAround(box)]));
  const possible = boxesIn(layout, scope)
    .slice(1)
    .filter((box) => isSeen(box) && box.to > box.from && !inTable.has(box) && !box.element.matches(NO_RECORD));
  const pathOf = (box: Box) => `${kindOf(box.parent as Box)} ${kindOf(box)}`;
  // Cards may be dealt out to several rows or sections. They then have a class, and more than one text.
  const isDealt = (box: Box) => box.element.classList.length > 0 && box.to - box.from > 1;
  const siblings = groupBy(possible, (box) => `${box.parent?.index} ${kindOf(box)}`);
  const cousins = groupBy(possible.filter(isDealt), (box) => `${box.parent?.parent?.index} ${pathOf(box)}`);
  const isSpread = (group: Box[]) => {
    const parents = new Set(group.map((box) => box.parent)).size;
    return parents > 1 && parents < group.length;
  };

  return [...siblings.values(), ...[...cousins.values()].filter(isSpread)]
    .map((members) => {
      const [first, last] = [members[0] as Box, members.at(-1) as Box];
      const box = boxesAround(first.parent as Box).find((at) => contains(at, last)) as Box;
      return { members, box, kind: pathOf(last), promise: members.length * worthOf(last.to - last.from) };
    })
    .filter(({ members, kind }) => (like ? kind === like.kind : members.length > 1))
    .map((group) => ({ ...group, promise: group.promise * weightOf(group.box) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MAX_LISTS_READ)
    .map((group) => {
      const grid = gridOfRecords(layout, group.members);
      return {
        ...group,
        ...(grid ? dataOfGrid(layout, grid) : dataOfRecords(layout, group.members)),
        hasHeaders: !!grid,
      };
    });
}

/** A virtual list says how many rows it has, or keeps room for those that it has not drawn. */
function partOf({ box, members }: Candidate): Dataset['partial'] {
  const [first, last] = [members[0], members.at(-1)];
  if (!first || !last) return undefined;
  const rowsAbove = box.element.querySelectorAll('thead tr, [role=row]:has([role=columnheader])');
  const heads = new Set(Array.from(rowsAbove, (row) => row.ariaRowIndex ?? row)).size;
  const stated = Number(box.element.ariaRowCount ?? first.element.ariaSetSize);
  if (stated - heads > members.length) return { total: stated - heads };

  const edges = members.map(({ element }) => element.getBoundingClientRect());
  const drawn =
    edges.reduce((most, { bottom }) => Math.max(most, bottom), -1e9) -
    edges.reduce((least, { top }) => Math.min(least, top), 1e9);
  const keepsRoom = ({ element, scrolls, from, to }: Box) =>
    from >= box.from &&
    to <= box.to &&
    !element.matches('html, body') &&
    element.scrollHeight > 1.5 * Math.max(drawn + 100, scrolls ? 0 : innerHeight);
  return stated < 0 || boxesAround(first).some(keepsRoom) ? {} : undefined;
}
