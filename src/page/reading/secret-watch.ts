// Tells where secrets were drawn while a frame of a video was taken. Unlike the veil it changes nothing, in the page or in
// the engine, so it can run beside an action.
import type { NodeId } from '../../contracts/lines.ts';
import type { SecretBoxes } from '../../contracts/reading.ts';
import { overlap, type Rect } from '../../contracts/rects.ts';
import { idOf } from '../nodes.ts';
import { holdsSecretNow } from '../secret-fields.ts';
import { descendants, forgetLabels } from '../tree.ts';
import {
  type HeldText,
  isTextField,
  onContentChange,
  patternOf,
  type TextField,
  textsMatching,
} from './secret-places.ts';

/** Chrome goes on showing the last document until this one has painted, for less than this long. */
const PAINT_HOLDING_MS = 1000;
/** A frame is on the screen when the one after the next begins. */
const FRAMES_IN_FLIGHT = 3;

let watch: Watch | undefined;

export function watchSecrets(patterns: string[], forMs: number): NodeId[] {
  watch?.end();
  watch = new Watch(patternOf(patterns), forMs);
  return watch.look().frames.map(({ node }) => node);
}

export function endSecretWatch(): SecretBoxes | undefined {
  const boxes = watch?.isOn ? watch.lookAfresh() : undefined;
  watch?.end();
  watch = undefined;
  return boxes;
}

export async function awaitDrawing(): Promise<void> {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const heldUntil = (navigation?.responseStart ?? 0) + PAINT_HOLDING_MS;
  while (performance.getEntriesByType('paint').length === 0 && performance.now() < heldUntil)
    await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < FRAMES_IN_FLIGHT; frame++) await new Promise(requestAnimationFrame);
}

/** Looks before each frame that the document draws. */
class Watch {
  isOn = true;
  readonly #pattern: RegExp | undefined;
  readonly #observer = onContentChange(() => {
    this.#places = undefined;
  });
  #places: { fields: TextField[]; texts: HeldText[]; frames: Element[] } | undefined;
  readonly #viewport = viewportNow();
  #last: SecretBoxes | undefined;

  constructor(pattern: RegExp | undefined, forMs: number) {
    this.#pattern = pattern;
    const until = performance.now() + forMs;
    const onFrame = (now: number) => {
      if (now > until) this.end();
      if (!this.isOn) return;
      this.look();
      requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  }

  end(): void {
    this.isOn = false;
    this.#observer.disconnect();
  }

  /** The observer misses a new shadow root's changes, and a frame's first document giving way to the next. */
  lookAfresh(): SecretBoxes {
    this.#places = undefined;
    return this.look();
  }

  look(): SecretBoxes {
    this.#places ??= this.#findPlaces();
    const { fields, texts, frames } = this.#places;
    const last = this.#last;
    const boxes = [...fields.filter((field) => this.#showsSecret(field)), ...texts.map(extentOf)].flatMap(boxesOf);
    this.#last = {
      boxes,
      moved: last !== undefined && (last.moved || !isSame([last.boxes, this.#viewport], [boxes, viewportNow()])),
      frames: frames.flatMap((frame) => {
        const node = idOf(frame);
        const before = last?.frames.find((each) => each.node === node);
        const hasMoved = (box: Rect) => last !== undefined && (!before || before.moved || !isSame(before.box, box));
        return boxesOf(frame).map((box) => ({ node, box, moved: hasMoved(box) }));
      }),
    };
    // A frame that has gone may still be in the picture.
    this.#last.moved ||= (last?.frames.length ?? 0) > this.#last.frames.length;
    return this.#last;
  }

  #findPlaces() {
    forgetLabels();
    const elements = [...descendants(document.documentElement)];
    return {
      fields: elements.filter(isTextField),
      texts: this.#pattern ? textsMatching(this.#pattern) : [],
      frames: elements.filter((element) => element.matches('iframe, frame')),
    };
  }

  #showsSecret(field: TextField): boolean {
    if (field.type === 'password' || field.value === '') return false;
    return holdsSecretNow(field) || (this.#pattern !== undefined && field.value.search(this.#pattern) >= 0);
  }
}

/** A box lies elsewhere in the picture when any of this changes. */
function viewportNow(): unknown {
  const { scale, offsetLeft, offsetTop } = visualViewport ?? {};
  return [innerWidth, innerHeight, devicePixelRatio, scale, offsetLeft, offsetTop];
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The text of an option has no box of its own. */
function extentOf({ holder, node }: HeldText): Element | Range {
  const range = new Range();
  range.selectNode(node);
  return holder.closest('select') ?? range;
}

function boxesOf(extent: Element | Range): Rect[] {
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  return [...extent.getClientRects()].map((box) => overlap(box, viewport)).filter(({ width }) => width > 0);
}
