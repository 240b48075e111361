// What an element is to a person: its role, its name, and the record that it sits in. Never its position.
import { fold, says } from '../lexicon/match.ts';
import { withoutTicking } from '../lexicon/ticking.ts';
import { firstIndexWhere, memoised } from './collections.ts';
import { type Box, contains, type Run } from './layout.ts';
import { isNoise, withoutDigits } from './mutations.ts';
import { DIALOG, FIELDS, LIVE_REGION, TOGGLES } from './roles.ts';
import type { Item } from './structure.ts';
import { areTwins } from './tree.ts';
import type { View } from './view.ts';

/**
 * Which ancestors make up an element's identity, in levels above it. It is fixed once, so that later readings compare.
 */
interface Reach {
  /** Its record, or 0 if it is in none. */
  record: number;
  /** The blocks further out whose titles count. */
  titles: number[];
  /**
   * Whether counts in the record are ignored, as for a stepper's button, which stays the same while its count changes.
   */
  counts: boolean;
}

export interface Identity {
  role: string;
  name: string;
  /** The name is only what its markup calls it, which may change under the pointer. */
  isHint: boolean;
  reach: Reach;
  /** The record's texts. */
  record: string[];
  /** The keys and titles of the record and of those around it. */
  context: string;
}

export const ROW = 'tr, li, article, [role=row], [role=listitem], [role=article]';
const ASIDE = `${LIVE_REGION}, [role=tooltip], [role=combobox], [role=listbox], [role=menu]`;
const KEYS = ['data-id', 'data-key', 'data-row-key', 'row-id'];
const TALLY = /^(.*:\s*)?-?[\d.,]+$|^\d+ \p{L}|\(\d+\)$/u;
export const MAX_RECORD_RUNS = 40;
const MAX_CARD_RUNS = 20;
export const MAX_LEVELS = 30;

export function identityOf(view: View, item: Item, reach = reachOf(view, item)): Identity {
  const record = reach.record > 0 ? ancestor(item.box, reach.record) : undefined;
  const titles = reach.titles.map((height) => textOf(view.layout.runs[ancestor(item.box, height)?.from ?? -1], reach));
  return {
    role: item.role,
    name: item.name,
    isHint: isHinted(item),
    reach,
    record: record ? recordTexts(view, record, reach) : [],
    context: [...keysAround(item.box), ...titles].join('\n'),
  };
}

export function recordTexts(view: View, record: Box, reach: Reach): string[] {
  return recordRuns(record, view).map((run) => textOf(run, reach));
}

function textOf(run: Run | undefined, { counts }: Reach): string {
  return run && counts && TALLY.test(run.text) ? withoutDigits(run.text) : (run?.text ?? '');
}

/** The texts of its record, and the titles further out. Unlike an identity, they hold no key of the page's own. */
export function runsAround(view: View, item: Item): Run[] {
  const reach = reachOf(view, item);
  const record = item.element.matches(ROW) ? item.box : reach.record > 0 && ancestor(item.box, reach.record);
  return [
    ...(record ? recordRuns(record, view) : []),
    ...reach.titles.flatMap((height) => view.layout.runs[ancestor(item.box, height)?.from ?? -1] ?? []),
  ];
}

const isHinted = ({ role, states }: Item) => states.includes('unlabelled') && !FIELDS.has(role) && !TOGGLES.has(role);

/** Under the pointer an element may gain a class, and a tooltip's script may take its title away. */
export function hasName(item: Item, { role, name, isHint }: Identity): boolean {
  if (item.role !== role || item.name === name || !isHinted(item)) return item.role === role && item.name === name;
  if (!isHint) return item.element.matches(':hover');
  const [few = [], many = []] = [name, item.name].map((text) => text.split(' ')).sort((a, b) => a.length - b.length);
  return few.every((word) => many.includes(word));
}

