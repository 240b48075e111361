// Scrolls a list to read it, and puts everything back afterwards.
import { hasExpired } from '../guard.ts';
import { selfAndAncestors } from '../tree.ts';

const before = new Map<Element, { left: number; top: number }>();

export function scrollList(scroller: Element, axis: 'down' | 'across', position: number): void {
  if (hasExpired()) return;
  for (const at of selfAndAncestors(scroller))
    if (!before.has(at)) before.set(at, { left: at.scrollLeft, top: at.scrollTop });
  // An endless list loads more when its end comes into the viewport, and so it must be in there itself.
  if (axis === 'down' && scroller !== document.scrollingElement)
    scroller.scrollIntoView({ block: 'end', inline: 'nearest', behavior: 'instant' });
  const left = getComputedStyle(scroller).direction === 'rtl' ? -position : position;
  scroller.scrollTo({ ...(axis === 'down' ? { top: position } : { left }), behavior: 'instant' });
}

export function scrollBack(): void {
  for (const [element, position] of before) element.scrollTo({ ...position, behavior: 'instant' });
  before.clear();
}
