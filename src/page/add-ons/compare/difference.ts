import type { CompareAddOn, ComparisonTerms, Region, Shift } from '../../../contracts/comparison.ts';
import { centreOf, isInside } from '../../../contracts/rects.ts';
import { decodePicture, encodePicture, newCanvas } from '../../reading/encoding.ts';
import { brightnessAt, fill, type Mask, maskOf } from './pixels.ts';
import { regionsIn } from './regions.ts';
import { shiftBetween } from './shift.ts';

const MAX_REGIONS = 20;
/** In CSS pixels: a space between two words is narrower. */
const CELL = 12;
const DIFFERS = [230, 0, 80];

export const differenceOf: CompareAddOn['differenceOf'] = async (earlier, later, terms) => {
  const before = await pixelsOf(earlier).catch(() => undefined);
  if (!before) return 'undecodable';
  const after = await pixelsOf(later);
  const plain = compared(before, after, terms);
  const hasSameSize = before.width === after.width && before.height === after.height;
  if (hasSameSize && plain.regions.length === 0) return undefined;

  const guess = terms.jpegStep === undefined ? shiftBetween(before, after) : undefined;
  const shifted = guess && compared(before, after, terms, guess);
  const { mask, regions, pixels, shift } = shifted && shifted.pixels < plain.pixels ? shifted : plain;
  const largest = regions.sort((a, b) => b.pixels - a.pixels).slice(0, MAX_REGIONS);
  return {
    pixels,
    regions: largest.sort((a, b) => a.y - b.y || a.x - b.x),
    regionCount: regions.length,
    shift,
    overlay: overlayOf(after, mask),
  };
};

async function pixelsOf(base64: string): Promise<ImageData> {
  const picture = await decodePicture(base64);
  const { width, height } = picture;
  const pen = newCanvas(picture);
  pen.fillStyle = '#fff';
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0);
  picture.close();
  return pen.getImageData(0, 0, width, height);
}

function compared(before: ImageData, after: ImageData, terms: ComparisonTerms, shift?: Shift) {
  const mask = maskOf(before, after, terms, shift);
  for (const box of terms.ignored) fill(mask, box, 0);
  const all = regionsIn(mask, Math.round(CELL * terms.scale));
  const caret = all.find((region) => isCaret(region, terms));
  if (caret) fill(mask, caret, 0);
  const regions = all.filter((region) => region !== caret);
  return { mask, regions, shift, pixels: regions.reduce((sum, { pixels }) => sum + pixels, 0) };
}

function isCaret(region: Region, { focused, scale }: ComparisonTerms): boolean {
  const isBar = region.width <= Math.ceil(scale) && region.height >= 8 * scale;
  return isBar && focused !== undefined && isInside(centreOf(region), focused);
}

function overlayOf(after: ImageData, mask: Mask): string {
  const overlay = new ImageData(after.width, after.height);
  const { data } = overlay;
  for (let at = 0; at < data.length; at += 4) {
    const brightness = brightnessAt(after, at);
    // What differs is tinted and not painted over, so that it can still be read.
    for (let channel = 0; channel < 3; channel++)
      data[at + channel] = mask.data[at / 4]
        ? 0.4 * brightness + 0.6 * (DIFFERS[channel] as number)
        : 0.3 * brightness + 178;
    data[at + 3] = 255;
  }
  const pen = newCanvas(overlay);
  pen.putImageData(overlay, 0, 0);
  return encodePicture(pen);
}
