// Where a press would land, and whether that counts as pressing the element.
import { centreOf, isInside, overlap, type Point } from '../contracts/rects.ts';
import { isSeen } from './layout.ts';
import { CONTROLS, DIALOG, FIELDS, roleOf, TOGGLES } from './roles.ts';
import { hasSize, imageOf, pointsInArea, pointsOnStrokes } from './shapes.ts';
import type { Item } from './structure.ts';
import { closest, elementAt, holds, labelsOf, parentOf, selfAndAncestors } from './tree.ts';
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
const MAX_TEXTS_TRIED = 8;

const isPressable = (element: Element) => hasSize(element, 2);

/** What a person would press to operate the element: itself, its label, or what is drawn in its place. */
export function surfacesOf(view: View, element: Element): Element[] {
  if (element instanceof HTMLAreaElement) return [imageOf(element) ?? []].flat();
  const { boxOf, boxes } = view.layout;
  const box = boxOf.get(element);
  const role = roleOf(element);
  const own =
    box?.drawn && (!box.sight.lost || (box.sight.lost === 'transparent' && view.listed(element))) ? [element] : [];
  const labels = labelsOf(element).filter((label) => isSeen(boxOf.get(label)));
  const surfaces = [...own, ...(FIELDS.has(role) ? [] : labels)].filter(isPressable);
  if (surfaces.length > 0 || !box?.drawn) return surfaces;
  if (FIELDS.has(role) || TOGGLES.has(role)) {
    const wrapper = [...selfAndAncestors(element)]
      .slice(1, MAX_WIDGET_LEVELS)
      .find((at) => isSeen(boxOf.get(at)) && isPressable(at));
    return wrapper && view.listed(element) ? [wrapper] : [];
  }
  // A link around floated or positioned content has no size of its own.
  const inside = boxes
    .slice(box.index + 1, Math.min(box.end, box.index + 50))
    .filter((inner) => isSeen(inner) && isPressable(inner.element));
  return inside.length > 0 ? inside.slice(0, 3).map((inner) => inner.element) : own;
}

/** What a press on `hit` is about: the control around it, or else the element itself. */
export function subjectAt(view: View, hit: Element): Element {
  const isControl = (at: Element) => CONTROLS.has(view.listed(at)?.role ?? roleOf(at));
  // A canvas's wrapper often holds its listeners.
  return (hit instanceof HTMLCanvasElement && !closest(hit, 'a, button') ? hit : closest(hit, isControl)) ?? hit;
}

/** Whether `hit` is drawn over the element as a part of the same picture, as with the layers of a canvas or a map. */
export function isLayerOf(hit: Element, element: Element): boolean {
  const stage = parentOf(element);
  const isApart = (at: Element) => at === stage || at.matches(DIALOG) || getComputedStyle(at).position === 'fixed';
  const isSurface = hit.matches('canvas, svg, svg *') || (stage !== document.body && !hit.textContent?.trim());
  return isSurface && closest(hit, isApart) === stage && !isOtherControl(hit, element, stage as Element);
}

/** Whether the element shows where `hit` takes the pointer: nothing that floats over the page is in between. */
export function showsUnder(hit: Element, element: Element): boolean {
  const floats = (at: Element) => at.matches(DIALOG) || /fixed|sticky/.test(getComputedStyle(at).position);
  const floating = closest(hit, floats);
  return (!floating || holds(floating, element)) && !isScrolledAway(element);
}

/** The middle of what shows of an element, whatever takes the pointer there. */
export function restingOn(surface: Element): Landing | undefined {
  const shown = overlap(surface.getBoundingClientRect(), screenRect());
  const point = centreOf(shown);
  const hit = shown.width > 0 ? elementAt(point.x, point.y) : undefined;
  return hit && showsUnder(hit, surface) ? { point, surface } : undefined;
}

/** Whether a press on `hit` operates `element`. */
export function reaches(hit: Element | undefined, element: Element, surface: Element): boolean {
  if (!hit || element instanceof HTMLAreaElement) return hit === element;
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

function* pointsOn(surface: Element, element: Element): Generator<Point> {
  const shown = screenRect();
  if (element instanceof HTMLAreaElement)
    return yield* pointsInArea(element, surface).filter((each) => isInside(each, shown));
  // A wrapped link has a box for each line, and its bounding box's centre may be on neither.
  for (const rect of [...surface.getClientRects()].slice(0, 4)) {
    const [left, top] = [Math.max(rect.left, shown.left), Math.max(rect.top, shown.top)];
    const [width, height] = [Math.min(rect.right, shown.right) - left, Math.min(rect.bottom, shown.bottom) - top];
    if (width < 1 || height < 1) continue;
    for (const [x, y] of SPOTS) yield { x: left + width * x, y: top + height * y };
  }
  // A label may be mostly a link, and an open branch of a tree mostly its children. Each has some text of its own.
  const texts = document.createTreeWalker(surface, NodeFilter.SHOW_TEXT);
  for (let tried = 0; tried < MAX_TEXTS_TRIED && texts.nextNode(); tried++) {
    const range = document.createRange();
    range.selectNodeContents(texts.currentNode);
    const [rect] = range.getClientRects();
    if (rect?.width && isInside(centreOf(rect), shown)) yield centreOf(rect);
  }
  if (surface instanceof SVGElement) yield* pointsOnStrokes(surface).filter((each) => isInside(each, shown));
}

export type Landing = { point: Point; surface: Element } | { cover: Element | undefined };

/** A point in the viewport where a press operates the element, or else what is in the way. */
export function landingOn(element: Element, surfaces: Element[]): Landing {
  let cover: Element | undefined;
  let onNestedControl: Landing | undefined;
  for (const surface of surfaces) {
    for (const point of pointsOn(surface, element)) {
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
