// Where a press would land, and whether that counts as pressing the element.
import type { Point } from '../contracts/engine.ts';
import { isSeen } from './layout.ts';
import { CONTROLS, FIELDS, roleOf, TOGGLES } from './roles.ts';
import type { Item } from './structure.ts';
import { closest, elementAt, holds, labelsOf, selfAndAncestors } from './tree.ts';
import type { View } from './view.ts';

/** The centre first, then points that a badge or a nested button is less likely to take. */
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.15],
  [0.92, 0.85],
  [0.92, 0.15],
  [0.08, 0.85],
] as const;

const MAX_WIDGET_LEVELS = 5;

function hasSize(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 2 && height > 2;
}

/** What a person would press to operate the element: itself, its label, or what is drawn in its place. */
export function surfacesOf(view: View, element: Element): Element[] {
  const { boxOf, boxes } = view.layout;
  const box = boxOf.get(element);
  const role = roleOf(element);
  const own =
    box?.drawn && (!box.sight.lost || (box.sight.lost === 'transparent' && view.listed(element))) ? [element] : [];
  const labels = labelsOf(element).filter((label) => isSeen(boxOf.get(label)));
  const surfaces = [...own, ...(FIELDS.has(role) ? [] : labels)].filter(hasSize);
  if (surfaces.length > 0 || !box?.drawn) return surfaces;
  if (FIELDS.has(role) || TOGGLES.has(role)) {
    const wrapper = [...selfAndAncestors(element)]
      .slice(1, MAX_WIDGET_LEVELS)
      .find((at) => isSeen(boxOf.get(at)) && hasSize(at));
    return wrapper && view.listed(element) ? [wrapper] : [];
  }
  // A link around floated or positioned content has no size of its own.
  const inside = boxes
    .slice(box.index + 1, Math.min(box.end, box.index + 50))
    .filter((inner) => isSeen(inner) && hasSize(inner.element));
  return inside.length > 0 ? inside.slice(0, 3).map((inner) => inner.element) : own;
}

/** Whether a press on `hit` operates `element`. */
export function reaches(hit: Element | undefined, element: Element, surface: Element): boolean {
  if (!hit) return false;
  if (holds(element, hit) || holds(surface, hit)) return true;
  if (labelsOf(element).some((label) => holds(label, hit))) return true;
  return isDecorationOf(hit, element, surface);
}

/** Widgets draw a placeholder, a value or a tick over their real input. That is the widget, not something in its way. */
function isDecorationOf(hit: Element, element: Element, surface: Element): boolean {
  const role = roleOf(element);
  if (!FIELDS.has(role) && !TOGGLES.has(role)) return false;
  const widget = [...selfAndAncestors(surface)].slice(0, MAX_WIDGET_LEVELS).find((at) => holds(at, hit));
  if (!widget || widget.getBoundingClientRect().height > surface.getBoundingClientRect().height + 40) return false;
  return !isOtherControl(hit, element, widget) && !closest(hit, '[aria-busy=true], [role=progressbar]');
}

function isOtherControl(hit: Element, element: Element, upTo: Element): boolean {
  const control = closest(hit, (at) => at === upTo || at === element || CONTROLS.has(roleOf(at)));
  return control !== undefined && control !== upTo && control !== element && !holds(control, element);
}

/** The part of the viewport that the screen shows. On a phone, or zoomed in, that is not all of it. */
export function screenRect(): DOMRect {
  const { offsetLeft = 0, offsetTop = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  return new DOMRect(offsetLeft, offsetTop, width, height);
}

function* pointsOn(surface: Element): Generator<Point> {
  const shown = screenRect();
  // A wrapped link has a box for each line, and its bounding box's centre may be on neither.
  for (const rect of [...surface.getClientRects()].slice(0, 4)) {
    const [left, top] = [Math.max(rect.left, shown.left), Math.max(rect.top, shown.top)];
    const [width, height] = [Math.min(rect.right, shown.right) - left, Math.min(rect.bottom, shown.bottom) - top];
    if (width < 1 || height < 1) continue;
    for (const [x, y] of SPOTS) yield { x: left + width * x, y: top + height * y };
  }
}

export type Landing = { point: Point; surface: Element } | { cover: Element | undefined };

/** A point in the viewport where a press operates the element, or else what is in the way. */
export function landingOn(element: Element, surfaces: Element[]): Landing {
  let cover: Element | undefined;
  let onNestedControl: Landing | undefined;
  for (const surface of surfaces) {
    for (const point of pointsOn(surface)) {
      const hit = elementAt(point.x, point.y);
      if (!hit || !reaches(hit, element, surface)) cover ??= hit;
      else if (holds(surface, hit) && isOtherControl(hit, element, surface)) onNestedControl ??= { point, surface };
      else return { point, surface };
    }
  }
  return onNestedControl ?? { cover };
}

/** Whether something lies over the item that scrolling would not clear. */
export function isCovered(view: View, item: Item): boolean {
  if (!CONTROLS.has(item.role) || item.states.includes('disabled')) return false;
  const landing = landingOn(item.element, surfacesOf(view, item.element));
  if (!('cover' in landing) || !landing.cover) return false;
  const overlay = overlayOf(landing.cover, item.element);
  if (!overlay) return document.querySelector(':modal') !== null && !closest(item.element, ':modal');
  const { width, height } = overlay.getBoundingClientRect();
  const isBar =
    /fixed|sticky/.test(getComputedStyle(overlay).position) && (height < innerHeight / 3 || width < innerWidth / 3);
  return !isBar && !isScrolledAway(item.element);
}

function isScrolledAway(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return [...selfAndAncestors(element)].slice(1).some((at) => {
    if (at.scrollHeight <= at.clientHeight || getComputedStyle(at).overflowY === 'visible') return false;
    const frame = at.getBoundingClientRect();
    return at !== document.documentElement && at !== document.body && (bottom <= frame.top || top >= frame.bottom);
  });
}

/** The outermost positioned element around `hit` that does not also hold `element`. */
export function overlayOf(hit: Element, element: Element): Element | undefined {
  return [...selfAndAncestors(hit)].findLast((at) => !holds(at, element) && getComputedStyle(at).position !== 'static');
}
