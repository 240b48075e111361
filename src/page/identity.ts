// What an element is to a person: its role, its name, and the record that it sits in. Never its position.
import { type Box, contains, type Run } from './layout.ts';
import { isNoise, withoutDigits } from './mutations.ts';
import { DIALOG, FIELDS, LIVE_REGION } from './roles.ts';
import type { Item } from './structure.ts';
import { areTwins, closest } from './tree.ts';
import type { View } from './view.ts';

export interface Identity {
  role: string;
  name: string;
  /** How many levels above the element its record begins, or 0 if it is in none. */
  height: number;
  /** The record's texts. */
  record: string[];
  /** The keys and titles of the record and of those around it. */
  context: string;
}

const ROW = 'tr, li, article, [role=row], [role=listitem], [role=article]';
const KEYS = ['data-id', 'data-key', 'data-row-key', 'row-id'];
const MAX_RECORD_RUNS = 40;
const MAX_LEVELS = 30;

export function identityOf(view: View, item: Item, height = recordHeight(view, item)): Identity {
  const record = ancestor(item.box, height);
  return {
    role: item.role,
    name: item.name,
    height,
    record: height > 0 && record ? recordRuns(view, record).map((run) => run.text) : [],
    context: contextOf(view, item.box, record ?? item.box),
  };
}

/** Whether `item` is the thing that `identity` describes. */
export function answersTo(view: View, item: Item, identity: Identity): boolean {
  if (item.role !== identity.role || item.name !== identity.name) return false;
  const now = identityOf(view, item, identity.height);
  if (now.context !== identity.context || now.record.length !== identity.record.length) return false;
  const differing = now.record.flatMap((text, at) => (text === identity.record[at] ? [] : [at]));
  if (differing.length === 0) return true;

  // A price or a clock may tick inside a record, as long as the rest of it still tells it from all others.
  const runs = recordRuns(view, ancestor(item.box, identity.height) as Box);
  if (!differing.every((at) => at > 0 && isNoise((runs[at] as Run).box.element))) return false;
  const steady = (texts: string[]) =>
    texts.map((text, at) => (differing.includes(at) ? withoutDigits(text) : text)).join('\n');
  const isLike = (other: Item) => steady(identityOf(view, other, identity.height).record) === steady(identity.record);
  return isLike(item) && !view.namesakes(item).some((other) => other !== item && isLike(other));
}

const censuses = new WeakMap<Item[], Map<number, Map<string, number>>>();

/** Whether no other item has this identity. The count is kept, so that a long list is read once and not per row. */
export function isUnique(view: View, identity: Identity): boolean {
  const namesakes = view.namesakes(identity);
  if (namesakes.length < 2) return true;
  const keyOf = ({ record, context }: Identity) => [context, ...record].join('\n');
  const byHeight = censuses.get(namesakes) ?? new Map<number, Map<string, number>>();
  censuses.set(namesakes, byHeight);
  let census = byHeight.get(identity.height);
  if (!census) {
    census = new Map();
    byHeight.set(identity.height, census);
    for (const item of namesakes) {
      const key = keyOf(identityOf(view, item, identity.height));
      census.set(key, (census.get(key) ?? 0) + 1);
    }
  }
  return census.get(keyOf(identity)) === 1;
}

function ancestor(box: Box, height: number): Box | undefined {
  let at: Box | undefined = box;
  for (let level = 0; level < height; level++) at = at?.parent;
  return at;
}

/** The record is the nearest row by markup, or the block that repeats around the element's namesakes. */
function recordHeight(view: View, item: Item): number {
  const neighbours = neighboursOf(view, item);
  let plainRow = 0;
  for (let box = item.box.parent, height = 1; box?.parent && height < MAX_LEVELS; box = box.parent, height++) {
    const { element, parent } = box;
    if (neighbours.some((other) => contains(box as Box, other.box))) break;
    const texts = box.to - box.from - (item.box.to - item.box.from);
    if (texts === 0) continue;
    const repeats = neighbours.some((other) => isInTwin(other.box, box as Box));
    if (repeats || element.matches(ROW) || keyOf(element)) return height;
    if (!plainRow && !FIELDS.has(item.role) && isPlainRow(box, parent)) plainRow = height;
  }
  return plainRow;
}

function neighboursOf(view: View, item: Item): Item[] {
  const all = view.namesakes(item);
  let [low, high] = [0, all.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((all[middle] as Item).box.index < item.box.index) low = middle + 1;
    else high = middle;
  }
  return all.slice(Math.max(0, low - 1), low + 2).filter((other) => other.element !== item.element);
}

function isInTwin(inner: Box, box: Box): boolean {
  if (!box.parent || !contains(box.parent, inner)) return false;
  let twin = inner;
  while (twin.parent && twin.parent !== box.parent) twin = twin.parent;
  return twin.element.localName === box.element.localName;
}

/** A row that neither markup nor a namesake gives away: one short line, alone in its list or among its like. */
function isPlainRow({ element, from, to }: Box, parent: Box): boolean {
  if (to - from > 8 || parent.element === document.body || element.matches('form, body')) return false;
  const siblings = [...parent.element.children].slice(0, 10);
  if (!siblings.every((sibling) => areTwins(sibling, element))) return false;
  return element.getBoundingClientRect().height < 64;
}

/** A record's own words: no field values, no messages that come and go, and no submenu. */
function recordRuns({ layout }: View, record: Box): Run[] {
  const isBoundary = (at: Element) =>
    at === record.element ||
    (at.matches('li') && record.element.matches('li')) ||
    at.matches(`${LIVE_REGION}, [role=tooltip], [role=combobox], [role=listbox], [role=menu]`);
  return layout.runs
    .slice(record.from, Math.min(record.to, record.from + MAX_RECORD_RUNS))
    .filter(({ seen, box }) => seen && !box.editable && closest(box.element, isBoundary) === record.element);
}

function keyOf(element: Element): string | undefined {
  for (const attribute of KEYS)
    if (element.hasAttribute(attribute)) return element.getAttribute(attribute) ?? undefined;
  return undefined;
}

function contextOf({ layout }: View, box: Box, record: Box): string {
  const parts = [];
  for (let at: Box | undefined = box, level = 0; at && level < MAX_LEVELS; at = at.parent, level++) {
    const key = keyOf(at.element);
    if (key) parts.push(key);
    const title = layout.runs[at.from];
    if (title && at.from < record.from && at.element.matches(`${ROW}, ${DIALOG}`)) parts.push(title.text);
  }
  return parts.join('\n');
}
