import type { Aim, Point } from '../contracts/engine.ts';
import { says } from '../lexicon/match.ts';
import { shorten } from '../text/text.ts';
import { landingOn, overlayOf, screenRect, surfacesOf } from './cover.ts';
import { bareLine, loneLine } from './handles.ts';
import { contains } from './layout.ts';
import { nextFrame } from './pending.ts';
import { CONTROLS, DIALOG } from './roles.ts';
import { isDisabled } from './states.ts';
import { elementAt, holds, selfAndAncestors } from './tree.ts';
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
const isExit = ({ name }: { name: string }) => /^[×✕✖x]$/i.test(name) || says(name, 'dismiss');

export async function aim(
  element: Element,
  { evenIfDisabled, patient }: { evenIfDisabled: boolean; patient: boolean },
): Promise<Aim> {
  if (!element.isConnected) return { obstacle: 'detached' };
  const surfaces = surfacesOf(currentView(), element);
  const [main] = surfaces;
  if (!main) return { obstacle: 'hidden' };
  if (!evenIfDisabled && isDisabled(element)) return { obstacle: 'disabled' };
  if (patient && (await isMoving(main))) {
    refreshViewLater();
    return { obstacle: 'moving' };
  }

  let landing = landingOn(element, surfaces);
  const scrolled = 'cover' in landing;
  let cover: Element | undefined;
  for (const [block, inline] of ALIGNMENTS) {
    if ('point' in landing) break;
    main.scrollIntoView({ block, inline, behavior: 'instant' });
    refreshViewLater();
    landing = landingOn(element, surfaces);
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
  return { obstacle: 'covered', by, exits: exits.map((item) => loneLine(view, item)) };
}

export function aimThrough(frame: Element, inner: Point): Aim {
  if (!(frame instanceof HTMLElement) || !frame.isConnected) return { obstacle: 'detached' };
  const isClear = ({ x, y }: Point) => {
    const { left, right, top, bottom } = screenRect();
    return x >= left && x < right && y >= top && y < bottom && elementAt(x, y) === frame;
  };
  let point = outerPoint(frame, inner);
  if (isClear(point)) return { point: onScreen(point), scrolled: false };

  frame.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  // The frame may be larger than whatever scrolls it.
  for (const around of selfAndAncestors(frame)) {
    point = outerPoint(frame, inner);
    if (isClear(point)) return { point: onScreen(point), scrolled: true };
    const isPage = around === document.scrollingElement;
    const { x, y, width, height } = isPage ? screenRect() : around.getBoundingClientRect();
    around.scrollBy({ left: point.x - x - width / 2, top: point.y - y - height / 2, behavior: 'instant' });
  }
  point = outerPoint(frame, inner);
  if (isClear(point)) return { point: onScreen(point), scrolled: true };
  const cover = elementAt(point.x, point.y);
  return cover ? coveredBy(currentView(), cover, frame) : { obstacle: 'unreachable' };
}

/** Transforms keep a box's centre at the centre of its bounds, so only their linear part is needed. */
export function outerPoint(frame: HTMLElement, inner: Point): Point {
  let linear = new DOMMatrix();
  for (const at of selfAndAncestors(frame)) {
    const { transform, scale, rotate, zoom } = getComputedStyle(at);
    const own = [
      rotate !== 'none' && !rotate.includes(' ') ? `rotate(${rotate})` : '',
      scale !== 'none' ? `scale(${scale.split(' ').slice(0, 2).join(',')})` : '',
      transform !== 'none' ? transform : '',
      `scale(${Number(zoom) || 1})`,
    ];
    linear = new DOMMatrix(own.join(' ')).multiply(linear);
  }
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const x = frame.clientLeft + Number.parseFloat(paddingLeft) + inner.x - frame.offsetWidth / 2;
  const y = frame.clientTop + Number.parseFloat(paddingTop) + inner.y - frame.offsetHeight / 2;
  const bounds = frame.getBoundingClientRect();
  return {
    x: bounds.x + bounds.width / 2 + linear.a * x + linear.c * y,
    y: bounds.y + bounds.height / 2 + linear.b * x + linear.d * y,
  };
}
