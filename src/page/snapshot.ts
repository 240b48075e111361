// Fits the view into a token budget. What does not fit folds into an outline whose lines can be opened.

import type { Snapshot, SnapshotOptions } from '../contracts/engine.ts';
import { formatLine, type Handle, type Line, tokensOf } from '../contracts/lines.ts';
import { dropOldest } from '../contracts/oldest.ts';
import { plural, shorten } from '../text/text.ts';
import { isCovered } from './cover.ts';
import { type Fold, foldsIn, menuKeyOf } from './folds.ts';
import { bareLine, lineOf, newHandle } from './handles.ts';
import { contains } from './layout.ts';
import { DIALOG } from './roles.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';
import { viewportTest } from './viewport.ts';

const OUTLINE_SHARE = 0.25;
const TOKENS_PER_FOLD = 32;
const MAX_FOLDS_KEPT = 2000;
const MAX_HIT_TESTS = 150;

/** A line that can be found again in a later view. */
interface Mark {
  node: WeakRef<Node>;
  piece: number | undefined;
}

const folds = new Map<Handle, Mark[]>();

const costOf = (item: Item) => tokensOf(formatLine(bareLine(item), item.operable ? 'e1000' : undefined)) + 1;

export function itemsWithin(view: View, element: Element): Item[] {
  const box = view.layout.boxOf.get(element);
  if (!box) return [];
  const items = view.items.filter((item) => contains(box, item.box));
  // Its text may be part of a line that starts outside it.
  return items.length > 0 ? items : [view.itemFor(element)];
}

export function itemsOfFold(view: View, handle: Handle): Item[] | undefined {
  const indexOf = ({ node, piece }: Mark) => {
    const marked = node.deref();
    return view.items.findIndex((item) => item.node === marked && item.piece?.at === piece);
  };
  const [from = -1, to = -1] = folds.get(handle)?.map(indexOf) ?? [];
  return from < 0 || to < from ? undefined : view.items.slice(from, to + 1);
}

export function snapshotOf(
  view: View,
  wanted: Item[],
  { scope, fold, budget, all, familiar }: SnapshotOptions,
): Snapshot {
  const viewportFirst = !scope && !fold;
  const { folds: idle, menus } = viewportFirst
    ? foldsIn(view.layout.boxes, wanted, familiar)
    : { folds: [], menus: [] };
  // A fold's first item stands for it.
  const standIns = new Map(all ? [] : idle.map((each) => [each.items[0] as Item, each]));
  const leftOut = new Set([...standIns.values()].flatMap((each) => each.items.slice(1)));
  const items = wanted.filter((item) => !leftOut.has(item));
  const isInViewport = viewportTest();
  const kept =
    fitting(items, budget) ??
    choose(items, budget * (1 - OUTLINE_SHARE), viewportFirst ? items.filter(isInViewport) : undefined);
  const foldSize = Math.ceil((items.length - kept.size) / Math.max(2, (budget * OUTLINE_SHARE) / TOKENS_PER_FOLD - 4));
  const baseDepth = items.reduce((least, item) => Math.min(least, item.depth), Number.POSITIVE_INFINITY);
  const lines: Line[] = [];
  let left: Item[] = [];
  let hitTests = 0;
  const foldLeft = () => {
    lines.push(...split(left, Math.max(foldSize, 60)).map((part) => foldLine(part)));
    left = [];
  };
  for (const item of items) {
    if (!kept.has(item)) {
      left.push(item);
      continue;
    }
    foldLeft();
    const folded = standIns.get(item);
    if (folded) {
      lines.push(foldLine(folded.items, folded.why));
      continue;
    }
    const line = lineOf(view, item);
    if (item.operable && hitTests < MAX_HIT_TESTS && isInViewport(item)) {
      hitTests++;
      if (isCovered(view, item)) line.states.push('covered');
    }
    lines.push(line);
  }
  foldLeft();
  for (const line of lines) line.depth -= baseDepth;
  const tokens = lines.reduce(
    (sum, line) => sum + tokensOf(formatLine(line, line.handle ? 'e1000' : undefined)) + 1,
    0,
  );
  const told = menus.filter((item) => kept.has(item) || leftOut.has(item)).map(menuKeyOf);
  return { lines, menus: told, tokens, folded: items.length - kept.size, loading: document.readyState === 'loading' };
}

function fitting(items: Item[], budget: number): Set<Item> | undefined {
  let left = budget;
  for (const item of items) {
    left -= costOf(item);
    if (left < 0) return undefined;
  }
  return new Set(items);
}

/** Dialogs, then what is `inView`, then what follows that. With no viewport to go by, the first lines. */
function choose(items: Item[], budget: number, inView: Item[] | undefined): Set<Item> {
  const kept = new Set<Item>();
  const previous = new Map(items.map((item, at) => [item, items[at - 1]]));
  let left = budget;
  const keep = (wanted: Item[]) => {
    for (const item of wanted) {
      if (kept.has(item)) continue;
      // Each gap that it may open in the text costs a line of outline.
      const opensGap = kept.size > 0 && !kept.has(previous.get(item) as Item);
      const cost = costOf(item) + (opensGap ? TOKENS_PER_FOLD : 0);
      if (cost > left && kept.size > 0) return;
      left -= cost;
      kept.add(item);
    }
  };
  if (!inView) {
    keep(items);
    return kept;
  }
  const dialogs = items.filter((item) => item.element.matches(DIALOG) || item.role === 'alert');
  keep(
    dialogs
      .slice(-5)
      .reverse()
      .flatMap((dialog) => items.filter((item) => contains(dialog.box, item.box))),
  );
  keep(inView);
  const firstGap = items.find((item) => item.index > (longestStretch(inView) ?? -1));
  if (firstGap) keep(items.slice(items.indexOf(firstGap)));
  return kept;
}

/** Where the main text in the viewport ends. Headers and sidebars are in view too, but are shorter and mostly links. */
function longestStretch(items: Item[]): number | undefined {
  let best: { size: number; end: number } | undefined;
  let size = 0;
  for (const [at, item] of items.entries()) {
    size = (items[at - 1]?.index === item.index - 1 ? size : 0) + (item.role === 'link' ? 1 : item.name.length);
    if (!best || size > best.size) best = { size, end: item.index };
  }
  return best?.end;
}

/** Parts of about `size` lines, each starting at a heading where one is near. */
function split(items: Item[], size: number): Item[][] {
  const parts = [];
  for (let from = 0; from < items.length; ) {
    let to = from + size;
    const heading = items.slice(to, to + size / 2).findIndex((item) => item.role === 'heading');
    if (heading > 0) to += heading;
    parts.push(items.slice(from, to));
    from = to;
  }
  return parts;
}

function foldLine(items: Item[], why?: Fold['why']): Line {
  const [first, last] = [items[0] as Item, items.at(-1) as Item];
  const handle = newHandle();
  folds.set(
    handle,
    [first, last].map(({ node, piece }) => ({ node: new WeakRef(node), piece: piece?.at })),
  );
  dropOldest(folds, MAX_FOLDS_KEPT);

  const hasWords = (item: Item) => /\p{L}{2}|\d/u.test(item.name);
  const headings = items.filter((item) => item.role === 'heading' && hasWords(item));
  const marks = headings.length > 1 ? headings : items;
  const ends = [marks.find(hasWords), marks.findLast(hasWords)].map((item) => shorten(item?.name ?? '', 36));
  const name = [...new Set(ends)].join(' … ');
  return {
    depth: first.depth,
    role: 'more',
    name,
    states: [plural(items.length, 'line'), ...(why ? [why] : [])],
    handle,
    lines: items.length,
  };
}
