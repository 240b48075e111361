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

/** A collected element reads as any other that has left the page. */
export function elementOf(id: NodeId): Element {
  return elements.get(id)?.deref() ?? document.createElement('span');
}
