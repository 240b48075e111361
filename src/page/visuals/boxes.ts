// Boxes that an action has moved, resized, turned or recoloured, and shapes that it has added or removed.
import type { VisualFact } from '../../contracts/facts.ts';
import { labelOf } from '../../contracts/lines.ts';
import { boundsOf, centreOf, overlap, type Point, type Rect } from '../../contracts/rects.ts';
import { plural } from '../../text/text.ts';
import { groupBy } from '../collections.ts';
import { screenRect } from '../cover.ts';
import { ownHint } from '../hints.ts';
import { type Box, isSeen, textIn } from '../layout.ts';
import { isRestless, wasAdded, wasRestyled } from '../mutations.ts';
import { CONTROLS, roleOf } from '../roles.ts';
import { closest, holds, parentOf, selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';

interface Sample {
  rect: Rect;
  /** From the corner of its parent's content, so that neither a scroll nor the parent's own move counts. */
  place: Point;
  /** What its transform does to the directions across and down. */
  axes: number[];
  classes: string;
  paint: string | undefined;
}

export type Samples = Map<Element, Sample>;

/** Measuring a whole page would double the cost of a click, so only the subject's neighbours in the markup are. */
const NEIGHBOURS = { before: 80, after: 220 };
const PAINTED_NEIGHBOURS = 12;
/** A class on a card may move what lies this deep in it. */
const LEVELS_REACHED = 4;
/** The classes by which libraries follow the pointer and the focus. */
const PASSING_CLASS = /hover|focus|ripple|press|touch|waves/i;
/** Under the pointer, a box may lift and swell by this much without anything having happened. */
const HOVER = { px: 8, share: 0.12 };
const MAX_SHAPES = 500;

export function sampleBoxes({ layout }: View, subject: Element | undefined): Samples {
  const at = (subject && layout.boxOf.get(subject)?.index) ?? 0;
  const boxes = layout.boxes.slice(Math.max(0, at - NEIGHBOURS.before), at + NEIGHBOURS.after).filter(isSeen);
  const samples: Samples = new Map();
  for (const { element, index } of boxes)
    samples.set(element, sampleOf(element, Math.abs(index - at) <= PAINTED_NEIGHBOURS));
  for (const element of selfAndAncestors(subject))
    if (!samples.has(element)) samples.set(element, sampleOf(element, false));
  return samples;
}

function sampleOf(element: Element, withPaint: boolean): Sample {
  const { x, y, width, height } = element.getBoundingClientRect();
  const parent = parentOf(element);
  const outer = parent?.getBoundingClientRect() ?? { x, y };
  const scrolled = parent === document.scrollingElement ? undefined : parent;
  const style = getComputedStyle(element);
  const { a, b, c, d } = style.transform === 'none' ? { a: 1, b: 0, c: 0, d: 1 } : new DOMMatrix(style.transform);
  return {
    rect: { x, y, width, height },
    place: { x: x - outer.x + (scrolled?.scrollLeft ?? 0), y: y - outer.y + (scrolled?.scrollTop ?? 0) },
    axes: [Math.atan2(b, a), Math.atan2(c, d)],
    classes: lastingClassesOf(element),
    paint: withPaint ? [style.background, style.border, style.fill, style.stroke, style.opacity].join() : undefined,
  };
}

const lastingClassesOf = (element: Element) =>
  [...element.classList].filter((name) => !PASSING_CLASS.test(name)).join();

/** A change counts only if the page made it: a style for `:hover` or `:focus` touches no attribute. */
export function changedBoxes(view: View, samples: Samples, isGesture: boolean): VisualFact[] {
  const wasTouched = (element: Element) => {
    const classes = samples.get(element)?.classes;
    return wasRestyled(element) || (classes !== undefined && classes !== lastingClassesOf(element));
  };
  const changed: { element: Element; fact: VisualFact }[] = [];
  for (const [element, before] of samples) {
    const box = view.layout.boxOf.get(element);
    const reach = box
      ? [...selfAndAncestors(element)].slice(0, LEVELS_REACHED).filter((at) => !at.matches('html, body'))
      : [];
    if (!box || !reach.some(wasTouched) || isRestless(element)) continue;
    const now = sampleOf(element, before.paint !== undefined && wasTouched(element));
    const change = changeOf(before, now, !isGesture && element.matches(':hover'));
    const isPartOfOther = changed.some((other) => other.fact.did !== 'restyled' && holds(other.element, element));
    // A map moves a pane that has no size, and so no place either.
    const shows = now.rect.width === 0 || [before, now].some(({ rect }) => overlap(rect, screenRect()).width > 0);
    if (change && shows && !isPartOfOther)
      changed.push({ element, fact: { kind: 'visual', ...change, what: describe(view, box), box: now.rect } });
  }
  // Those that a snapshot names say the most, and a colour the least.
  const rank = ({ element, fact }: (typeof changed)[number]) =>
    fact.did === 'restyled' ? 2 : Number(!view.listed(element));
  return changed.sort((a, b) => rank(a) - rank(b)).map(({ fact }) => fact);
}

function changeOf(before: Sample, now: Sample, isHovered: boolean): Pick<VisualFact, 'did' | 'by'> | undefined {
  const exceeds = ({ x, y }: Point, { width, height }: Rect) =>
    Math.abs(x) >= (isHovered ? Math.max(HOVER.px, width * HOVER.share) : 1) ||
    Math.abs(y) >= (isHovered ? Math.max(HOVER.px, height * HOVER.share) : 1);
  const minus = (a: Point, b: Point) => ({ x: a.x - b.x, y: a.y - b.y });
  const [was, is] = [before.rect, now.rect];
  const growth = { x: is.width - was.width, y: is.height - was.height };
  const shift = minus(now.place, before.place);
  if (now.axes.some((angle, at) => Math.abs(angle - (before.axes[at] as number)) > 0.1)) return { did: 'turned' };
  if (exceeds(growth, was)) return { did: 'resized', by: growth };
  const noSize = { ...was, width: 0, height: 0 };
  if (exceeds(shift, noSize) && exceeds(minus(centreOf(is), centreOf(was)), noSize)) return { did: 'moved', by: shift };
  return now.paint !== undefined && now.paint !== before.paint ? { did: 'restyled' } : undefined;
}

function describe(view: View, box: Box): string {
  const item = view.listed(box.element);
  if (item && item.role !== 'text') return labelOf(item, 40);
  const text = box.to - box.from <= 3 ? textIn(view.layout, box, 40) : '';
  return labelOf({ role: box.element instanceof SVGElement ? 'shape' : 'box', name: text || ownHint(box.element) }, 40);
}

/** Those that were only drawn again are left out. */
export function changedShapes(before: View, after: View, samples: Samples): VisualFact[] {
  const added = after.layout.boxes.filter(
    (box) =>
      !before.layout.boxOf.has(box.element) && isShape(box) && wasAdded(box.element) && !isIconOfNew(box, before),
  );
  const removed = before.layout.boxes.filter(
    (box) => !box.element.isConnected && isShape(box) && !isIconOfNew(box, after),
  );
  if (added.length + removed.length > MAX_SHAPES) return [];
  const markupOf = ({ tag, element }: Box) =>
    [tag, ...Array.from(element.attributes, ({ name, value }) => name + value)].join();
  const gone = groupBy(removed, markupOf);
  const fresh = added.filter((box) => !gone.get(markupOf(box))?.pop());
  const factOf = (
    did: VisualFact['did'],
    boxes: Box[],
    rectOf: (element: Element) => Rect | undefined,
  ): VisualFact[] => {
    const isOwnDoing = (box: Box) => !isRestless((box.parent ?? box).element);
    const rects = boxes.filter(isOwnDoing).flatMap(({ element }) => rectOf(element) ?? []);
    // A level line has no height.
    const shown = rects.map((rect) =>
      overlap({ ...rect, width: rect.width || 1, height: rect.height || 1 }, screenRect()),
    );
    const large = shown.filter(({ width, height }) => Math.max(width, height) > 2);
    const noun = boxes.every(({ tag }) => tag === 'img') ? 'image' : 'shape';
    return large.length > 0 ? [{ kind: 'visual', did, what: plural(large.length, noun), box: boundsOf(large) }] : [];
  };
  return [
    ...factOf('appeared', fresh, (element) => element.getBoundingClientRect().toJSON()),
    ...factOf('vanished', [...gone.values()].flat(), (element) => samples.get(element)?.rect),
  ];
}

/** The icon of a control that the other view lacks. That control has a line of its own. */
function isIconOfNew({ element }: Box, other: View): boolean {
  const control = element.closest('a, button, label');
  return control !== null && !other.layout.boxOf.has(control);
}

/** A part of a drawing, an image, or an empty box that is placed by itself. Inside a control, that last is a ripple. */
function isShape(box: Box): boolean {
  const { element, sight, index, end, from, to } = box;
  if (!isSeen(box)) return false;
  if (element instanceof SVGGeometryElement || box.tag === 'img') return true;
  const isBlank = sight.special && end === index + 1 && from === to && /^(div|span)$/.test(box.tag);
  return (
    isBlank && !PASSING_CLASS.test(element.className) && !closest(box.parent?.element, (at) => CONTROLS.has(roleOf(at)))
  );
}
