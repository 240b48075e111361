// The page as it is drawn: through shadow roots and slots.

import { groupBy, memoised } from './collections.ts';

const closedRoots = new WeakMap<Element, ShadowRoot>();

/** Returns whether the root was unknown until now. */
export function adoptRoot(root: ShadowRoot): boolean {
  if (shadowOf(root.host)) return false;
  closedRoots.set(root.host, root);
  return true;
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

export function childrenOf(element: Element): ArrayLike<Node> {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  return (shadowOf(element) ?? element).childNodes;
}

export function parentOf(node: Node): Element | undefined {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return undefined;
  // `assignedSlot` does not tell of slots in a closed root.
  const slots = closedRoots.get(parent)?.querySelectorAll('slot');
  return (slots && [...slots].find((slot) => slot.assignedNodes().includes(node))) ?? parent;
}

/** The element and those around it, innermost first. */
export function* selfAndAncestors(element: Element | undefined): Generator<Element> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

export function closest(element: Element | undefined, test: string | ((at: Element) => boolean)): Element | undefined {
  for (let at = element; at; at = parentOf(at)) if (typeof test === 'string' ? at.matches(test) : test(at)) return at;
  return undefined;
}

export function holds(outer: Element, inner: Element | undefined): boolean {
  return closest(inner, (at) => at === outer) !== undefined;
}

/** The elements inside, rendered or not, in order. */
export function* descendants(element: Element): Generator<Element> {
  const waiting = [element];
  for (let at = waiting.pop(); at; at = waiting.pop()) {
    if (at !== element) yield at;
    const children = childrenOf(at);
    for (let index = children.length - 1; index >= 0; index--) {
      const child = children[index];
      if (child instanceof Element) waiting.push(child);
    }
  }
}

function innermost(pick: (root: Document | ShadowRoot) => Element | null): Element | undefined {
  let found = pick(document) ?? undefined;
  for (;;) {
    const root = found && shadowOf(found);
    const inner = root && pick(root);
    if (!inner || inner === found || inner.getRootNode() !== root) return found;
    found = inner;
  }
}

export function focusedElement(): Element | undefined {
  return innermost((root) => root.activeElement);
}

export function elementAt(x: number, y: number): Element | undefined {
  return innermost((root) => root.elementFromPoint(x, y));
}

/** The elements that an attribute such as `aria-labelledby` names. */
export function referenced(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.split(/\s+/);
  const root = ids && element.getRootNode();
  if (!ids || !(root instanceof Document || root instanceof ShadowRoot)) return [];
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

const DROPDOWN = '[role=combobox], [role=button]:is([aria-expanded], [aria-haspopup])';

let labelsIn = labelIndex();

/** An element's own `labels` searches its whole document, which for all of a long form takes quadratic time. */
function labelIndex() {
  return memoised((root: Node) =>
    groupBy(Array.from((root as ParentNode).querySelectorAll('label')), (label) => label.control ?? dropdownOf(label)),
  );
}

/** A label cannot be for a dropdown that is made of divs, so its `for` leads nowhere. The dropdown comes right after it. */
function dropdownOf({ htmlFor, nextElementSibling: next }: HTMLLabelElement): Element | null {
  if (!htmlFor || !next) return null;
  const [only, another] = next.matches(DROPDOWN) ? [next] : next.querySelectorAll(DROPDOWN);
  return only && !another && !only.matches('input, button') ? only : null;
}

/** Each walk starts with this, and so `labelsOf` is as fresh as the view. */
export function forgetLabels(): void {
  labelsIn = labelIndex();
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  return labelsIn(element.getRootNode()).get(element) ?? [];
}

/** Whether two elements look like entries of one list. Later classes tend to hold state, so only the first counts. */
export function areTwins(a: Element, b: Element): boolean {
  return a.localName === b.localName && a.classList[0] === b.classList[0];
}
