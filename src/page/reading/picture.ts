// Where things are on a screenshot. Labels are drawn on the picture, so the page never has them.
import type { ReadingEngine } from '../../contracts/reading.ts';
import { boundsOf, overlap, type Rect } from '../../contracts/rects.ts';
import { isCovered, surfacesOf } from '../cover.ts';
import { outerPoint } from '../frames.ts';
import { lineOf } from '../handles.ts';
import { CONTROLS } from '../roles.ts';
import type { View } from '../view.ts';
import { decodePicture, encodePicture, newCanvas } from './encoding.ts';
import { boxesAround } from './values.ts';

const COLOURS = ['#c2185b', '#1565c0', '#2e7d32', '#6a1b9a', '#bf360c'];
const LABEL_HEIGHT = 15;

const viewport = (): Rect => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

export function shownPart({ layout }: View, element: Element): Rect {
  const box = layout.boxOf.get(element);
  const scrollers = (box?.parent ? boxesAround(box.parent) : []).filter(
    (at) => at.scrolls && !at.element.matches('html, body'),
  );
  return [element, ...scrollers.map((at) => at.element)]
    .map((at): Rect => at.getBoundingClientRect().toJSON())
    .reduce(overlap);
}

export function bringIntoView(view: View, element: Element): void {
  const { width, height } = element.getBoundingClientRect();
  const shown = overlap(shownPart(view, element), viewport());
  if (window === top && shown.width >= width - 1 && shown.height >= height - 1) return;
  // The middle is clear of whatever sticks to an edge.
  element.scrollIntoView({ block: height > innerHeight ? 'start' : 'center', inline: 'nearest', behavior: 'instant' });
  // An element taller than the viewport is captured beyond it. Scroll to the top, so that no sticky header covers it.
  if (window === top && shownPart(view, element).height > innerHeight) scrollTo({ top: 0, behavior: 'instant' });
}

export function controlsOf(view: View, inViewport: boolean, max: number): ReturnType<ReadingEngine['controls']> {
  const controls: ReturnType<ReadingEngine['controls']> = [];
  for (const item of view.items) {
    const [surface] = controls.length < max && CONTROLS.has(item.role) ? surfacesOf(view, item.element) : [];
    const box = surface && shownPart(view, surface);
    if (!box?.width) continue;
    if (overlap(box, viewport()).width > 0 ? !isCovered(view, item) : !inViewport)
      controls.push({ line: lineOf(view, item), box });
  }
  return controls;
}

export function boxThrough(frame: HTMLElement, box: Rect): Rect {
  const style = getComputedStyle(frame);
  const padding = (side: string) => Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const { x, y, width, height } = overlap(box, {
    ...{ x: 0, width: frame.clientWidth - padding('left') - padding('right') },
    ...{ y: 0, height: frame.clientHeight - padding('top') - padding('bottom') },
  });
  const corners = [x, x + width].flatMap((x) => [y, y + height].map((y) => outerPoint(frame, { x, y })));
  return boundsOf(corners.map((corner) => ({ ...corner, width: 0, height: 0 })));
}

export const label: ReadingEngine['label'] = async (png, area, labels) => {
  const picture = await decodePicture(png);
  const pen = newCanvas(picture);
  pen.drawImage(picture, 0, 0);
  pen.scale(picture.width / area.width, picture.width / area.width);
  pen.translate(-area.x, -area.y);
  pen.font = 'bold 12px sans-serif';
  const colourOf = (index: number) => COLOURS[index % COLOURS.length] as string;
  for (const [index, { box }] of labels.entries()) {
    pen.strokeStyle = colourOf(index);
    pen.strokeRect(box.x, box.y, box.width, box.height);
  }

  const taken: Rect[] = [];
  for (const [index, { text, box }] of labels.entries()) {
    const width = pen.measureText(text).width + 4;
    const [right, bottom] = [box.x + box.width, box.y + box.height];
    // A field's own label is above its left end, so the right end comes first.
    const places = [
      [Math.max(box.x, right - width), box.y - LABEL_HEIGHT],
      [right, box.y],
      [box.x - width, box.y],
      [box.x, bottom],
      [Math.max(box.x, area.x), Math.max(box.y, area.y)],
    ].map(([x = 0, y = 0]) => ({ x, y, width, height: LABEL_HEIGHT }));
    const hides = (place: Rect, others: Rect[]) => others.some((other) => sizeOf(overlap(place, other)) > 20);
    const free = places.filter((place) => sizeOf(overlap(place, area)) > sizeOf(place) - 1 && !hides(place, taken));
    const controls = labels.map((other) => other.box);
    const place = free.find((each) => !hides(each, controls)) ?? free[0] ?? (places.at(-1) as Rect);
    taken.push(place);
    pen.fillStyle = colourOf(index);
    pen.fillRect(place.x, place.y, width, LABEL_HEIGHT);
    pen.fillStyle = '#fff';
    pen.fillText(text, place.x + 2, place.y + 12);
  }
  return encodePicture(pen);
};

const sizeOf = ({ width, height }: Rect) => width * height;

/** An animation changes a style without touching the document. */
export function layOutAgain(): void {
  const root = document.documentElement;
  const nudge = root.animate({ paddingBottom: ['1px', '1px'] }, { duration: 1000, composite: 'add' });
  root.getBoundingClientRect();
  nudge.cancel();
  root.getBoundingClientRect();
}
