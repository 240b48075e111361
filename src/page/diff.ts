import type { Change } from '../contracts/lines.ts';
import { quote } from '../text/text.ts';
import { firstIndexWhere, groupBy } from './collections.ts';
import { bareLine, hasStaleHandle, lineOf, loneLine, recordOf } from './handles.ts';
import type { Run } from './layout.ts';
import { isNoise, wasRewritten } from './mutations.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';

const MAX_REMOVED = 6;

const reading = (item: Item) => [item.role, item.name, item.value ?? item.secretValue, ...item.states].join('\0');
const placeOf = (item: Item) => [item.role, item.name, item.parent?.name].join('\0');
const readingInRow = (item: Item) => `${item.parent?.name}\0${reading(item)}`;

/**
 * The lines that differ between two views: how many, and the first `max` of them, with the removed ones after the new.
 */
export function diffViews(before: View, after: View, max: number): { changes: Change[]; total: number } {
  if (before === after) return { changes: [], total: 0 };
  const earlier = pairUp(before.items, after.items);
  const survivors = new Set(earlier.values());
  const moved = movedItems(before, after, earlier);
  const shown = new Set<Item>();
  const news: { item: Item; make: () => Change }[] = [];
  const renamed: (() => Change)[] = [];

  for (const item of after.items) {
    const was = earlier.get(item);
    const isRepeated = was !== undefined && reading(was) === reading(item) && isSaidAgain(before, was, after, item);
    const differs = !was || isRepeated || moved.has(item) || reading(was) !== reading(item);
    if (differs && (isNoise(item.element) || (was && onlyNoiseDiffers(before, was, after, item)))) continue;
    if (differs || (item.operable && item.parent && shown.has(item.parent) && hasStaleHandle(after, item))) {
      shown.add(item);
      news.push({ item, make: () => changeOf(after, item, isRepeated ? undefined : was, shown, moved.has(item)) });
    } else if (item.operable && hasStaleHandle(after, item) && !hasStaleHandle(before, was)) {
      renamed.push(() => ({ kind: 'changed', line: { ...loneLine(after, item), states: ['new ref'] } }));
    }
  }
  // If a whole container was removed, only its first line is listed.
  const removed = before.items
    .filter((item) => !survivors.has(item) && !(item.parent?.name && !survivors.has(item.parent)))
    .filter((item) => item.name && !isNoise(item.element) && !isNoise(noiseAnchor(item)))
    .map(
      (item) => (): Change => ({
        kind: 'removed',
        line: { ...bareLine(item), depth: 0, states: [], within: recordOf(before, item) },
      }),
    );

  const roomForNews = Math.max(max - Math.min(removed.length, 2), 0);
  // A message is often last in the document, and must not be cut for the rows before it.
  const kept = new Set(
    news.toSorted((a, b) => Number(isMessage(b.item)) - Number(isMessage(a.item))).slice(0, roomForNews),
  );
  const chosen = [
    ...news.flatMap((each) => (kept.has(each) ? each.make : [])),
    ...removed.slice(0, MAX_REMOVED),
    ...renamed.slice(0, 6),
  ].slice(0, max);
  return { changes: chosen.map((make) => make()), total: news.length + removed.length + renamed.length };
}

const isMessage = ({ role, parent }: Item) =>
  [role, parent?.role].some((each) => /^(status|alert|alertdialog|dialog)$/.test(each ?? ''));

/** A message that is written again with the same words counts as a change. */
function isSaidAgain(before: View, was: Item, after: View, item: Item): boolean {
  const [old, now] = [before.layout.runs[was.box.from], after.layout.runs[item.box.from]];
  return /^(status|alert)$/.test(item.role) && now !== undefined && (old?.node !== now.node || wasRewritten(now.node));
}

/** A clock may tick inside a longer line. */
function onlyNoiseDiffers(before: View, was: Item, after: View, item: Item): boolean {
  const runsOf = ({ layout }: View, { box, first, last }: Item) =>
    layout.runs.slice(first?.index ?? box.from, last ? last.index + 1 : Math.min(box.to, box.from + 100));
  const isSteady = ({ box }: Run) =>
    !isNoise(box.element) && (box.element.isConnected || !isNoise((box.parent ?? box).element));
  const steadyText = (runs: Run[]) =>
    runs
      .filter(isSteady)
      .map((run) => run.text)
      .join('\0');
  const [old, now] = [runsOf(before, was), runsOf(after, item)];
  return (
    was.name !== item.name &&
    String(was.states) === String(item.states) &&
    !now.every(isSteady) &&
    steadyText(old) === steadyText(now)
  );
}

/** A removed element has lost its parents, but the view still knows them. */
function noiseAnchor({ box }: Item): Element {
  return (box.parent ?? box).element;
}

function changeOf(view: View, item: Item, was: Item | undefined, shown: Set<Item>, moved: boolean): Change {
  let depth = 0;
  for (let at = item.parent; at && shown.has(at); at = at.parent) depth++;
  const alone =
    depth === 0 && item.operable && item.role !== 'iframe' && (was !== undefined || item.states.includes('unlabelled'));
  const isStale = was !== undefined && item.operable && hasStaleHandle(view, item);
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
  if (item.operable && was.name !== item.name) line.states.push(`was ${quote(was.name, 40)}`);
  else if (isStale) line.states.push('new ref');
  if (moved) {
    const previous = view.items
      .slice(0, item.index)
      .findLast((other) => other.parent === item.parent && other.role === item.role);
    line.states.push(previous ? `moved after ${quote(previous.name, 40)}` : 'moved first');
  }
  return { kind: 'changed', line };
}

/** Pairs each item with its earlier version: by node, else by content (a redraw), else by element (a change). */
function pairUp(before: Item[], after: Item[]): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  const taken = new Set<Item>();
  const pairBy = (keyOf: (item: Item) => unknown, agree: (was: Item, item: Item) => boolean = () => true) => {
    if (pairs.size === after.length || taken.size === before.length) return;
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
    (was, item) => placeOf(was) === placeOf(item),
  );
  pairBy(readingInRow);
  pairBy(
    (item) => item.element,
    (was, item) => was.role === item.role,
  );
  pairBy(placeOf);
  return pairs;
}

/** The fewest items whose moving explains the new order: those outside the longest run that kept theirs. */
function movedItems(before: View, after: View, earlier: Map<Item, Item>): Set<Item> {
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
