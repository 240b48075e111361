// An action's evidence beyond text: what it moved, drew, selected or copied, in the frame that got its input.

import { hasCode, orNothing } from '../../contracts/errors.ts';
import type { Fact, VisualFact } from '../../contracts/facts.ts';
import type { Rect } from '../../contracts/rects.ts';
import { shorten } from '../../text/text.ts';
import { capture } from '../tab/capture.ts';
import { type Frame, inTopFrame, type Page } from '../tab/page.ts';

/** A picture that takes longer is done without. */
const PICTURE_MS = 1000;

export class VisualWatch {
  readonly #frame: Frame;
  /** A canvas that the engine cannot read, and the viewport as it was before the input. */
  readonly #canvas: { box: Rect; picture: string } | undefined;

  private constructor(frame: Frame, canvas?: { box: Rect; picture: string }) {
    this.#frame = frame;
    this.#canvas = canvas;
  }

  static async begin(page: Page, frame: Frame, unreadable: Rect | undefined): Promise<VisualWatch> {
    const picture = unreadable && (await pictureOf(page));
    const [box] = unreadable ? await inTopFrame(frame, [unreadable]) : [];
    return new VisualWatch(frame, box && picture ? { box, picture } : undefined);
  }

  /** Where text has changed, boxes have mostly just made room for it, so they count only after a gesture. */
  async facts(page: Page, { hasNews, isGesture }: { hasNews: boolean; isGesture: boolean }): Promise<Fact[]> {
    const frame = this.#frame;
    if (frame.world.ended) return [];
    const asking = frame.engine.visuals({ withGraphics: isGesture || !hasNews, isGesture });
    const {
      changes = [],
      selected,
      copied,
    } = (await asking.catch((error) => (hasCode(error, 'lost') ? undefined : Promise.reject(error)))) ?? {};
    const boxes =
      changes.length > 0
        ? await inTopFrame(
            frame,
            changes.map(({ box }) => box),
          )
        : [];
    const placed = changes.map((change, at) => ({ ...change, box: boxes[at] as Rect }));
    const painted = changes.some(({ did }) => did === 'painted') ? [] : await this.#painted(page);
    return [
      ...[...painted, ...placed].map(inWholePixels),
      ...(selected ? [{ kind: 'selected', text: shorten(selected, 500) } as const] : []),
      ...(copied ? [{ kind: 'copied', ...copied } as const] : []),
    ];
  }

  async #painted(page: Page): Promise<VisualFact[]> {
    const now = this.#canvas && (await pictureOf(page));
    if (!this.#canvas || !now || now === this.#canvas.picture) return [];
    const box = await (await page.top()).engine.comparePictures(this.#canvas.picture, now, this.#canvas.box);
    return box ? [{ kind: 'visual', did: 'painted', what: 'canvas', box }] : [];
  }
}

function pictureOf(page: Page): Promise<string | undefined> {
  return capture(page.within(PICTURE_MS), { optimizeForSpeed: true }).catch(orNothing);
}

function inWholePixels({ box, by, ...rest }: VisualFact): VisualFact {
  const whole = <T extends object>(sizes: T) =>
    Object.fromEntries(Object.entries(sizes).map(([key, size]) => [key, Math.round(size) || 0])) as T;
  return { ...rest, box: whole(box), ...(by && { by: whole(by) }) };
}
