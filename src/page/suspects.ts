import { isSeen } from './layout.ts';
import { shadowOf } from './tree.ts';
import type { View } from './view.ts';

const HOSTS = new Set(['div', 'span', 'section', 'article', 'aside', 'header', 'footer', 'main', 'nav', 'p']);
const MAX_SUSPECTS_AT_ONCE = 200;

const cleared = new WeakSet<Element | View>();

/**
 * Elements that may have a closed shadow root, which only CDP can see: custom elements, and empty ones that take
 * up room. Each is named once.
 */
export function suspectsIn(view: View): Element[] {
  if (cleared.has(view)) return [];
  const suspects = [];
  for (const box of view.layout.boxes) {
    const { element, tag } = box;
    const isCustom = tag.includes('-');
    const isEmpty =
      box.end === box.index + 1 && HOSTS.has(tag) && (box.from === box.to || element.childElementCount > 0);
    if (!(isCustom || isEmpty) || cleared.has(element) || shadowOf(element) || !isSeen(box)) continue;
    const { width, height } = element.getBoundingClientRect();
    if (width < 12 || height < 12) continue;
    cleared.add(element);
    if (suspects.push(element) === MAX_SUSPECTS_AT_ONCE) return suspects;
  }
  cleared.add(view);
  return suspects;
}
