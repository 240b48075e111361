// Which pixels of two pictures differ.
import type { ComparisonTerms, Shift } from '../../../contracts/comparison.ts';
import { isInside, overlap, type Rect } from '../../../contracts/rects.ts';

/** For each pixel of the later picture, 1 if it differs. */
export interface Mask {
  width: number;
  height: number;
  data: Uint8Array;
}

/** A JPEG keeps the mean colour of a block of this side, whatever it does to the pixels in it. */
const BLOCK = 16;

export const brightnessAt = ({ data }: ImageData, at: number): number =>
  0.299 * (data[at] as number) + 0.587 * (data[at + 1] as number) + 0.114 * (data[at + 2] as number);

/** A pixel that the earlier picture lacks differs, unless a shift has brought it into view. */
export function maskOf(before: ImageData, after: ImageData, terms: ComparisonTerms, shift: Shift | undefined): Mask {
  const { width, height } = after;
  const mask = { width, height, data: new Uint8Array(width * height) };
  const differs = pixelTest(before, after, terms);
  const differsFrom = (x: number, y: number, row: number) =>
    x >= before.width || row >= before.height || differs(4 * (row * before.width + x), 4 * (y * width + x));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const by = shift && isInside({ x, y }, shift) ? shift.by : 0;
      const isNewlyInView = by < 0 && y - by >= before.height && height >= before.height;
      if (!isNewlyInView && differsFrom(x, y, y - by)) mask.data[y * width + x] = 1;
    }
  }
  if (terms.jpegStep !== undefined) markTintedBlocks(mask, before, after, terms.tolerance + terms.jpegStep / 6 + 3);
  return mask;
}

/** In a JPEG, a single pixel can be judged only by its brightness, and loosely. */
function pixelTest(before: ImageData, after: ImageData, { tolerance, jpegStep }: ComparisonTerms) {
  if (jpegStep !== undefined) {
    const most = tolerance + 30 + 1.3 * jpegStep;
    return (from: number, to: number) => Math.abs(brightnessAt(before, from) - brightnessAt(after, to)) > most;
  }
  const [a, b] = [before.data, after.data];
  const isApart = (from: number, to: number) => Math.abs((a[from] as number) - (b[to] as number)) > tolerance;
  return (from: number, to: number) => isApart(from, to) || isApart(from + 1, to + 1) || isApart(from + 2, to + 2);
}

function markTintedBlocks(mask: Mask, before: ImageData, after: ImageData, most: number): void {
  const [width, height] = [Math.min(before.width, after.width), Math.min(before.height, after.height)];
  for (let y = 0; y + BLOCK <= height; y += BLOCK) {
    for (let x = 0; x + BLOCK <= width; x += BLOCK) {
      const old = [0, 1, 2].map((channel) => levelsIn(before, x, y, channel));
      const now = [0, 1, 2].map((channel) => levelsIn(after, x, y, channel));
      // At a sharp edge, colours overshoot and are clipped, which moves the mean.
      const allowed = most + 0.1 * Math.max(...now.map(({ spread }) => spread));
      if (now.some(({ mean }, channel) => Math.abs(mean - (old[channel]?.mean ?? 0)) > allowed))
        fill(mask, { x, y, width: BLOCK, height: BLOCK }, 1);
    }
  }
}

function levelsIn({ data, width }: ImageData, left: number, top: number, channel: number) {
  let [sum, least, most] = [0, 255, 0];
  for (let y = top; y < top + BLOCK; y++) {
    for (let x = left; x < left + BLOCK; x++) {
      const level = data[4 * (y * width + x) + channel] as number;
      sum += level;
      least = Math.min(least, level);
      most = Math.max(most, level);
    }
  }
  return { mean: sum / BLOCK ** 2, spread: most - least };
}

export function fill(mask: Mask, box: Rect, value: 0 | 1): void {
  const { x, y, width, height } = overlap(box, { x: 0, y: 0, width: mask.width, height: mask.height });
  for (let row = Math.floor(y); row < y + height; row++)
    mask.data.fill(value, row * mask.width + Math.floor(x), row * mask.width + Math.ceil(x + width));
}
