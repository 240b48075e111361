import { overlap, type Rect } from '../../contracts/rects.ts';
import type { Target } from '../../contracts/target.ts';
import { quote } from '../../text/text.ts';
import { type Frame, NotYet, type Page } from '../tab/page.ts';
import { visibleScopeOf } from './scope.ts';
import { type PatternsFor, withSecretsVeiled } from './veil.ts';

/** Chrome cannot draw a larger picture in one piece. */
const MAX_SIDE_PX = 16_000;
const MAX_LABELS = 500;

export interface Picture {
  /** In base64. */
  png: string;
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
  return page.retry(async () => {
    await page.checkFramesForPicture();
    const element = target && (await areaOf(page, target));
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
    const clip =
      element || fullPage || refs ? { ...area, x: area.x + view.pageX, y: area.y + view.pageY, scale: 1 } : undefined;
    const { data } = await withSecretsVeiled(page, secrets, () =>
      page.send('Page.captureScreenshot', { clip, captureBeyondViewport: beyond }),
    );
    const sides = (['height', 'width'] as const).map((side) => ({
      at: Math.round(area[side]),
      of: Math.round((element?.box ?? wanted)[side]),
    }));
    return {
      png: labels.length > 0 ? await (await page.top()).engine.label(data, area, labels) : data,
      cut: sides.find(({ at, of }) => at < of - 1),
      refs: labels.map(({ text }) => text),
    };
  });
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

async function inTopFrame(frame: Frame, boxes: Rect[]): Promise<Rect[]> {
  let outer = boxes;
  for (let { owner } = frame; owner; { owner } = owner.frame)
    outer = await owner.frame.engine.boxesThrough(owner.node, outer);
  return outer;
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
