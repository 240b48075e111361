// What lies in a region of a picture. It goes by boxes, since a hit test cannot reach beyond the viewport.
import type { CompareAddOn } from '../../../contracts/comparison.ts';
import { centreOf, overlap, type Rect } from '../../../contracts/rects.ts';
import { shorten } from '../../../text/text.ts';
import { engine, lineFor, queryAll } from '../add-on.ts';

interface Candidate {
  element: Element;
  /** The area that it shares with the region, and its own. */
  shared: number;
  area: number;
}

const DRAWN = 'img, svg, canvas, video, iframe, input, select, textarea, button, progress, meter, hr';
const CONTROL = 'a[href], button, select, svg';
const MAX_NAMED = 3;
/** An outline or a shadow lies this far outside its element. */
const HALO_PX = 4;
/** A region that takes up this much of the element around it is a change of that element. */
const FILLING = 0.7;

const areaOf = ({ width, height }: Rect) => width * height;

export const elementsIn: CompareAddOn['elementsIn'] = (region) => {
  const candidates = queryAll('*').flatMap((element): Candidate[] => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const box = { x: x - HALO_PX, y: y - HALO_PX, width: width + 2 * HALO_PX, height: height + 2 * HALO_PX };
    const shared = width > 1 && height > 1 ? areaOf(overlap(box, region)) : 0;
    const isShown = shared > 0 && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isShown ? [{ element, shared, area: width * height }] : [];
  });
  const holder = candidates
    .filter(({ element, shared }) => shared >= 0.9 * areaOf(region) && isOnTop(element, region))
    .sort((a, b) => b.area - a.area)
    .at(-1);
  const leaves = candidates
    .filter(({ element }) => inkOf(element).some((ink) => areaOf(overlap(ink, region)) > 0))
    .filter(({ element }) => isOnTop(element, region))
    .sort((a, b) => b.shared - a.shared);
  const isFilled = holder && (leaves.length === 0 || areaOf(region) >= FILLING * holder.area);
  const elements = [...(isFilled ? [holder] : []), ...leaves].map(({ element }) => element.closest(CONTROL) ?? element);
  return [...new Set(elements)].slice(0, MAX_NAMED).flatMap((element) => {
    const line = lineFor(element);
    const name = element.matches('html, body') ? '' : shorten(line?.name ?? '', 60);
    return line ? { node: engine.nodeOf(element), line: { ...line, name } } : [];
  });
};

/** Where an element itself draws something: its own text, or all of a picture or a field. */
function inkOf(element: Element): Rect[] {
  if (element.matches(DRAWN)) return [element.getBoundingClientRect()];
  const texts = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
  return texts.map((text) => {
    const range = new Range();
    range.selectNode(text);
    return range.getBoundingClientRect();
  });
}

/** False for an element that is under another, such as a dialog. Beyond the viewport, that cannot be told. */
function isOnTop(element: Element, region: Rect): boolean {
  const shared = overlap(element.getBoundingClientRect(), region);
  const { x, y } = centreOf(shared);
  const hit = shared.width > 0 && (element.getRootNode() as Document).elementFromPoint(x, y);
  return !hit || element.contains(hit) || hit.contains(element) || getComputedStyle(element).pointerEvents === 'none';
}
