import { groupBy } from './collections.ts';
import { newItem, readItems } from './items.ts';
import { type Box, type Layout, textIn } from './layout.ts';
import { flushMutations, mutations, observe } from './mutations.ts';
import { MAX_NAME_CHARS, nameOf } from './names.ts';
import { rechecker } from './recheck.ts';
import { roleOf } from './roles.ts';
import { statesOf } from './states.ts';
import type { Item } from './structure.ts';
import { closest, forgetLabels } from './tree.ts';
import { readLayout } from './walk.ts';

/** A walk this short is repeated when in doubt, which also catches what a recheck misses. */
const CHEAP_WALK_MS = 40;

/** The page at one moment. It never changes, so two views can be compared. */
export class View {
  readonly layout: Layout;
  readonly items: Item[];
  readonly #byElement = new Map<Element, Item>();
  #namesakes: Map<string, Item[]> | undefined;

  constructor() {
    forgetLabels();
    this.layout = readLayout();
    this.items = readItems(this.layout);
    for (const item of this.items) {
      if (item.role !== 'text' || !this.#byElement.has(item.element)) this.#byElement.set(item.element, item);
    }
  }

  /** The element's line in the snapshot, if it has one. */
  listed(element: Element): Item | undefined {
    return this.#byElement.get(element);
  }

  /** The element's line, or one made for it if it is a mere wrapper or is hidden. */
  itemFor(element: Element): Item {
    const listed = this.listed(element);
    if (listed && listed.role !== 'text') return listed;
    const own = this.layout.boxOf.get(element);
    const around = closest(element, (at) => this.layout.boxOf.has(at));
    const box = (around ? this.layout.boxOf.get(around) : this.layout.boxes[0]) as Box;
    const role = roleOf(element) || (listed ? 'text' : element.localName.replace(/[^\w-]/g, ''));
    const name = nameOf(this.layout, element, role)?.text ?? (own ? textIn(this.layout, own, MAX_NAME_CHARS) : '');
    const item = newItem(box, role, name.slice(0, MAX_NAME_CHARS), element);
    return { ...item, states: statesOf(element, role), index: listed?.index ?? -1 };
  }

  /** The items of this role and name, in order. */
  namesakes({ role, name }: Pick<Item, 'role' | 'name'>): Item[] {
    this.#namesakes ??= groupBy(this.items, (item) => `${item.role} ${item.name}`);
    return this.#namesakes.get(`${role} ${name}`) ?? [];
  }
}

interface Walk {
  view: View;
  mutations: number;
  isCheap: boolean;
  stillHolds(): boolean;
  /** What must be done before it is used again. */
  due?: 'recheck' | 'repeat' | undefined;
}

let last: Walk | undefined;

/**
 * The page as it is now. It reuses the last walk, unless the DOM has mutated or a recheck or a repeat says otherwise.
 */
export function currentView(): View {
  flushMutations();
  if (last?.mutations === mutations.any && (!last.due || (last.due === 'recheck' && last.stillHolds()))) {
    last.due = undefined;
    return last.view;
  }
  const started = performance.now();
  const view = new View();
  for (const root of view.layout.roots) observe(root);
  const isCheap = performance.now() - started < CHEAP_WALK_MS;
  last = { view, mutations: mutations.any, isCheap, stillHolds: rechecker(view.layout) };
  return view;
}

/** Has the last walk rechecked before its next use, since styles and field values can change without a mutation. */
export function recheckViewLater(): void {
  if (last) last.due ??= 'recheck';
}

/** For after input, and before a snapshot: has the last walk repeated if it was cheap, and else rechecked. */
export function refreshViewLater(): void {
  if (last) last.due = last.isCheap ? 'repeat' : 'recheck';
}

/** Walks now, if that is cheap, while there is nothing to do but wait. Says whether it did. */
export function walkAhead(): boolean {
  if (!last?.isCheap) return false;
  refreshViewLater();
  currentView();
  return true;
}

/** The shadow roots that the last walk found, without walking again. */
export function knownRoots(): ShadowRoot[] {
  return last?.view.layout.roots ?? [];
}

export function dropView(): void {
  last = undefined;
}
