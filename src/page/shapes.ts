// Elements that are no boxes: the areas of an image map, and the strokes of a drawing.
import type { Point } from '../contracts/rects.ts';

/** Shares of a stroke's length. Its ends often lie under what it joins. */
const ALONG = [0.5, 0.35, 0.65, 0.2, 0.8];
const GRID = [0.5, 0.3, 0.7, 0.1, 0.9];
const MAX_STROKES = 4;

export function imageOf(area: Element): HTMLImageElement | undefined {
  const map = area.closest('map');
  const images = (area.getRootNode() as ParentNode).querySelectorAll<HTMLImageElement>('img[usemap]');
  return [...images].find(
    (image) => map && [map.name, map.id].includes(image.useMap.slice(1)) && image.checkVisibility(),
  );
}

/** Points in the bounds of an area. A hit test must tell which of them lie in its shape. */
export function pointsInArea(area: HTMLAreaElement, image: Element): Point[] {
  const { x, y, width, height } = image.getBoundingClientRect();
  const coords = area.coords.match(/-?[\d.]+/g)?.map(Number) ?? [0, 0, width, height];
  const [centreX = 0, centreY = 0] = coords;
  const corners = /^circ/i.test(area.shape) ? [centreX, centreY] : coords;
  const spread = (axis: number) => {
    const values = corners.filter((_, at) => at % 2 === axis);
    return GRID.map((share) => Math.min(...values) * (1 - share) + Math.max(...values) * share);
  };
  return spread(1).flatMap((down) => spread(0).map((across) => ({ x: x + across, y: y + down })));
}

/** Points on the outline of a shape, or of those in a group. A curve's box is mostly empty, and a level line's is flat. */
export function pointsOnStrokes(element: SVGElement): Point[] {
  const shapes = [element, ...element.querySelectorAll('*')].filter((each) => each instanceof SVGGeometryElement);
  return shapes.slice(0, MAX_STROKES).flatMap((shape) => {
    const [length, toViewport] = [shape.checkVisibility() ? shape.getTotalLength() : 0, shape.getScreenCTM()];
    if (!length || !toViewport) return [];
    return ALONG.map((share) => shape.getPointAtLength(length * share).matrixTransform(toViewport)).map(({ x, y }) => ({
      x,
      y,
    }));
  });
}

/** Whether there is enough of it to press. A drawing's box leaves its stroke out. */
export function hasSize(element: Element, least: number): boolean {
  const { width, height } = element.getBoundingClientRect();
  return element instanceof SVGElement ? Math.max(width, height) > least : Math.min(width, height) > least;
}
