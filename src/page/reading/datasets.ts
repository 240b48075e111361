// Finds a page's tables and lists of records, and ranks them.
import { type DatasetShape, type DatasetSummary, type Datasets, distinct } from '../../contracts/datasets.ts';
import { groupBy } from '../collections.ts';
import { loneLine } from '../handles.ts';
import { type Box, contains, isSeen, type Layout, textIn } from '../layout.ts';
import { idOf } from '../nodes.ts';
import type { View } from '../view.ts';
import { contentOf, type MainContent } from './content.ts';
import { furnitureOf } from './furniture.ts';
import { type Grid, gridOf, isTable } from './grid.ts';
import { saysMore } from './pagers.ts';
import { dataOfRecords, kindOf } from './records.ts';
import { type Data, dataOfGrid, gridOfRecords } from './tables.ts';
import { boxesAround, boxesIn, isOnlyAControl } from './values.ts';

interface Candidate extends MainContent {
  kind: string;
  headerTable: Box | undefined;
}

const MAX_LISTS_READ = 12;
const MAX_DATASETS = 6;
const NO_RECORD =
  'p, span, b, i, em, strong, code, dt, dd, h1, h2, h3, h4, h5, h6, label, button, pre *, svg *, td, th';

export function datasetsIn(view: View, scope: Box, like?: DatasetShape): Datasets {
  const { layout } = view;
  const furniture = scope.parent ? new Set() : furnitureOf(layout);
  const weightOf = (box: Box) => (box === scope ? 100 : boxesAround(box).some((at) => furniture.has(at)) ? 0.05 : 1);
  const tables = tablesIn(layout, scope);
  const candidates = [...tables, ...listsIn(layout, scope, tables, weightOf, like)];
  const headerTables = new Set(candidates.map(({ headerTable }) => headerTable));
  const ranked = candidates
    .filter(({ box }) => !headerTables.has(box))
    .filter((candidate) => candidate.columns.length > 0 && (!like || isLike(candidate, like)))
    .map((candidate) => ({ ...candidate, score: scoreOf(candidate) * weightOf(candidate.box) }))
    .sort((a, b) => b.score - a.score);

  // The parts of a dataset's records repeat too, and are no datasets of their own.
  const [best, ...others] = ranked.filter(
    ({ box }, at) =>
      !ranked.slice(0, at).some((better) => better.box === box || better.members.some((row) => contains(row, box))),
  );
  const summaryOf = (candidate: Candidate & { score: number }): DatasetSummary => {
    const { box, kind, rows, score } = candidate;
    const line = loneLine(view, view.itemFor(box.element));
    return { kind, names: namesOf(candidate), score, count: rows.length, node: idOf(box.element), line };
  };
  return {
    ...(best && { best: { ...summaryOf(best), ...contentOf(view, best) } }),
    others: others.slice(0, MAX_DATASETS - 1).map(summaryOf),
  };
}

const namesOf = ({ columns }: Data) => distinct(columns.map(({ label }) => label));

function isLike(candidate: Candidate, { kind, names }: DatasetShape): boolean {
  const own = namesOf(candidate);
  const shared = own.filter((name) => names?.includes(name)).length;
  return candidate.kind === kind && (!names || shared > Math.min(own.length, names.length) / 2);
}

/** A record's weight by its number of fields. With one it may be a menu's entry, and beyond a few more add little. */
const worthOf = (fields: number) => (fields < 2 ? 0.3 : Math.sqrt(Math.min(fields, 12)));

function scoreOf({ columns, rows, hasHeaders }: Candidate): number {
  if (hasHeaders) return 2 * Math.max(rows.length, 2) * worthOf(columns.length);
  const fields = rows.reduce((sum, row) => sum + row.values.filter(Boolean).length, 0) / rows.length || 0;
  // Boxes that merely have a tag in common fill different columns.
  return rows.length * worthOf(fields) * (fields / columns.length) ** 2;
}

function tablesIn(layout: Layout, scope: Box): Candidate[] {
  return boxesIn(layout, scope).flatMap((box) => {
    const grid = isSeen(box) && isTable(box) && gridOf(layout, box);
    if (!grid) return [];
    const members = grid.body.flatMap((row) => row.find(Boolean) ?? []);
    return { ...dataOfGrid(layout, grid), ...headOf(grid), box, kind: 'table', members };
  });
}

const headOf = (grid: Grid | undefined) => ({ hasHeaders: Boolean(grid?.head.length), headerTable: grid?.headerTable });

function listsIn(
  layout: Layout,
  scope: Box,
  tables: Candidate[],
  weightOf: (box: Box) => number,
  like?: DatasetShape,
): Candidate[] {
  const inTable = new Set(tables.flatMap(({ box }) => [...boxesIn(layout, box), ...boxesAround(box)]));
  const possible = boxesIn(layout, scope)
    .slice(1)
    .filter((box) => isSeen(box) && box.to > box.from && !inTable.has(box) && !box.element.matches(NO_RECORD));
  const pathOf = (box: Box) => `${kindOf(box.parent as Box)} ${kindOf(box)}`;
  // Cards may be spread over several rows or sections. They then have a class, and more than one text.
  const mayBeCard = (box: Box) => box.element.classList.length > 0 && box.to - box.from > 1;
  const siblings = groupBy(possible, (box) => `${box.parent?.index} ${kindOf(box)}`);
  const cousins = groupBy(possible.filter(mayBeCard), (box) => `${box.parent?.parent?.index} ${pathOf(box)}`);
  const isSpread = (group: Box[]) => {
    const parents = new Set(group.map((box) => box.parent)).size;
    return parents > 1 && parents < group.length;
  };

  return [...siblings.values(), ...[...cousins.values()].filter(isSpread)]
    .map((members) => {
      const [first, last] = [members[0] as Box, members.at(-1) as Box];
      const box = boxesAround(first.parent as Box).find((at) => contains(at, last)) as Box;
      return { members, box, kind: pathOf(last), estimate: members.length * worthOf(last.to - last.from) };
    })
    .filter(({ members, kind }) => (like ? kind === like.kind : members.length > 1))
    .map((group) => ({ ...group, estimate: group.estimate * weightOf(group.box) }))
    .sort((a, b) => b.estimate - a.estimate)
    .slice(0, MAX_LISTS_READ)
    .map((group) => {
      const last = group.members.at(-1) as Box;
      const endsInPager = group.members.length > 1 && isOnlyAControl(layout, last) && saysMore(textIn(layout, last));
      const records = endsInPager ? group.members.slice(0, -1) : group.members;
      const grid = gridOfRecords(layout, records);
      return { ...group, ...(grid ? dataOfGrid(layout, grid) : dataOfRecords(layout, records)), ...headOf(grid) };
    });
}
