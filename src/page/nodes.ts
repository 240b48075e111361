import type { NodeId } from '../contracts/lines.ts';

const ids = new WeakMap<Element, NodeId>();
const elements = new Map<NodeId, WeakRef<Element>>();
const collected = new FinalizationRegistry<NodeId>((id) => elements.delete(id));
let lastId = 0;

export function idOf(element: Element): NodeId {
  let id = ids.get(element);
  if (id === undefined) {
    id = ++lastId;
    ids.set(element, id);
    elements.set(id, new WeakRef(element));
    collected.register(element, id);
  }
  return id;
}

/** An element that was garbage-collected is returned as a detached one, like any other that has left the page. */
export function elementOf(id: NodeId): Element {
  return elements.get(id)?.deref() ?? document.createElement('span');
}

/**
 * The driver's search for listeners also reaches into same-origin frames. An element that it finds there gets the
 * prototype of the outer window, and so fails every `instanceof` in its own. This gives it the right one.
 */
export function restorePrototype(node: Node): node is Element {
  if (node.nodeType !== Node.ELEMENT_NODE) return false;
  const own = Reflect.get(window, Object.getPrototypeOf(node).constructor.name);
  if (own && !(node instanceof Element)) Object.setPrototypeOf(node, own.prototype);
  return node instanceof Element;
}