/** Whether `item` is the thing that `identity` describes. */
export function matchesIdentity(view: View, item: Item, identity: Identity): boolean {
  if (!hasName(item, identity)) return false;
  const now = identityOf(view, item, identity.reach);
  if (now.context !== identity.context) return false;
  if (areSame(now.record, identity.record)) return true;
  const steadyRecord = steadyRecordOf(view, item, now);
  if (steadyRecord && areSame(steadyRecord, steadyTexts(identity.record))) return true;
  if (now.record.length !== identity.record.length) return false;
  const differing = now.record.flatMap((text, at) => (text === identity.record[at] ? [] : [at]));

  // A price or a clock may tick inside a record, as long as the rest of it still tells it from all others.
  const runs = recordRuns(ancestor(item.box, identity.reach.record) as Box, view);
  // So may another of its buttons change its label, if other records have that button too.
  const isCommand = (at: number) =>
    (runs[at] as Run).box.element.closest('button, [role=button]') !== null &&
    [identity, now].some(
      ({ record }, isNow) => view.namesakes({ role: 'button', name: record[at] as string }).length > isNow,
    );
  const commands = differing.filter(isCommand);
  if (!differing.every((at) => at > 0 && (commands.includes(at) || isNoise((runs[at] as Run).box.element))))
    return false;
  const steady = (texts: string[]) =>
    texts
      .map((text, at) => (commands.includes(at) ? '' : differing.includes(at) ? withoutDigits(text) : text))
      .join('\n');
  const isLike = (other: Item) => steady(identityOf(view, other, identity.reach).record) === steady(identity.record);
  return isLike(item) && !view.namesakes(item).some((other) => other !== item && isLike(other));
}

const areSame = (a: string[], b: string[]) => a.join('\n') === b.join('\n');
const steadyTexts = (texts: string[]) => withoutTicking(texts).filter(Boolean);

/** A record's texts without "5 minutes ago" and the like. Undefined if nothing else tells it from another record. */
export function steadyRecordOf(view: View, item: Item, { record, context, reach }: Identity): string[] | undefined {
  const steady = steadyTexts(record);
  if (areSame(steady, record)) return steady;
  const wordsOf = (texts: string[]) => fold(texts.join(' '));
  const isAlike = (other: Identity) =>
    other.context === context && wordsOf(steadyTexts(other.record)) === wordsOf(steady);
  const others = view.namesakes(item).filter((other) => other.element !== item.element);
  return others.some((other) => isAlike(identityOf(view, other, reach))) ? undefined : steady;
}

const identityCounts = new WeakMap<Item[], Map<string, Map<string, number>>>();

/** Whether no other item has this identity. The count is kept, so that a long list is read once and not per row. */
export function isUnique(view: View, identity: Identity): boolean {
  const namesakes = view.namesakes(identity);
  if (namesakes.length < 2) return true;
  const keyOf = ({ record, context }: Identity) => [context, ...record].join('\n');
  const byReach = identityCounts.get(namesakes) ?? new Map<string, Map<string, number>>();
  identityCounts.set(namesakes, byReach);
  let counted = byReach.get(JSON.stringify(identity.reach));
  if (!counted) {
    counted = new Map();
    byReach.set(JSON.stringify(identity.reach), counted);
    for (const item of namesakes) {
      const key = keyOf(identityOf(view, item, identity.reach));
      counted.set(key, (counted.get(key) ?? 0) + 1);
    }
  }
  return counted.get(keyOf(identity)) === 1;
}

export function ancestor(box: Box, height: number): Box | undefined {
  let at: Box | undefined = box;
  for (let level = 0; level < height; level++) at = at?.parent;
  return at;
}

/** The record is the nearest row by markup, or the block that repeats around the element's namesakes. */
function reachOf(view: View, item: Item): Reach {
  const namesakesIn = namesakeCounter(view, item);
  const mayGuess = !FIELDS.has(item.role);
  const reach: Reach = { record: 0, titles: [], counts: /^[+−–-]$/.test(item.name) || says(item.name, 'stepper') };
  let recordFrom = item.box.from;
  let plainRow = 0;
  let card = 0;
  for (let box = item.box.parent, height = 1; box?.parent && height < MAX_LEVELS; box = box.parent, height++) {
    const { element, parent } = box;
    if (box.to - box.from === item.box.to - item.box.from) continue;
    const isAlone = reach.record === 0 && namesakesIn(box) === 0;
    const repeats = namesakesIn(parent) > namesakesIn(box) && hasTwinWhere(view, box, (twin) => namesakesIn(twin) > 0);
    if (isAlone && (repeats || element.matches(ROW) || keyIn(box))) {
      reach.record = height;
      recordFrom = box.from;
    } else if (box.from < recordFrom && (element.matches(`${ROW}, ${DIALOG}`) || (repeats && reach.record > 0))) {
      reach.titles.push(height);
    } else if (isAlone && mayGuess) {
      if (!plainRow && isPlainRow(box, parent) && !isButtonBar(view, box)) plainRow = height;
      if (!card && box.from < recordFrom && isCard(view, box)) card = height;
    }
  }
  if (reach.record > 0 || plainRow + card === 0) return reach;
  return { record: plainRow, titles: card && !plainRow ? [card, ...reach.titles] : reach.titles, counts: true };
}

