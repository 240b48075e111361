// How a part of a page is laid out in a picture, so that a point of the picture leads back to the page.
import { isInside, type Point, type Rect } from './rects.ts';

/** Providers refuse a larger picture, or scale it without saying so. */
const MAX_SIDE_PX = 1568;
/** The bytes whose base64 is a megabyte. */
export const MAX_PICTURE_BYTES = 750_000;

export interface PictureLayout {
  /** What it shows, in CSS pixels from the top left of the document. */
  area: Rect;
  /** Pixels of the picture for each of those. */
  scale: number;
  /** A long page is cut into this many strips, which stand side by side. */
  columns: number;
}

export function sizeOfPicture({ area, scale, columns }: PictureLayout): Pick<Rect, 'width' | 'height'> {
  const pixels = (length: number) => Math.max(1, Math.round(length * scale));
  return { width: pixels(area.width * columns), height: pixels(area.height / columns) };
}

/** The layout that shows an area largest, at no more than its own size. It is cut into columns only if that gains a fifth. */
export function fittedLayout(area: Rect): PictureLayout {
  const scaleWith = (columns: number) =>
    Math.min(1, MAX_SIDE_PX / Math.max(area.width * columns, area.height / columns));
  let columns = 1;
  while (scaleWith(columns + 1) > scaleWith(columns) * (columns === 1 ? 1.2 : 1)) columns++;
  return { area, scale: scaleWith(columns), columns };
}

export function pagePointOf(layout: PictureLayout, point: Point): Point | undefined {
  const { area, scale, columns } = layout;
  if (!isInside(point, { x: 0, y: 0, ...sizeOfPicture(layout) })) return undefined;
  const column = Math.min(Math.floor(point.x / scale / area.width), columns - 1);
  return {
    x: area.x + point.x / scale - column * area.width,
    y: area.y + point.y / scale + (column * area.height) / columns,
  };
}

export const mediaTypeOf = (base64: string): 'image/jpeg' | 'image/png' =>
  base64.startsWith('/9j/') ? 'image/jpeg' : 'image/png';
