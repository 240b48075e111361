import type { Change } from '../contracts/lines.ts';
import { quote, shorten } from '../text/text.ts';
import { isNamelessTwin } from './folds.ts';
import { hasStaleHandle, lineOf, loneLine, recordOf } from './handles.ts';
import type { Run } from './layout.ts';
import { isNoise, wasRewritten } from './mutations.ts';
import { landmarkOf, movedItems, pairUp, reading } from './pairing.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';

const MAX_REMOVED = 6;
const MAX_TWINS = 10;
/** A reply that is a few lines over its length is cheaper than the snapshot that its reader would take. */
const SLACK = 1.25;

/**
 * The lines that differ between two views: how many, and the first `max` of them, with the removed ones after the new.
 */
export function diffViews(before: View, after: View, max: number): { changes: Change[]; total: number } {
  if (before === after) return { changes: [], total: 0 };
  const earlier = pairUp(before, after);
  const survivors = new Set(earlier.values());
  const moved = movedItems(before, after, earlier);
  const shown = new Set<Item>();
  const news: { item: Item; make: () => Change }[] = [];
  const renamed: (() => Change)[] = [];

  // That one link is now the current one says that the one before is not.
  const isCurrent = ({ states }: Item) => states.includes('current');
  const hasNewCurrent = [...earlier].some(([item, was]) => isCurrent(item) && !isCurrent(was));
  const hasHandedOn = (was: Item, item: Item) =>
    hasNewCurrent &&
    isCurrent(was) &&
    !moved.has(item) &&
    reading({ ...was, states: was.states.filter((state) => state !== 'current') }) === reading(item);

  for (const item of after.items) {
    const was = earlier.get(item);
    const isRepeated = was !== undefined && reading(was) === reading(item) && isSaidAgain(before, was, after, item);
    const differs = !was || isRepeated || moved.has(item) || reading(was) !== reading(item);
    if (was && hasHandedOn(was, item)) continue;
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
        line: {
          depth: 0,
          role: item.role,
          name: shorten(item.name, item.role === 'row' ? 200 : 80),
          states: [],
          within: recordOfGone(before, item),
        },
      }),
    );

  // Where nothing is left, a list of what went would be the old page again.
  if (survivors.size === 0 && removed.length > 2)
    removed.splice(0, removed.length, () => ({
      kind: 'removed',
      line: { depth: 0, role: 'everything else', name: '', states: [] },
    }));

  const room = news.length + removed.length <= max * SLACK ? Math.floor(max * SLACK) : max;
  const roomForNews = Math.max(room - Math.min(removed.length, 2), 0);
  // A message, or the button that ends a panel, is often last in the document, and must not be cut for the rows before it.
  const rank = ({ item }: { item: Item }) => importanceOf(after, item);
  const isRepeat = ({ item }: { item: Item }, at: number) =>
    at >= MAX_TWINS && news.slice(at - MAX_TWINS, at).every((other) => isNamelessTwin(item, other.item));
  const kept = new Set(
    news
      .filter((each, at) => !isRepeat(each, at))
      .sort((a, b) => rank(b) - rank(a))
      .slice(0, roomForNews),
  );
  const chosen = [
    ...news.flatMap((each) => (kept.has(each) ? each.make : [])),
    ...removed.slice(0, MAX_REMOVED),
    ...renamed.slice(0, 6),
  ].slice(0, room);
  return { changes: chosen.map((make) => make()), total: news.length + removed.length + renamed.length };
}

/** What a reply keeps first: messages, then the buttons that no other is named like, then the rest of a dialog. */
function importanceOf(view: View, item: Item): number {
  const isIn = (roles: RegExp) => roles.test(item.role) || roles.test(item.parent?.role ?? '');
  if (isIn(/^(status|alert)$/) || item.role.endsWith('dialog')) return 3;
  if (item.role === 'button' && item.parent?.role !== 'row' && view.namesakes(item).length === 1) return 2;
  return Number(isIn(/dialog$/));
}

/** Elements that have left the page have lost their neighbours, by which a record is otherwise known. */
function recordOfGone(view: View, item: Item): string | undefined {
  const landmark = view.namesakes(item).length > 1 && !item.element.isConnected ? landmarkOf(view, item) : undefined;
  const record = recordOf(view, item);
  return !landmark || record?.includes(landmark.slice(0, 20)) ? record : shorten(landmark, 60);
}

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
  const lost = was.states.filter((state) => !item.states.includes(state) && /^(?!filled|unlabelled)\w+$/.test(state));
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
