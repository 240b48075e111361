// Handles are the page's half of refs: an element, and the identity that it had when it was shown.
import type { Resolved } from '../contracts/engine.ts';
import type { Handle, Line } from '../contracts/lines.ts';
import { quote, shorten } from '../text/text.ts';
import { type Identity, identityOf, isUnique, matchesIdentity } from './identity.ts';
import { idOf } from './nodes.ts';
import { type BlockPosition, isAt, positionOf } from './position.ts';
import { CONTROLS } from './roles.ts';
import type { Item } from './structure.ts';
import type { View } from './view.ts';

interface Held {
  element: WeakRef<Element>;
  identity: Identity;
  place: BlockPosition;
  /** Only an element whose identity was unique can be found again after a redraw. */
  unique: boolean;
}

const MAX_HANDLES = 100_000;

const held = new Map<Handle, Held>();
const latest = new WeakMap<Element, Handle>();
/** By role, name and record: lets a redrawn element keep its ref from one snapshot to the next. */
const ofUnique = new Map<string, Handle>();
let lastHandle = 0;

export function newHandle(): Handle {
  return ++lastHandle;
}

const keyOf = ({ role, name, record, context }: Identity) => [role, name, context, ...record].join('\n');

function fits(view: View, item: Item, { identity, place }: Held): boolean {
  return matchesIdentity(view, item, identity) && isAt(view, item, identity, place);
}

function handleOf(view: View, shown: Item): Handle {
  const item = view.itemFor(shown.element);
  const known = latest.get(item.element);
  const entry = known === undefined ? undefined : held.get(known);
  if (known !== undefined && entry && fits(view, item, entry)) return known;

  const identity = identityOf(view, item);
  const unique = item.index >= 0 && isUnique(view, identity);
  const earlier = unique ? ofUnique.get(keyOf(identity)) : undefined;
  const former = held.get(earlier ?? 0);
  const wasReplaced = former && !former.element.deref()?.isConnected && isAt(view, item, former.identity, former.place);
  const handle = earlier && wasReplaced ? earlier : newHandle();
  held.set(handle, { element: new WeakRef(item.element), identity, place: positionOf(view, item, identity), unique });
  latest.set(item.element, handle);
  if (unique) ofUnique.set(keyOf(identity), handle);
  forgetOldest();
  return handle;
}

function forgetOldest(): void {
  for (const [handle, { identity }] of held) {
    if (held.size <= MAX_HANDLES) return;
    held.delete(handle);
    ofUnique.delete(keyOf(identity));
  }
}

/** Whether the element has a ref whose identity it no longer matches. */
export function hasStaleHandle(view: View, item: Item): boolean {
  const entry = held.get(latest.get(item.element) ?? 0);
  return entry !== undefined && !fits(view, view.itemFor(item.element), entry);
}

/** An item as a line with no ref. */
export function bareLine({ role, name, states, value, depth }: Item): Line {
  return { depth, role, name, states: [...states], ...(value === undefined ? {} : { value }) };
}

/** An item as a line of a snapshot. */
export function lineOf(view: View, item: Item): Line {
  const line = bareLine(item);
  if (item.operable) line.handle = handleOf(view, item);
  if (item.role === 'iframe') line.frame = idOf(item.element);
  return line;
}

/** An item as a line that stands alone: it always has a ref, and names its record if it has namesakes. */
export function loneLine(view: View, item: Item): Line {
  return { ...bareLine(item), depth: 0, handle: handleOf(view, item), within: recordOf(view, item) };
}

/** The words that tell an item from its namesakes, if it has any. */
export function recordOf(view: View, item: Item): string | undefined {
  if (item.index < 0 && !CONTROLS.has(item.role)) return lineAround(view, item);
  if (view.namesakes(item).length < 2 && !(item.role === 'button' && item.states.includes('unlabelled')))
    return undefined;
  const record = identityOf(view, item).record.filter((text) => text !== item.name);
  return shorten(record.join(' ') || (item.parent?.name ?? ''), 60) || undefined;
}

/** The sentence around a piece of plain text, so that it is not mistaken for a control of the same name. */
function lineAround(view: View, { box, name }: Item): string | undefined {
  const line = view.items.findLast(({ first }) => first !== undefined && first.index <= box.from);
  return name && line?.name.includes(name) && line.name !== name ? shorten(line.name, 60) : undefined;
}

export function resolve(view: View, handle: Handle): Resolved {
  const entry = held.get(handle);
  if (!entry) return { stale: 'it names no element', current: [] };
  const { identity } = entry;
  const element = entry.element.deref();
  const found = (item: Item, rebound: boolean) => ({ node: idOf(item.element), line: loneLine(view, item), rebound });

  const item = element?.isConnected ? view.itemFor(element) : undefined;
  if (item && fits(view, item, entry)) return found(item, false);
  // A hidden element has no record to compare. No action can use it until it shows, and it is then checked again.
  if (item && !view.layout.boxOf.get(item.element)?.drawn && !view.listed(item.element)) {
    const line = { depth: 0, role: identity.role, name: identity.name, states: item.states, handle };
    return { node: idOf(item.element), line, rebound: false };
  }

  const replacements = view.namesakes(identity).filter((other) => fits(view, view.itemFor(other.element), entry));
  const [replacement] = replacements;
  if (!item && replacement && replacements.length === 1 && entry.unique) {
    entry.element = new WeakRef(replacement.element);
    entry.place = positionOf(view, view.itemFor(replacement.element), identity);
    latest.set(replacement.element, handle);
    return found(replacement, true);
  }
  const current = (replacements.length > 0 || !item ? replacements : [item])
    .slice(0, 5)
    .map((other) => loneLine(view, other));
  return { stale: whyStale(view, item, identity, replacements.length), current };
}

function whyStale(view: View, item: Item | undefined, identity: Identity, replacements: number): string {
  if (!item)
    return replacements > 0 ? 'it was redrawn, and cannot be told from others like it' : 'it has left the page';
  if (item.name !== identity.name || item.role !== identity.role)
    return `it is now ${item.role} ${quote(item.name, 60)}`;
  const record = identityOf(view, item, identity.reach).record.join(' ');
  return record && !matchesIdentity(view, item, identity)
    ? `its record now reads ${quote(record, 80)}`
    : 'it now belongs to another record';
}
