// An element's ARIA properties. A custom element may state them through its `ElementInternals`, with no attribute.
import { ASK_INTERNALS, INTERNALS_ARE } from './probe-channel.ts';

type Property =
  'role' | `aria${'Label' | 'Checked' | 'Pressed' | 'Selected' | 'Expanded' | 'Disabled' | 'ValueNow' | 'ValueText'}`;

export function ariaOf(element: Element, property: Property): string | null {
  return element[property] ?? (element.localName.includes('-') ? (internalsOf(element)[property] ?? null) : null);
}

function internalsOf(element: Element): Partial<Record<Property, string | null>> {
  let answer = '{}';
  const hear = (event: Event) => {
    answer = String((event as CustomEvent).detail);
  };
  addEventListener(INTERNALS_ARE, hear);
  element.dispatchEvent(new Event(ASK_INTERNALS));
  removeEventListener(INTERNALS_ARE, hear);
  try {
    return JSON.parse(answer, (key, value) => (key === '' || typeof value === 'string' ? value : undefined)) ?? {};
  } catch {
    // The page may send this event too.
    return {};
  }
}
