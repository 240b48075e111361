import { fittedLayout, MAX_PICTURE_BYTES, type PictureLayout } from '../../contracts/pictures.ts';
import { overlap, type Point, type Rect } from '../../contracts/rects.ts';
import type { Target } from '../../contracts/target.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { bytesOf } from '../../text/base64.ts';
import { quote } from '../../text/text.ts';
import { capture } from '../tab/capture.ts';
import { type Frame, inTopFrame, NotYet, type Page } from '../tab/page.ts';
import { visibleScopeOf } from './scope.ts';
import { layOutAgain, withoutScrollbars } from './scrollbars.ts';
import { type PatternsFor, withSecretsVeiled } from './veil.ts';

/** Chrome cannot draw a larger picture in one piece. */
const MAX_SIDE_PX = 16_000;
const MAX_LABELS = 500;
const LAZY_MS = 5000;

export interface Picture {
  /** In base64. */
  png: string;
  layout: PictureLayout;
  /** The top left corner of the viewport, in the document. */
  scroll: Point;
  /** How many images had not arrived. */
  undrawn: number;
  /** If it shows less than was asked for: how many pixels, of how many. */
  cut?: { at: number; of: number };
  /** The refs that are drawn on it. */
  refs: string[];
}

interface PictureOptions {
  target?: Target | undefined;
  fullPage?: boolean | undefined;
  refs?: boolean | undefined;
}

export function takePicture(
  page: Page,
  { target, fullPage, refs }: PictureOptions,
  secrets: PatternsFor,
): Promise<Picture> {
  const take = async () => {
    await page.checkFramesForPicture();
    const element = target && (await areaOf(page, target));
    const undrawn = fullPage ? await drawLazyParts(page) : 0;
    const { cssContentSize, cssVisualViewport: view } = await page.send('Page.getLayoutMetrics');
    const viewport = { x: 0, y: 0, width: view.clientWidth, height: view.clientHeight };
    const whole = { ...cssContentSize, x: -view.pageX, y: -view.pageY };
    const wanted = element ? overlap(element.shown, whole) : fullPage ? whole : viewport;
    if (target && wanted.width === 0) throw nothingShows(target);
    const area = overlap(wanted, { ...wanted, width: MAX_SIDE_PX, height: MAX_SIDE_PX });
    const seen = overlap(area, viewport);
    // Drawing beyond the viewport resizes it for a moment, which a page can notice.
    const beyond = seen.width < area.width - 1 || seen.height < area.height - 1;

    const labels = refs ? await labelsIn(page, area, !beyond) : [];
    const inDocument = { ...area, x: area.x + view.pageX, y: area.y + view.pageY };
    const clip = element || fullPage || refs ? { ...inDocument, scale: 1 } : undefined;
    const data = await withSecretsVeiled(page, secrets, () =>
      capture(page, { clip, captureBeyondViewport: beyond }),
    ).finally(() => fullPage && unawaited(page.top().then(({ engine }) => engine.releaseLazyParts())));
    if (beyond && !fullPage) await layOutAgain(page);
    // Without a clip, the picture has the scrollbars too.
    const size = sizeOfPng(data);
    const scale = clip ? size.width / area.width : await pixelRatioOf(page, view.scale);
    const layout = {
      area: { ...inDocument, width: size.width / scale, height: size.height / scale },
      scale,
      columns: 1,
    };
    const sides = (['height', 'width'] as const).map((side) => ({
      at: Math.round(area[side]),
      of: Math.round((element?.box ?? wanted)[side]),
    }));
    return {
      png: labels.length > 0 ? await (await page.top()).engine.label(data, area, labels) : data,
      layout,
      scroll: { x: view.pageX, y: view.pageY },
      undrawn,
      cut: sides.find(({ at, of }) => at < of - 1),
      refs: labels.map(({ text }) => text),
    };
  };
  return page.retry(() => (fullPage ? withoutScrollbars(page, take) : take()));
}

/** The picture at a size that providers take, in the CSS pixels of the page if they fit. */
export async function fitted(
  page: Page,
  { png, layout }: Picture,
  mayBeJpeg: boolean,
): Promise<{ data: string; layout: PictureLayout }> {
  const wanted = fittedLayout(layout.area);
  const fits = wanted.columns === 1 && Math.abs(wanted.scale - layout.scale) < 0.002;
  if (fits && (!mayBeJpeg || (png.length * 3) / 4 <= MAX_PICTURE_BYTES)) return { data: png, layout };
  return { data: await (await page.top()).engine.fitPicture(png, wanted, mayBeJpeg), layout: wanted };
}

async function drawLazyParts(page: Page): Promise<number> {
  const [top] = await page.look();
  return top.engine.drawLazyParts(MAX_SIDE_PX, Math.min(LAZY_MS, page.deadline.left / 3));
}

async function pixelRatioOf(page: Page, zoom: number): Promise<number> {
  return (await (await page.top()).engine.environment()).scale * zoom;
}

function sizeOfPng(base64: string): { width: number; height: number } {
  const header = new DataView(bytesOf(base64.slice(0, 32)).buffer);
  return { width: header.getUint32(16), height: header.getUint32(20) };
}

/** Scrolls to an element. Returns its box, and in the tab's viewport the part that can be drawn. */
async function areaOf(page: Page, target: Target): Promise<{ box: Rect; shown: Rect }> {
  const { frame, node = 0 } = await visibleScopeOf(page, target);
  await frame.engine.bringIntoView(node);
  // A cross-site frame asks the one around it to scroll, which takes each of them a frame or two.
  for (let at: Frame | undefined = frame; at; at = at.owner?.frame) {
    await at.engine.nextFrame();
    await at.engine.nextFrame();
  }
  const [shown] = await inTopFrame(frame, [await frame.engine.shownPart(node)]);
  return { box: await frame.engine.box(node), shown: shown as Rect };
}

function nothingShows({ source }: Target): NotYet {
  return new NotYet(`${quote(source, 120)} takes up no room on the page`, { next: 'Name an element around it.' });
}

async function labelsIn(page: Page, area: Rect, inViewport: boolean): Promise<{ text: string; box: Rect }[]> {
  const answers = await page.ask(await page.look({ relisten: true }), async (frame) => {
    const controls = await frame.engine.controls(inViewport || frame.owner !== undefined, MAX_LABELS);
    const boxes = await inTopFrame(
      frame,
      controls.map(({ box }) => box),
    );
    return controls.map(({ line }, at) => ({ line, box: overlap(boxes[at] as Rect, area) }));
  });
  return answers.flatMap(([frame, controls]) =>
    controls
      .filter(({ box }) => box.width > 0)
      .map(({ line, box }) => ({ text: page.refs.of(frame.world, line) ?? '', box })),
  );
}
