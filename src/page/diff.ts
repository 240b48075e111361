import type { Change } from '../contracts/lines.ts';
import { quote } from '../contracts/text.ts';
import { firstIndexWhere, groupBy } from './collections.ts';
import { bareLine, hasOutgrownHandle, lineOf, loneLine, recordOf } from './handles.ts';
import { isNoise } from './mutations.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';

const reading = (item: Item) => [item.role, item.name, item.value, ...item.states].join('\0');
const readingInRow = (item: Item) => `${item.parent?.name}\0${reading(item)}`;

/** The lines that differ between two views: how many, and the first `max` of them, news first. */
export function diffViews(before: View, after: View, max: number): { changes: Change[]; total: number } {
  if (before === after) return { changes: [], total: 0 };
  const earlier = pairUp(before.items, after.items);
  const survivors = new Set(earlier.values());
  const moved = movedItems(before, after, earlier);
  const shown = new Set<Item>();
  const news: (() => Change)[] = [];
  const renamed: (() => Change)[] = [];

  for (const item of after.items) {
    const was = earlier.get(item);
    const differs = !was || moved.has(item) || reading(was) !== reading(item);
    if (differs && isNoise(item.element)) continue;
    if (differs || (item.operable && item.parent && shown.has(item.parent) && hasOutgrownHandle(after, item))) {
      shown.add(item);
      news.push(() => changeOf(after, item, was, shown, moved.has(item)));
    } else if (item.operable && hasOutgrownHandle(after, item) && !hasOutgrownHandle(before, was)) {
      renamed.push(() => ({ kind: 'changed', line: loneLine(after, item) }));
    }
  }
  // Of something that went as a whole, its first line says enough.
  const removed = before.items
    .filter((item) => !survivors.has(item) && !(item.parent?.name && !survivors.has(item.parent)))
    .filter((item) => item.name && !isNoise(item.element) && !isNoise(noiseAnchor(item)))
    .map(
      (item) => (): Change => ({
        kind: 'removed',
        line: { ...bareLine(item), depth: 0, states: [], within: recordOf(before, item) },
      }),
    );

  const roomForNews = Math.max(max - Math.min(removed.length, 5), 0);
  const chosen = [...news.slice(0, roomForNews), ...removed.slice(0, 10), ...renamed.slice(0, 6)].slice(0, max);
  return { changes: chosen.map((make) => make()), total: news.length + removed.length + renamed.length };
}

/** A removed element has lost its parents, but the view still knows them. */
function noiseAnchor({ box }: Item): Element {
  return (box.parent ?? box).element;
}

function changeOf(view: View, item: Item, was: Item | undefined, shown: Set<Item>, moved: boolean): Change {
  let depth = 0;
  for (let at = item.parent; at && shown.has(at); at = at.parent) depth++;
  const alone = was !== undefined && depth === 0 && item.operable;
  const line = { ...(alone ? loneLine(view, item) : lineOf(view, item)), depth };
  if (!was) return { kind: 'added', line };

  const plain = (states: string[]) =>
    states.filter(
      (state) =>
        !/^(options|range|type)=|^required$|^unlabelled$/.test(state) ||
        !was.states.includes(state) ||
        !item.states.includes(state),
    );
  const lost = was.states.filter((state) => !item.states.includes(state) && /^(?!filled)\w+$/.test(state));
  line.states = [...plain(line.states), ...lost.map((state) => `not ${state}`)];
  if ((was.value !== undefined || was.states.includes('filled')) && !item.states.includes('filled')) line.value ??= '';
  if (moved) {
    const previous = view.items
      .slice(0, item.index)
      .findLast((other) => other.parent === item.parent && other.role === item.role);
    line.states.push(previous ? `moved after ${quote(previous.name, 40)}` : 'moved first');
  }
  return { kind: 'changed', line };
}

/** Pairs each item with its earlier self: by node, else by what it reads (a redraw), else by element (a change). */
function pairUp(before: Item[], after: Item[]): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  const taken = new Set<Item>();
  const pairBy = (keyOf: (item: Item) => unknown, agree: (was: Item, item: Item) => boolean = () => true) => {
    const waiting = groupBy(before.filter((item) => !taken.has(item)).reverse(), keyOf);
    for (const item of after) {
      const candidates = pairs.has(item) ? undefined : waiting.get(keyOf(item));
      const was = candidates?.at(-1);
      if (!was || !agree(was, item)) continue;
      candidates?.pop();
      taken.add(was);
      pairs.set(item, was);
    }
  };
  pairBy(
    (item) => item.node,
    (was, item) => readingInRow(was) === readingInRow(item),
  );
  pairBy(readingInRow);
  pairBy(
    (item) => item.element,
    (was, item) => was.role === item.role,
  );
  pairBy((item) => `${item.role}\0${item.name}\0${item.parent?.name}`);
  return pairs;
}

/** The fewest items whose moving explains the new order: those outside the longest run that kept theirs. */
function movedItems(before: View, after: View, earlier: Map<Item, Item>): Set<Item> {
  const placeOf = (item: Item) => (earlier.get(item) as Item).index;
  const paired = after.items.filter((item) => earlier.get(item)?.name === item.name);
  if (paired.every((item, at) => at === 0 || placeOf(paired[at - 1] as Item) < placeOf(item))) return new Set();

  const distinct = paired.filter((item) => after.namesakes(item).length === 1 && before.namesakes(item).length === 1);
  const tails: Item[] = [];
  const previous = new Map<Item, Item | undefined>();
  for (const item of distinct) {
    const low = firstIndexWhere(tails, (tail) => placeOf(tail) >= placeOf(item));
    previous.set(item, tails[low - 1]);
    tails[low] = item;
  }
  const moved = new Set(distinct);
  for (let item = tails.at(-1); item; item = previous.get(item)) moved.delete(item);
  return new Set([...moved].filter((item) => !item.parent || !moved.has(item.parent)));
}
