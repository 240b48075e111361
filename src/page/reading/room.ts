// Where a list's rows stand in the area that scrolls them, and how much space it keeps for rows that are not drawn.
import type { Dataset, ScrollAxis, Span } from '../../contracts/datasets.ts';
import { type Box, contains } from '../layout.ts';
import { idOf } from '../nodes.ts';
import { boxesAround } from './values.ts';

/** A box that overflows by less has a stray margin, and is not what a person scrolls. */
const MIN_OVERFLOW = 40;

const pageScroller = () => document.scrollingElement ?? document.documentElement;

/** Some lists hide their overflow, and draw a scroll bar of their own. */
function canScroll(overflow: string, content: number, viewport: number): boolean {
  if (content < viewport + MIN_OVERFLOW) return false;
  return /auto|scroll/.test(overflow) || (overflow === 'hidden' && content > 1.5 * viewport);
}

/** The overflow of the root, and of a body under a root that sets none, is the viewport's. */
function isPage(element: Element): boolean {
  const root = document.documentElement;
  return element === root || (element === document.body && getComputedStyle(root).overflow === 'visible');
}

function scrollsDown({ element }: Box): boolean {
  return !isPage(element) && canScroll(getComputedStyle(element).overflowY, element.scrollHeight, element.clientHeight);
}

function scrollsAcross({ element }: Box): boolean {
  return !isPage(element) && canScroll(getComputedStyle(element).overflowX, element.scrollWidth, element.clientWidth);
}

function holdsOnly(list: Box, { element, from, to }: Box): boolean {
  return from >= list.from && to <= list.to && !element.matches('html, body');
}

/** `rows` has a box of each row. */
export function roomOf(list: Box, rows: Box[]): Pick<Dataset, 'room' | 'isVirtual' | 'down'> & { spans: Span[] } {
  const last = rows.at(-1) ?? list;
  const around = boxesAround(rows[0]?.parent ?? list).filter((box) => contains(box, last));
  const inner = around.find(scrollsDown);
  const scroller = inner?.element ?? pageScroller();
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const origin = (inner ? scroller.getBoundingClientRect().top + scroller.clientTop : 0) - scrollTop;
  const spans = rows.map(({ element }) => {
    const { top, bottom } = element.getBoundingClientRect();
    return { top: top - origin, bottom: bottom - origin };
  });

  const drawn = hullOf(spans);
  const own = around.filter((box) => holdsOnly(list, box) && (!inner || contains(inner, box)));
  const kept = own.map((box): Span => {
    const top = box === inner ? 0 : box.element.getBoundingClientRect().top - origin;
    return { top, bottom: top + box.element.scrollHeight };
  });
  const room = hullOf([...kept, ...(rows.length > 0 ? [drawn] : [])]);
  const usual = Math.max(drawn.bottom - drawn.top + 100, clientHeight);
  return {
    spans,
    room,
    isVirtual: rows.length > 0 && room.bottom - room.top > 1.5 * usual,
    down: { node: idOf(scroller), position: scrollTop, max: scrollHeight - clientHeight, viewport: clientHeight },
  };
}

function hullOf(spans: Span[]): Span {
  return spans.reduce(
    (hull, { top, bottom }) => ({ top: Math.min(hull.top, top), bottom: Math.max(hull.bottom, bottom) }),
    spans[0] ?? { top: 0, bottom: 0 },
  );
}

/** The area that scrolls a row's cells sideways, and the share of its width that they fill. */
export function acrossOf(list: Box, cells: Box[]): { axis: ScrollAxis; filled: number } | undefined {
  const around = new Set(cells.flatMap((cell) => boxesAround(cell.parent?.parent ?? list)));
  const { element } = [...around].find((box) => holdsOnly(list, box) && scrollsAcross(box)) ?? {};
  if (!element) return undefined;
  const { scrollLeft, scrollWidth, clientWidth } = element;
  const drawn = [...new Set(cells)].reduce((sum, cell) => sum + cell.element.getBoundingClientRect().width, 0);
  return {
    axis: {
      node: idOf(element),
      position: Math.abs(scrollLeft),
      max: scrollWidth - clientWidth,
      viewport: clientWidth,
    },
    filled: drawn / scrollWidth,
  };
}
