// Compares a picture of the page with an earlier one, and finds the elements in the regions that differ.
import source from 'page-script:add-ons/compare';
import { advise, command } from '../../contracts/advice.ts';
import type { CompareAddOn, Region, Shift } from '../../contracts/comparison.ts';
import { orNothing, SurefootError, usageError } from '../../contracts/errors.ts';
import { sizeOfPicture } from '../../contracts/pictures.ts';
import { type Rect, showSize } from '../../contracts/rects.ts';
import type { Target } from '../../contracts/target.ts';
import { toBase64 } from '../../text/base64.ts';
import { quote } from '../../text/text.ts';
import { search } from '../locator/locator.ts';
import { type Picture, takePicture } from '../reading/screenshot.ts';
import { withoutScrollbars } from '../reading/scrollbars.ts';
import type { PatternsFor } from '../reading/veil.ts';
import { withAddOn } from '../tab/add-ons.ts';
import { type Frame, inTopFrame, type Page } from '../tab/page.ts';
import { headerOf, type PictureHeader } from './picture-file.ts';

export interface EarlierPicture extends PictureHeader {
  path: string;
  base64: string;
}

interface Comparing {
  target: Target | undefined;
  fullPage: boolean | undefined;
  ignored: Target[];
  tolerance: number;
}

interface Occupant {
  ref: string | undefined;
  role: string;
  name: string;
  /** As a snapshot shows it. */
  line: string;
}

export interface Comparison {
  /** The picture that was taken. If they differ, it shows the difference. */
  picture: Picture;
  difference?: {
    pixels: number;
    regionCount: number;
    regions: (Region & { elements: Occupant[] })[];
    shift: Shift | undefined;
  };
}

const MAX_PIXELS = 64_000_000;
/** Beyond this, which is a quality of about 40, a JPEG's noise would hide a changed word. */
const MAX_JPEG_STEP = 75;
const MAX_IGNORED = 500;

const unusable = (path: string, why: string) =>
  usageError(`${quote(path, 200)} ${why}`, advise`Give a picture that ${command('screenshot')} has saved.`);

export function earlierPicture(path: string, file: Uint8Array): EarlierPicture {
  const header = headerOf(file);
  if (!header) throw unusable(path, 'is neither a PNG nor a JPEG');
  if (header.width * header.height > MAX_PIXELS)
    throw unusable(path, `is ${showSize(header)}, and the limit is ${MAX_PIXELS / 1e6} million pixels`);
  if ((header.jpegStep ?? 0) > MAX_JPEG_STEP)
    throw unusable(path, 'is a JPEG too coarse to tell a change from its noise');
  return { ...header, path, base64: toBase64(file) };
}

export function compareWith(...given: Parameters<typeof compare>): Promise<Comparison> {
  const [page, , { fullPage }] = given;
  // The elements must be where they were for the picture.
  return fullPage ? withoutScrollbars(page, () => compare(...given)) : compare(...given);
}

async function compare(
  page: Page,
  earlier: EarlierPicture,
  { target, fullPage, ignored, tolerance }: Comparing,
  secrets: PatternsFor,
): Promise<Comparison> {
  const picture = await takePicture(page, { target, fullPage }, secrets);
  const size = sizeOfPicture(picture.layout);
  if (size.width * size.height > MAX_PIXELS) {
    throw new SurefootError('failed', `the picture would be ${showSize(size)}, which is too large to compare`, {
      next: 'Compare the viewport, or one element.',
    });
  }
  const { area, scale } = picture.layout;
  // The picture's corner, in the viewport.
  const origin = { x: area.x - picture.scroll.x, y: area.y - picture.scroll.y, scale: 1 / scale };
  const frames = await page.look({ relisten: true });
  const [top] = frames;
  const focused = await focusedBox(page, frames);
  const found = await (await withAddOn<CompareAddOn>(page, top, source)).differenceOf(earlier.base64, picture.png, {
    tolerance,
    scale,
    jpegStep: earlier.jpegStep,
    ignored: (await boxesOf(page, ignored)).map((box) => into(origin, box)),
    focused: focused && into(origin, focused),
  });
  if (found === 'undecodable') throw unusable(earlier.path, 'is damaged, and cannot be decoded');
  if (!found) return { picture };

  const { overlay, pixels, regionCount, shift } = found;
  const regions = await Promise.all(
    found.regions.map(async (region) => ({ ...region, elements: await occupantsOf(page, top, outOf(origin, region)) })),
  );
  const labels = [
    ...regions.map((region, at) => ({ text: String(at + 1), box: grown(region, 3) })),
    ...(shift ? [{ text: `moved by ${shift.by}`, box: shift }] : []),
  ];
  const png = await top.engine.label(overlay, { x: 0, y: 0, ...size }, labels);
  return { picture: { ...picture, png }, difference: { pixels, regionCount, regions, shift } };
}

/** Where another system of coordinates starts in the tab's viewport, and the length of its unit there. */
interface Origin {
  x: number;
  y: number;
  scale: number;
}

const into = ({ x, y, scale }: Origin, box: Rect): Rect => ({
  ...{ x: (box.x - x) / scale, y: (box.y - y) / scale },
  ...{ width: box.width / scale, height: box.height / scale },
});

const outOf = ({ x, y, scale }: Origin, box: Rect): Rect => ({
  ...{ x: x + box.x * scale, y: y + box.y * scale },
  ...{ width: box.width * scale, height: box.height * scale },
});

const grown = ({ x, y, width, height }: Rect, by: number): Rect => ({
  ...{ x: x - by, y: y - by },
  ...{ width: width + 2 * by, height: height + 2 * by },
});

/** Of every match that shows. A target without one is no mistake, since what is ignored often comes and goes. */
async function boxesOf(page: Page, targets: Target[]): Promise<Rect[]> {
  const searches = await Promise.all(targets.map((target) => search(page, target, MAX_IGNORED)));
  const shown = searches.flatMap(({ all }) => all).filter(({ visible }) => visible);
  const boxes = await Promise.all(
    shown.map(async ({ frame, node }) => inTopFrame(frame, [await frame.engine.box(node)])),
  );
  return boxes.flat().map((box) => grown(box, 1));
}

async function focusedBox(page: Page, frames: Frame[]): Promise<Rect | undefined> {
  const answers = await page.ask(frames, ({ engine }) => engine.focused());
  const [frame, field] = answers.findLast(([, focused]) => focused && focused.line.role !== 'iframe') ?? [];
  return frame && field && (await inTopFrame(frame, [await frame.engine.box(field.node)]))[0];
}

/** `box` is in the tab's viewport. An iframe gives way to what lies inside it. */
async function occupantsOf(page: Page, frame: Frame, box: Rect): Promise<Occupant[]> {
  const [unit] = await inTopFrame(frame, [{ x: 0, y: 0, width: 1, height: 1 }]);
  const inFrame = unit?.width ? into({ ...unit, scale: unit.width }, box) : box;
  const elements = await (await withAddOn<CompareAddOn>(page, frame, source)).elementsIn(inFrame);
  const occupants = elements.map(async ({ node, line }) => {
    const child = frame.children.get(node);
    const inner = child && (await occupantsOf(page, child, box).catch(orNothing));
    const { role, name } = line;
    return inner?.length ? inner : { ref: page.refs.of(frame.world, line), role, name, line: page.format(frame, line) };
  });
  return (await Promise.all(occupants)).flat();
}
