import type { Protocol } from 'devtools-protocol';
import { advise, command } from '../../contracts/advice.ts';
import type { Point } from '../../contracts/engine.ts';
import { hasCode } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import { type Frame, NotYet, type Page } from '../tab/page.ts';
import { aimAt } from './aim.ts';
import type { Gate } from './gate.ts';

export type Button = 'left' | 'right' | 'middle';

const MAX_MISSES = 3;
const DRAG_STEPS = 12;
/** Libraries start a drag after a few pixels, and some only after a short hold. */
const DRAG_THRESHOLD_PX = 12;
const DRAG_REST_MS = 80;
const FRAME_MS = 16;

export class Mouse {
  readonly #page: Page;
  readonly #gate: Gate;

  constructor(page: Page, gate: Gate) {
    this.#page = page;
    this.#gate = gate;
  }

  async hover(found: Found): Promise<void> {
    const { point } = await aimAt(this.#page, found, { evenIfDisabled: true });
    await this.#gate.open();
    await this.#send('mouseMoved', point);
  }

  async click(found: Found, { count = 1, button = 'left' }: { count?: number; button?: Button } = {}): Promise<void> {
    await this.#guarded(found, (point) => {
      const presses = Array.from({ length: count }, (_, index) => ({ button, clickCount: index + 1 }));
      // A move that is awaited costs a frame, so the events are sent together.
      return Promise.all([
        this.#send('mouseMoved', point),
        ...presses.flatMap((press) => [
          this.#send('mousePressed', point, press),
          this.#send('mouseReleased', point, press),
        ]),
      ]);
    });
  }

  /** `destination` is called once the drag has begun. An HTML5 drag is intercepted, and continued with drag events. */
  async drag(found: Found, destination: (from: Point) => Promise<Point>): Promise<void> {
    const page = this.#page;
    const { session } = page.tab;
    let data: Protocol.Input.DragData | undefined;
    let entered = false;
    const stopListening = session.on('Input.dragIntercepted', (event) => {
      data = event.data;
    });
    const dragOver = async (point: Point, dragged: Protocol.Input.DragData) => {
      await page.send('Input.dispatchDragEvent', { type: entered ? 'dragOver' : 'dragEnter', ...point, data: dragged });
      entered = true;
      // A mouse move takes a frame by itself. These do not, and lists ignore those that come too fast.
      await page.deadline.sleep(FRAME_MS);
    };
    const glide = async (from: Point, to: Point, steps: number) => {
      for (let step = 1; step <= steps; step++) {
        const point = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
        await (data ? dragOver(point, data) : this.#send('mouseMoved', point, { button: 'left', buttons: 1 }));
      }
    };
    let at: Point | undefined;
    try {
      await page.send('Input.setInterceptDrags', { enabled: true });
      const start = await this.#guarded(found, (point) =>
        Promise.all([
          this.#send('mouseMoved', point),
          this.#send('mousePressed', point, { button: 'left', clickCount: 1 }),
        ]),
      );
      at = start;
      await page.deadline.sleep(DRAG_REST_MS);
      const loose = { x: start.x + DRAG_THRESHOLD_PX / 2, y: start.y + DRAG_THRESHOLD_PX / 2 };
      await glide(start, loose, 2);
      at = await destination(start);
      await glide(loose, at, DRAG_STEPS);
      await page.deadline.sleep(DRAG_REST_MS);
      await glide(at, at, 2);
      await page.deadline.sleep(DRAG_REST_MS);
      if (data) await page.send('Input.dispatchDragEvent', { type: 'drop', ...at, data });
      await this.#send('mouseReleased', at, { button: 'left', clickCount: 1 });
      at = undefined;
    } finally {
      stopListening();
      if (at) unawaited(session.send('Input.cancelDragging'));
      unawaited(session.send('Input.setInterceptDrags', { enabled: false }));
    }
  }

  async dropFiles(found: Found, files: string[]): Promise<void> {
    const { point } = await aimAt(this.#page, found);
    await this.#gate.open();
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await this.#page.send('Input.dispatchDragEvent', {
        type,
        ...point,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  /** Presses under the page's guard. A press that the guard cancelled never reached the page, and may be tried again. */
  async #guarded(found: Found, press: (point: Point) => Promise<unknown>): Promise<Point> {
    const around: Frame[] = [];
    for (let owner = found.frame.owner; owner; owner = owner.frame.owner) around.push(owner.frame);
    for (let misses = 0; ; misses++) {
      const { point } = await aimAt(this.#page, found);
      await this.#gate.open();
      const [isSameTarget] = await Promise.all([
        found.frame.engine.arm(found.node, found.line.handle, this.#gate.ticketed && this.#gate.sent === 1),
        ...around.map(({ engine }) => engine.arm()),
      ]);
      if (isSameTarget) await press(point);
      if (!(await this.#disarm([found.frame, ...around])) && isSameTarget) return point;
      this.#gate.takeBack();
      // If this was the action's first input, locate the target again: the element may show another record by now.
      if (this.#gate.sent === 0 || misses === MAX_MISSES) {
        throw new NotYet(`${nameOf(found)} moved or changed as it was about to be pressed`, {
          next: advise`Run ${command('snapshot')}, and try again.`,
        });
      }
    }
  }

  async #disarm(frames: Frame[]): Promise<boolean> {
    // A press that began a navigation landed, and the old document will not answer until that ends.
    if (this.#page.tab.navigation.destination) return false;
    try {
      return (await Promise.all(frames.map(({ engine }) => engine.disarm()))).includes(true);
    } catch (error) {
      if (hasCode(error, 'lost')) return false;
      throw error;
    }
  }

  #send(
    type: Protocol.Input.DispatchMouseEventRequest['type'],
    point: Point,
    rest: Partial<Protocol.Input.DispatchMouseEventRequest> = {},
  ) {
    return this.#page.send('Input.dispatchMouseEvent', {
      type,
      ...point,
      ...(type === 'mousePressed' ? { force: 0.5 } : {}),
      ...rest,
    });
  }
}
