import type { Aim, AimOptions } from '../contracts/engine.ts';
import { centreOf, isInside, type Point } from '../contracts/rects.ts';
import { says } from '../lexicon/match.ts';
import { shorten } from '../text/text.ts';
import { isLayerOf, landingOn, overlayOf, restingOn, screenRect, showsUnder, surfacesOf } from './cover.ts';
import { outerPoint } from './frames.ts';
import { bareLine, loneLine } from './handles.ts';
import { contains } from './layout.ts';
import { nextFrame } from './pending.ts';
import { CONTROLS, DIALOG, LIVE_REGION } from './roles.ts';
import { isDisabled } from './states.ts';
import { closest, elementAt, holds, parentOf, selfAndAncestors } from './tree.ts';
import { currentView, refreshViewLater, type View } from './view.ts';

/** The middle is clear of sticky headers and footers. The others are for when something floats there. */
const ALIGNMENTS = [
  ['center', 'center'],
  ['end', 'end'],
  ['start', 'start'],
  ['center', 'end'],
  ['center', 'start'],
] as const;
const MOVES = /transform|translate|scale|rotate|top|left|right|bottom|inset|margin|width|height/i;
/** Many toasts have no role, and only their class says what they are. */
const TOAST = `${LIVE_REGION}, [class*=toast i], [class*=snackbar i]`;
const isExit = ({ name }: { name: string }) => /^[×✕✖x]$/i.test(name) || says(name, 'dismiss');

export async function aim(element: Element, options: AimOptions): Promise<Aim> {
  const { evenIfDisabled, patient, offset, loosely, still } = options;
  if (!element.isConnected) return { obstacle: 'detached' };
  if (element.parentElement?.closest('canvas')) return { obstacle: 'painted' };
  const surfaces = surfacesOf(currentView(), element);
  const [main] = surfaces;
  if (!main) return { obstacle: 'hidden' };
  if (!evenIfDisabled && isDisabled(element)) return { obstacle: 'disabled' };
  if (patient && (await isMoving(main))) {
    refreshViewLater();
    return { obstacle: 'moving' };
  }

  if (offset) return aimAtOffset(element, offset, options);

  const land = () => {
    const landing = landingOn(element, surfaces);
    return (loosely && 'cover' in landing && restingOn(main)) || landing;
  };
  let landing = land();
  const scrolled = 'cover' in landing;
  let cover: Element | undefined;
  for (const [block, inline] of still ? [] : ALIGNMENTS) {
    if ('point' in landing) break;
    main.scrollIntoView({ block, inline, behavior: 'instant' });
    refreshViewLater();
    landing = land();
    if ('cover' in landing) cover ??= landing.cover;
  }
  if ('point' in landing) return { point: onScreen(landing.point), scrolled };
  return cover ? coveredBy(currentView(), cover, element) : { obstacle: 'unreachable' };
}

/** Converts to the visual viewport, which input events use. It may be only a part of the layout viewport. */
function onScreen({ x, y }: Point): Point {
  const { left, top } = screenRect();
  return { x: x - left, y: y - top };
}

/** Whether it is sliding or growing into place. Something that moves for ever is pressed where it is. */
async function isMoving(element: Element): Promise<boolean> {
  const around = [...selfAndAncestors(element)];
  const animated = around.some((at) =>
    at.getAnimations().some(({ playState, effect }) => {
      if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
      const ends = Number(effect.getComputedTiming().endTime) < 5000;
      return ends && effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => MOVES.test(key)));
    }),
  );
  if (animated || performance.now() - lastScrollAt > 100) return animated;
  const { x, y } = element.getBoundingClientRect();
  await nextFrame();
  const now = element.getBoundingClientRect();
  return now.x !== x || now.y !== y;
}

let lastScrollAt = Number.NEGATIVE_INFINITY;

export function followScrolling(): void {
  const note = () => {
    lastScrollAt = performance.now();
  };
  addEventListener('scroll', note, { capture: true, passive: true });
}

