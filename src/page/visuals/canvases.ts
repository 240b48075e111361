// What an action has painted on a canvas, from its pixels before and after.
import type { VisualFact } from '../../contracts/facts.ts';
import { labelOf } from '../../contracts/lines.ts';
import { centreOf, isInside, overlap, type Rect } from '../../contracts/rects.ts';
import { screenRect } from '../cover.ts';
import { isSeen } from '../layout.ts';
import { nextFrame } from '../pending.ts';
import { decodePicture } from '../reading/encoding.ts';
import { holds } from '../tree.ts';
import type { View } from '../view.ts';

export interface CanvasSample {
  element: HTMLCanvasElement;
  /** Missing if it holds another site's image, which no script may read. */
  pixels: ImageData | undefined;
  /** The action's own pointer is on it. */
  isSubject: boolean;
}

const MAX_CANVASES = 6;
const MAX_PIXELS = 1_200_000;
const LEAST_SIDE_PX = 16;

export function sampleCanvases({ layout }: View, subject: Element | undefined): CanvasSample[] {
  const shownPart = (element: Element) => overlap(element.getBoundingClientRect(), screenRect());
  const stage = subject && shownPart(subject);
  const isSubject = (element: Element) =>
    stage !== undefined &&
    (element === subject ||
      (subject?.localName === 'canvas' && isInside(centreOf(stage), shownPart(element))) ||
      (holds(subject as Element, element) && !subject?.matches('html, body')));
  return layout.canvases
    .filter(
      (box) => isSeen(box) && Math.min(shownPart(box.element).width, shownPart(box.element).height) >= LEAST_SIDE_PX,
    )
    .map(({ element }) => ({ element: element as HTMLCanvasElement, isSubject: isSubject(element) }))
    .sort((a, b) => Number(b.isSubject) - Number(a.isSubject))
    .slice(0, MAX_CANVASES)
    .map((canvas) => ({ ...canvas, pixels: pixelsOf(canvas.element, canvas.element.getBoundingClientRect()) }));
}

/** The subject's box, if it gave no picture. Between two frames, a WebGL canvas reads as empty. */
export function unreadableIn(samples: CanvasSample[]): Rect | undefined {
  const subjects = samples.filter(({ isSubject }) => isSubject);
  if (subjects.some(({ pixels }) => pixels?.data.some(Boolean))) return undefined;
  return subjects[0]?.element.getBoundingClientRect().toJSON();
}

function pixelsOf(
  source: HTMLCanvasElement | ImageBitmap,
  { width, height }: Pick<Rect, 'width' | 'height'>,
): ImageData | undefined {
  const scale = Math.min(1, Math.sqrt(MAX_PIXELS / (width * height)));
  try {
    const copy = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
    const pen = copy.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    pen.drawImage(source, 0, 0, copy.width, copy.height);
    return pen.getImageData(0, 0, copy.width, copy.height);
  } catch {
    return undefined;
  }
}

/** The part of `box` in which two pictures of it differ. Only what lies `within` counts. */
function differenceOf(
  before: ImageData | undefined,
  after: ImageData | undefined,
  box: Rect,
  within = box,
): Rect | undefined {
  if (!before || !after || before.width !== after.width || before.height !== after.height) return undefined;
  const [a, b] = [new Uint32Array(before.data.buffer), new Uint32Array(after.data.buffer)];
  const scale = box.width / before.width;
  let [left, top, right, bottom] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, -1, -1];
  for (let at = 0; at < a.length; at++) {
    if (a[at] === b[at]) continue;
    const point = { x: box.x + (at % before.width) * scale, y: box.y + Math.floor(at / before.width) * scale };
    if (!isInside(point, within)) continue;
    [left, right] = [Math.min(left, point.x), Math.max(right, point.x + scale)];
    [top, bottom] = [Math.min(top, point.y), point.y + scale];
  }
  return right < 0 ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
}

function paintedOn({ element, pixels }: CanvasSample): { box: Rect | undefined; now: CanvasSample['pixels'] } {
  const rect = element.getBoundingClientRect();
  const now = pixels && pixelsOf(element, rect);
  return { box: differenceOf(pixels, now, rect), now };
}

export const wasPainted = (sample: CanvasSample): boolean => paintedOn(sample).box !== undefined;

export async function paintedCanvases(view: View, samples: CanvasSample[]): Promise<VisualFact[]> {
  const painted = samples.flatMap((sample) => {
    const { box, now } = paintedOn(sample);
    return box ? { ...sample, pixels: now, box } : [];
  });
  // One that goes on changing is an animation, unless the action was about it.
  if (painted.some(({ isSubject }) => !isSubject)) await nextFrame().then(nextFrame).then(nextFrame);
  const own = painted.filter((sample) => sample.isSubject || !wasPainted(sample));
  // Of several layers, the smallest change is the drawing, and the others have its handles or a cursor.
  const layers = own
    .filter(({ isSubject }) => isSubject)
    .sort((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);
  return [...layers.slice(0, 1), ...own.filter(({ isSubject }) => !isSubject)].map(({ element, box }) => ({
    kind: 'visual',
    did: 'painted',
    what: labelOf(view.itemFor(element), 40),
    box,
  }));
}

export async function comparePictures(before: string, after: string, area: Rect): Promise<Rect | undefined> {
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const [a, b] = await Promise.all([before, after].map(async (png) => pixelsOf(await decodePicture(png), viewport)));
  return differenceOf(a, b, viewport, area);
}
