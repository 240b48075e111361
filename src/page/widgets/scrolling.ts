import type { ScrollPosition } from '../../contracts/widgets.ts';
import { hasExpired } from '../guard.ts';
import { contains } from '../layout.ts';
import { FIELDS, roleOf } from '../roles.ts';
import { closest, holds } from '../tree.ts';
import type { View } from '../view.ts';

function canScroll(element: Element): boolean {
  const { overflowX, overflowY } = getComputedStyle(element);
  return (
    (/auto|scroll/.test(overflowY) && element.scrollHeight > element.clientHeight + 1) ||
    (/auto|scroll/.test(overflowX) && element.scrollWidth > element.clientWidth + 1)
  );
}

/** The element, else the largest area in it, else the nearest around it. Many applications scroll a pane, not the page. */
function scrollerOf({ layout }: View, element: Element | undefined): Element {
  const page = document.scrollingElement ?? document.documentElement;
  if (element ? canScroll(element) && !element.matches('html, body') : page.scrollHeight > page.clientHeight + 1)
    return element ?? page;
  const outer = layout.boxOf.get(element ?? document.documentElement);
  const area = ({ clientWidth, clientHeight }: Element) => clientWidth * clientHeight;
  const inside = layout.boxes.filter((box) => box.scrolls && outer && contains(outer, box)).map((box) => box.element);
  const found = inside.sort((a, b) => area(b) - area(a))[0] ?? closest(element, canScroll);
  return !found ||
    found === document.documentElement ||
    (found === document.body && found.scrollTop === 0 && page.scrollHeight > page.clientHeight)
    ? page
    : found;
}

/** An area in the element that holds more than it shows, and has no scrollbar: a virtual list, or a map. */
function clippedIn({ layout }: View, element: Element): Element | undefined {
  const box = layout.boxOf.get(element);
  const isClipped = (at: Element) =>
    at.clientHeight > element.clientHeight / 2 &&
    at.scrollHeight > at.clientHeight + 4 &&
    getComputedStyle(at).overflowY === 'hidden';
  const inside = box ? layout.boxes.slice(box.index, box.end) : [];
  return inside.find((each) => each.sight.special && isClipped(each.element))?.element;
}

export function scrollPosition(view: View, element: Element | undefined): ScrollPosition {
  const scroller = scrollerOf(view, element);
  // The wheel would change a field's value.
  const mayTakeWheel = element && !holds(element, scroller) && !FIELDS.has(roleOf(element));
  const clipped = mayTakeWheel ? clippedIn(view, element) : undefined;
  const isPage = scroller === document.scrollingElement;
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = clipped ?? scroller;
  const isFixed = scrollHeight <= clientHeight + 1 && scrollWidth <= clientWidth + 1;
  return {
    wheel: clipped ? 'only' : isPage && (mayTakeWheel || isFixed) ? 'first' : undefined,
    x: Math.round(scrollLeft),
    y: Math.round(scrollTop),
    maxX: scrollWidth - clientWidth,
    maxY: scrollHeight - clientHeight,
    pageX: clientWidth,
    pageY: clientHeight,
  };
}

export function scrollTo(view: View, element: Element | undefined, left: number, top: number): void {
  if (!hasExpired()) scrollerOf(view, element).scrollTo({ left, top, behavior: 'instant' });
}

export function reveal(element: Element): void {
  if (!hasExpired()) element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
}
