/** In CSS pixels, from the top left of a frame's viewport. */
export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** What two boxes share. If that is nothing, it has neither width nor height. */
export function overlap(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : { x, y, width: 0, height: 0 };
}

/** The smallest box around all of these. */
export function boundsOf(boxes: Rect[]): Rect {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

export const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export const isInside = ({ x, y }: Point, box: Rect): boolean =>
  x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** As a caller writes it. */
export const showPoint = ({ x, y }: Point): string => `${Math.round(x)},${Math.round(y)}`;

export const showSize = ({ width, height }: Pick<Rect, 'width' | 'height'>): string =>
  `${Math.round(width)}×${Math.round(height)}`;

/** Reads `X,Y`. */
export function parsePoint(text: string): Point | undefined {
  const [, x, y] = /^\s*([+-]?\d{1,7}(?:\.\d+)?)\s*,\s*([+-]?\d{1,7}(?:\.\d+)?)\s*$/.exec(text) ?? [];
  return x && y ? { x: Number(x), y: Number(y) } : undefined;
}