/** Counts the other items of this role and name in a box. */
function namesakeCounter(view: View, item: Item): (box: Box) => number {
  const all = view.namesakes(item);
  const before = (index: number) => firstIndexWhere(all, (other) => other.box.index >= index);
  const isListed = view.items[item.index]?.role === item.role && view.items[item.index]?.name === item.name;
  return (box) => before(box.end) - before(box.index) - Number(isListed && contains(box, item.box));
}

/** Rows may alternate with separators or detail rows, so more than the next sibling is tried. */
function hasTwinWhere({ layout }: View, { element }: Box, test: (twin: Box) => boolean): boolean {
  return [(at: Element) => at.previousElementSibling, (at: Element) => at.nextElementSibling].some((next) => {
    for (let other = next(element), steps = 0; other && steps < 20; other = next(other), steps++) {
      const twin = other.localName === element.localName ? layout.boxOf.get(other) : undefined;
      if (twin && test(twin)) return true;
    }
    return false;
  });
}

/** A small block under a heading of its own. */
function isCard({ layout }: View, { element, from, to }: Box): boolean {
  return (
    to - from <= MAX_CARD_RUNS &&
    element !== document.body &&
    layout.runs[from]?.box.element.closest('h2, h3, h4, h5, h6') instanceof Element
  );
}

/** A row with no row markup and no namesake: one short line, whose siblings, if any, look the same. */
function isPlainRow({ element, from, to }: Box, parent: Box): boolean {
  if (to - from > 8 || parent.element === document.body || element.matches('form, body')) return false;
  const siblings = [...parent.element.children].slice(0, 10);
  if (!siblings.every((sibling) => areTwins(sibling, element))) return false;
  return element.getBoundingClientRect().height < 64;
}

/** Nothing but buttons, under a form's fields. Their labels follow what is typed, and name no record. */
function isButtonBar({ layout }: View, box: Box): boolean {
  const hasOnlyButtons = layout.runs
    .slice(box.from, box.to)
    .every((run) => run.box.element.closest('button, [role=button]'));
  const around = ancestor(box, 3) ?? box;
  const isEditor = ({ element, index }: Box) => index < box.index && element.matches('textarea, [contenteditable]');
  return (
    hasOnlyButtons &&
    (box.element.closest('form') !== null || layout.boxes.slice(around.index, around.end).some(isEditor))
  );
}

/** A record's own words: no field values, no messages that come and go, and no submenu. */
const recordRuns = memoised((record: Box, { layout }: View): Run[] => {
  const isEntry = record.element.localName === 'li';
  const isSubmenu = (box: Box) =>
    /^[uo]l$/.test(box.element.localName) &&
    (isEntry || floats(box) || (box.parent !== record && floats(box.parent as Box)));
  const isOwn = (inner: Box) => {
    for (let box = inner; box !== record; box = box.parent as Box) if (isSubmenu(box) || isAside(box)) return false;
    return true;
  };
  return layout.runs
    .slice(record.from, Math.min(record.to, record.from + MAX_RECORD_RUNS))
    .filter(({ seen, box }) => seen && !box.editable && isOwn(box));
});

const isAside = memoised(({ element }: Box) => element.matches(ASIDE));
const floats = memoised(({ element }: Box) => /absolute|fixed/.test(getComputedStyle(element).position));
const keyIn = memoised(({ element }: Box) => {
  const attribute = KEYS.find((each) => element.hasAttribute(each));
  return attribute && (element.getAttribute(attribute) ?? undefined);
});

function keysAround(box: Box): string[] {
  const keys = [];
  for (let at: Box | undefined = box, level = 0; at && level < MAX_LEVELS; at = at.parent, level++)
    keys.push(keyIn(at));
  return keys.filter((key) => key !== undefined);
}
