import { advise, command } from '../../contracts/advice.ts';
import { hasCode } from '../../contracts/errors.ts';
import type { Point } from '../../contracts/rects.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import { type Frame, NotYet, type Page } from '../tab/page.ts';
import { aimAt } from './aim.ts';
import { Drag, type Stop } from './drag.ts';
import type { Gate } from './gate.ts';
import { keysOn } from './mac-keys.ts';
import { type Manner, Pointer } from './pointer.ts';

const MAX_MISSES = 3;

export class Mouse {
  /** Whether it has pressed anything. */
  hasPressed = false;
  #clickedAt: Point | undefined;
  readonly #page: Page;
  readonly #gate: Gate;

  constructor(page: Page, gate: Gate) {
    this.#page = page;
    this.#gate = gate;
  }

  hover(found: Found, manner: Manner = {}): Promise<void> {
    return this.#over(found, manner, (pointer, point) => pointer.arrive(point));
  }

  async wheel(found: Found, by: Point, manner: Manner = {}): Promise<void> {
    await this.#over(found, manner, (pointer, point) => Promise.all([pointer.arrive(point), pointer.wheel(point, by)]));
  }

  /** `counts` has each press's place in a multiple click: `[1, 2]` is a double click. */
  async click(found: Found, { counts = [1], ...manner }: Manner & { counts?: number[] } = {}): Promise<void> {
    const pointer = await this.#pointer(manner);
    const { holdMs } = manner;
    const press = async (point: Point) => {
      const arriving = pointer.arrive(point);
      if (!holdMs)
        return Promise.all([
          arriving,
          ...counts.flatMap((count) => [pointer.down(point, count), pointer.up(point, count)]),
        ]);
      await Promise.all([arriving, pointer.down(point, counts[0])]);
      await this.#page.deadline.sleep(holdMs);
      return pointer.up(point, counts[0]);
    };
    this.#clickedAt = await this.#guarded(found, press).finally(() => pointer.end());
  }

  /** The second half of a double click. It is left out if the first has disabled or removed the element. */
  async clickAgain(found: Found): Promise<void> {
    const point = this.#clickedAt;
    if (!point || !this.#page.tab.navigation.destination) {
      await this.click(found, { counts: [2] }).catch(
        (error) => hasCode(error, 'refused', 'lost') || Promise.reject(error),
      );
      return;
    }
    // A document that is being left answers no call, and still takes input. The first click's guard is still armed.
    const pointer = await this.#pointer({});
    await Promise.all([pointer.down(point, 2), pointer.up(point, 2)]).finally(() => pointer.end());
  }

  /** `toward` is the first stop, if it shows already. */
  async drag(
    found: Found,
    stops: Stop[],
    { toward, isNative, ...manner }: Manner & { toward?: Point | undefined; isNative: boolean },
  ): Promise<void> {
    // A finger starts no HTML5 drag.
    const pointer = await this.#pointer(manner, !isNative);
    const press = () => this.#guarded(found, (point) => Promise.all([pointer.arrive(point), pointer.down(point)]));
    await new Drag(this.#page, pointer)
      .run(press, stops, { holdMs: manner.holdMs, toward })
      .finally(() => pointer.end());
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

  async #pointer({ keys = [], ...manner }: Manner, mayTouch = true): Promise<Pointer> {
    return new Pointer(this.#page, { ...manner, keys: await keysOn(this.#page, keys) }, mayTouch);
  }

  async #over(found: Found, manner: Manner, send: (pointer: Pointer, point: Point) => Promise<unknown>): Promise<void> {
    const pointer = await this.#pointer(manner, false);
    const { point } = await aimAt(this.#page, found, { evenIfDisabled: true });
    await this.#gate.open();
    await send(pointer, point).finally(() => pointer.end());
  }

  /** Presses under the page's guard. A press that the guard cancelled never reached the page, and may be tried again. */
  async #guarded(found: Found, press: (point: Point) => Promise<unknown>): Promise<Point> {
    const around: Frame[] = [];
    for (let owner = found.frame.owner; owner; owner = owner.frame.owner) around.push(owner.frame);
    for (let misses = 0; ; misses++) {
      const { point } = await aimAt(this.#page, found);
      await this.#gate.open();
      const arming = { approved: this.#gate.ticketed && this.#gate.sent === 1, exact: found.point !== undefined };
      const [isSameTarget] = await Promise.all([
        found.frame.engine.arm(found.node, found.line.handle, arming),
        ...around.map(({ engine }) => engine.arm()),
      ]);
      this.hasPressed ||= isSameTarget;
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
}
