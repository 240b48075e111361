// Which line of a later view is which of an earlier one.
import { firstIndexWhere, groupBy, memoised } from './collections.ts';
import type { Box } from './layout.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';

export const reading = (item: Item): string =>
  [item.role, item.name, item.value ?? item.secretValue, ...item.states].join('\0');
const placeOf = (item: Item) => [item.role, item.name, item.parent?.name].join('\0');
const readingInRow = (item: Item) => `${item.parent?.name}\0${reading(item)}`;

/** The runs whose text stands only once in the view. */
const singleRuns = memoised(({ layout }: View) =>
  [...groupBy(layout.runs, (run) => run.text).values()]
    .flatMap((alike) => (alike.length === 1 ? alike : []))
    .sort((a, b) => a.index - b.index),
);

/** The nearest text around an item that no other place has. In a list, that tells its record. */
export function landmarkOf(view: View, item: Item): string | undefined {
  const singles = singleRuns(view);
  for (let box: Box | undefined = item.box; box; box = box.parent) {
    const { from, to } = box;
    const run = singles[firstIndexWhere(singles, ({ index }) => index >= from)];
    if (run && run.index < to) return run.text;
  }
  return undefined;
}

/** Pairs each item with its earlier version: by node, else by content (a redraw), else by element (a change). */
export function pairUp(earlier: View, later: View): Map<Item, Item> {
  const [before, after] = [earlier.items, later.items];
  const pairs = new Map<Item, Item>();
  const taken = new Set<Item>();
  const pairBy = (
    keyOf: (item: Item, view: View) => unknown,
    agree: (was: Item, item: Item) => boolean = () => true,
  ) => {
    if (pairs.size === after.length || taken.size === before.length) return;
    const waiting = groupBy(before.filter((item) => !taken.has(item)).reverse(), (item) => keyOf(item, earlier));
    for (const item of after) {
      const candidates = pairs.has(item) ? undefined : waiting.get(keyOf(item, later));
      const was = candidates?.at(-1);
      if (!was || !agree(was, item)) continue;
      candidates?.pop();
      taken.add(was);
      pairs.set(item, was);
    }
  };
  pairBy(
    (item) => item.node,
    (was, item) => placeOf(was) === placeOf(item),
  );
  // A control that was only hidden, as in another tab's panel, is not the one that shows in its place.
  const mayBeRedrawn = ({ operable, element }: Item) =>
    !operable || !element.isConnected || later.listed(element) !== undefined;
  pairBy((item, view) => `${landmarkOf(view, item)}\0${readingInRow(item)}`, mayBeRedrawn);
  pairBy(readingInRow, mayBeRedrawn);
  pairBy(
    (item) => item.element,
    (was, item) => was.role === item.role,
  );
  pairBy(placeOf, mayBeRedrawn);
  return pairs;
}

/** The fewest items whose moving explains the new order: those outside the longest run that kept theirs. */
export function movedItems(before: View, after: View, earlier: Map<Item, Item>): Set<Item> {
  const indexOf = (item: Item) => (earlier.get(item) as Item).index;
  const paired = after.items.filter((item) => earlier.get(item)?.name === item.name);
  if (paired.every((item, at) => at === 0 || indexOf(paired[at - 1] as Item) < indexOf(item))) return new Set();

  const distinct = paired.filter((item) => after.namesakes(item).length === 1 && before.namesakes(item).length === 1);
  const tails: Item[] = [];
  const previous = new Map<Item, Item | undefined>();
  for (const item of distinct) {
    const low = firstIndexWhere(tails, (tail) => indexOf(tail) >= indexOf(item));
    previous.set(item, tails[low - 1]);
    tails[low] = item;
  }
  const moved = new Set(distinct);
  for (let item = tails.at(-1); item; item = previous.get(item)) moved.delete(item);
  return new Set([...moved].filter((item) => !item.parent || !moved.has(item.parent)));
}