export function scrolledSince(time: number): boolean {
  return lastScrollAt > time;
}

function coveredBy(view: View, hit: Element, element: Element): Aim {
  const dialog = view.items.findLast((item) => item.element.matches(DIALOG) && !holds(item.element, element));
  const overlay = overlayOf(hit, element);
  if (!overlay && !dialog) return { obstacle: 'unreachable' };
  const within = (outer: Element | undefined) => {
    const box = outer && view.layout.boxOf.get(outer);
    return box ? view.items.filter((item) => contains(box, item.box)) : [];
  };
  // A backdrop has no content. The popup that it belongs to is a dialog, or its sibling.
  const beside = [overlay?.nextElementSibling, overlay?.previousElementSibling].find(
    (other) => other && !holds(other, element) && getComputedStyle(other).position === 'fixed',
  );
  const content = [overlay, dialog?.element, beside ?? undefined].map(within).find((items) => items.length > 0) ?? [];
  const controls = content.filter((item) => CONTROLS.has(item.role));
  const exits = controls.toSorted((a, b) => Number(isExit(b)) - Number(isExit(a))).slice(0, 4);
  const title = content.find((item) => item.name);
  const by = title?.role.endsWith('dialog')
    ? bareLine(title)
    : { depth: 0, role: 'overlay', name: shorten(title?.name ?? overlay?.getAttribute('id') ?? '', 80), states: [] };
  const hovered = !dialog && overlay?.matches(':hover') === true;
  const toast = !dialog && closest(hit, (at) => !holds(at, element) && at.matches(TOAST)) !== undefined;
  return { obstacle: 'covered', by, exits: exits.map((item) => loneLine(view, item)), hovered, toast };
}

export function aimThrough(frame: Element, inner: Point, still = false): Aim {
  if (!(frame instanceof HTMLElement) || !frame.isConnected) return { obstacle: 'detached' };
  return aimAtPlace(
    frame,
    () => outerPoint(frame, inner),
    (hit) => hit === frame,
    still,
  );
}

function aimAtOffset(element: Element, offset: Point, { loosely, still }: AimOptions): Aim {
  const { width, height } = element.getBoundingClientRect();
  const box = { x: 0, y: 0, width, height };
  // A body may be lower than the page that it shows.
  if (!isInside(offset, box) && !element.matches('html, body')) return { obstacle: 'outside', box };
  const place = () => {
    const { x, y } = element.getBoundingClientRect();
    return { x: x + offset.x, y: y + offset.y };
  };
  const isOwn = (hit: Element) =>
    holds(element, hit) ||
    (element === document.body && hit === document.documentElement) ||
    isLayerOf(hit, element) ||
    (loosely === true && showsUnder(hit, element));
  return aimAtPlace(element, place, isOwn, still);
}

/** Scrolls until a place in an element shows, and `accepts` what lies there. */
function aimAtPlace(element: Element, place: () => Point, accepts: (hit: Element) => boolean, still = false): Aim {
  const hitAt = (point: Point) => (isInside(point, screenRect()) ? elementAt(point.x, point.y) : undefined);
  const isClear = () => {
    const hit = hitAt(place());
    return hit !== undefined && accepts(hit);
  };
  if (isClear()) return { point: onScreen(place()), scrolled: false };

  if (!still) element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  // The element may be larger than whatever scrolls it.
  for (const around of still ? [] : selfAndAncestors(parentOf(element))) {
    if (isClear()) break;
    const middle = centreOf(around === document.scrollingElement ? screenRect() : around.getBoundingClientRect());
    around.scrollBy({ left: place().x - middle.x, top: place().y - middle.y, behavior: 'instant' });
  }
  if (isClear()) return { point: onScreen(place()), scrolled: true };
  const cover = hitAt(place());
  return cover ? coveredBy(currentView(), cover, element) : { obstacle: 'unreachable' };
}
