import { groupBy, remembered } from './collections.ts';
import { blank, readItems } from './items.ts';
import { type Box, type Layout, readLayout, textIn } from './layout.ts';
import { flushMutations, mutations, observe } from './mutations.ts';
import { MAX_NAME_CHARS, nameOf } from './names.ts';
import { roleOf } from './roles.ts';
import { checkedOf, statesOf } from './states.ts';
import type { Item } from './structure.ts';
import { closest, forgetLabels } from './tree.ts';

/** A walk this short is simply repeated, which also catches what no check for reuse can. */
const CHEAP_WALK_MS = 40;
const SEEN = { visibilityProperty: true, opacityProperty: true };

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
    const item = blank(box, role, name.slice(0, MAX_NAME_CHARS));
    return { ...item, element, node: element, states: statesOf(element, role), index: listed?.index ?? -1 };
  }

  /** The items of this role and name, in order. */
  namesakes({ role, name }: Pick<Item, 'role' | 'name'>): Item[] {
    this.#namesakes ??= groupBy(this.items, (item) => `${item.role} ${item.name}`);
    return this.#namesakes.get(`${role} ${name}`) ?? [];
  }
}

let last: { view: View; mutations: number; signature?: string; doubted: boolean } | undefined;

/** The page as it is now: the last walk, unless the DOM has changed or `doubtView` was called since. */
export function currentView(): View {
  flushMutations();
  if (
    last?.mutations === mutations.any &&
    (!last.doubted || (last.signature && last.signature === signatureOf(last.view)))
  ) {
    last.doubted = false;
    return last.view;
  }
  const started = performance.now();
  const view = new View();
  for (const root of view.layout.roots) observe(root);
  const costly = performance.now() - started > CHEAP_WALK_MS;
  last = { view, mutations: mutations.any, signature: costly ? signatureOf(view) : undefined, doubted: false };
  return view;
}

/** Styles and field values change without a mutation, so the next `currentView` must look for itself. */
export function doubtView(): void {
  if (last) last.doubted = true;
}

/** The shadow roots that the last walk found, without walking again. */
export function knownRoots(): ShadowRoot[] {
  return last?.view.layout.roots ?? [];
}

export function dropView(): void {
  last = undefined;
}

/** With no mutation, a view's elements stay the same. */
const elementsOf = remembered(({ layout }: View) => {
  const all = (selector: string) => [document, ...layout.roots].flatMap((root) => [...root.querySelectorAll(selector)]);
  return { elements: all('*'), fields: all('input, textarea, option') as HTMLInputElement[] };
});

/** What can change without a mutation, in a form that is far cheaper to read than a walk. */
function signatureOf(view: View): string {
  const { elements, fields } = elementsOf(view);
  let shown = 0;
  for (const element of elements)
    shown = (Math.imul(shown, 31) + (element.checkVisibility(SEEN) ? 1 : 2) + (element.shadowRoot ? 2 : 0)) | 0;
  const values = fields.flatMap((field) => [field.value, checkedOf(field), field.matches(':checked, :user-invalid')]);
  return [innerWidth, document.documentElement?.scrollHeight, shown, ...values].join('\0');
}
