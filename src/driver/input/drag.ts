// The way of a pointer that is down. An HTML5 drag is intercepted, and continued with drag events.
import type { Protocol } from 'devtools-protocol';
import type { Point } from '../../contracts/rects.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Page } from '../tab/page.ts';
import type { Pointer } from './pointer.ts';

/** A place on a drag's way. It is asked for once the pointer has left `from`, since it may need a scroll. */
export type Stop = (from: Point) => Promise<Point>;

const STEPS = 12;
const STEPS_BETWEEN_STOPS = 4;
/** Libraries start a drag after a few pixels, and some only after a short hold. */
const THRESHOLD_PX = 9;
const REST_MS = 80;
const FRAME_MS = 16;

export class Drag {
  readonly #page: Page;
  readonly #pointer: Pointer;
  #data: Protocol.Input.DragData | undefined;
  #hasEntered = false;
  #at: Point = { x: 0, y: 0 };

  constructor(page: Page, pointer: Pointer) {
    this.#page = page;
    this.#pointer = pointer;
  }

  /** `press` puts the pointer down, and says where. `toward` is the way in which it first moves, if that is known. */
  async run(
    press: () => Promise<Point>,
    stops: Stop[],
    { holdMs = REST_MS, toward }: { holdMs?: number | undefined; toward?: Point | undefined },
  ): Promise<void> {
    const page = this.#page;
    const { session } = page.tab;
    const stopListening = session.on('Input.dragIntercepted', ({ data }) => {
      this.#data = data;
    });
    let isUnderWay = false;
    try {
      await page.send('Input.setInterceptDrags', { enabled: true });
      const start = await press();
      this.#at = start;
      isUnderWay = true;
      await page.deadline.sleep(holdMs);
      await this.#glide(stepFrom(start, toward), 2);
      let from = start;
      for (const stop of stops) {
        from = await stop(from);
        await this.#glide(from, Math.max(STEPS_BETWEEN_STOPS, Math.ceil(STEPS / stops.length)));
      }
      // The rest also keeps a map or a list from gliding on.
      await page.deadline.sleep(REST_MS);
      await this.#glide(from, 2);
      await page.deadline.sleep(REST_MS);
      if (this.#data) await this.#sendDrag('drop', this.#data);
      await this.#pointer.up(from);
      isUnderWay = false;
    } finally {
      stopListening();
      if (isUnderWay) unawaited(session.send('Input.cancelDragging'));
      unawaited(session.send('Input.setInterceptDrags', { enabled: false }));
    }
  }

  async #glide(to: Point, steps: number): Promise<void> {
    const from = this.#at;
    for (let step = 1; step <= steps; step++) {
      this.#at = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
      if (!this.#data) await this.#pointer.drag(this.#at);
      else {
        await this.#sendDrag(this.#hasEntered ? 'dragOver' : 'dragEnter', this.#data);
        this.#hasEntered = true;
        // A mouse move takes a frame by itself. These do not, and lists ignore those that come too fast.
        await this.#page.deadline.sleep(FRAME_MS);
      }
    }
  }

  #sendDrag(type: Protocol.Input.DispatchDragEventRequest['type'], data: Protocol.Input.DragData): Promise<unknown> {
    return this.#page.send('Input.dispatchDragEvent', { type, ...this.#at, data, modifiers: this.#pointer.modifiers });
  }
}

/** The first step stays on the drag's own line, where a pen would draw any other. */
function stepFrom(start: Point, toward: Point = { x: start.x + THRESHOLD_PX, y: start.y + THRESHOLD_PX }): Point {
  const share = Math.min(1, THRESHOLD_PX / Math.hypot(toward.x - start.x, toward.y - start.y));
  return { x: start.x + (toward.x - start.x) * share, y: start.y + (toward.y - start.y) * share };
}
