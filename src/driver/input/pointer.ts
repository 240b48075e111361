// The protocol's events for one gesture: by the mouse, or on an emulated phone by a finger.
import type { Protocol } from 'devtools-protocol';
import type { PointerStep } from '../../contracts/film.ts';
import type { Point } from '../../contracts/rects.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Page } from '../tab/page.ts';
import { eventOf, type Key, modifiersOf } from './keys.ts';

export interface Manner {
  button?: 'left' | 'right' | 'middle' | undefined;
  /** The keys that are held throughout. */
  keys?: Key[] | undefined;
  /** How long the press lasts, or in a drag how long it rests before it moves. */
  holdMs?: number | undefined;
}

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
const STEPS: Record<string, PointerStep['did']> = {
  mousePressed: 'press',
  touchStart: 'press',
  mouseReleased: 'release',
  touchEnd: 'release',
};

/** Each call sends at once, and in order. A move that is awaited costs a frame, so callers await several together. */
export class Pointer {
  readonly isFinger: boolean;
  readonly #page: Page;
  readonly #session: Page['tab']['session'];
  readonly #button: NonNullable<Manner['button']>;
  readonly #keys: Key[];
  #holdsKeys = false;
  #isDown = false;

  constructor(page: Page, { button = 'left', keys = [] }: Manner, mayTouch = true) {
    this.isFinger = mayTouch && page.tab.hasTouch && button === 'left' && keys.length === 0;
    this.#page = page;
    this.#session = page.tab.session;
    this.#button = button;
    this.#keys = keys;
  }

  get modifiers(): number {
    return modifiersOf(this.#keys);
  }

  /** Presses the keys, and comes to a point. */
  arrive(point: Point): Promise<unknown> {
    const keys = this.#holdsKeys ? [] : this.#keys;
    this.#holdsKeys = true;
    return Promise.all([
      ...keys.map((key, at) =>
        this.#page.send('Input.dispatchKeyEvent', {
          type: 'rawKeyDown',
          ...eventOf(key, modifiersOf(keys.slice(0, at + 1))),
        }),
      ),
      this.isFinger || this.#mouse('mouseMoved', point),
    ]);
  }

  down(point: Point, clickCount = 1): Promise<unknown> {
    this.#isDown = true;
    if (this.isFinger) return this.#touch('touchStart', point);
    return this.#mouse('mousePressed', point, { button: this.#button, clickCount, force: 0.5 });
  }

  drag(point: Point): Promise<unknown> {
    if (this.isFinger) return this.#touch('touchMove', point);
    return this.#mouse('mouseMoved', point, { button: this.#button, buttons: BUTTON_BITS[this.#button], force: 0.5 });
  }

  up(point: Point, clickCount = 1): Promise<unknown> {
    this.#isDown = false;
    return this.isFinger
      ? this.#touch('touchEnd')
      : this.#mouse('mouseReleased', point, { button: this.#button, clickCount });
  }

  wheel(point: Point, by: Point): Promise<unknown> {
    return this.#mouse('mouseWheel', point, { deltaX: by.x, deltaY: by.y });
  }

  /**
   * Lets go of whatever is still held, even after the deadline or under a dialog. The button comes up off the page, where
   * it clicks nothing and drops nothing.
   */
  end(): void {
    const session = this.#session;
    if (this.#isDown && this.isFinger)
      unawaited(session.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] }));
    else if (this.#isDown)
      unawaited(
        session.send('Input.dispatchMouseEvent', { type: 'mouseReleased', x: -1, y: -1, button: this.#button }),
      );
    for (const key of this.#holdsKeys ? this.#keys.toReversed() : [])
      unawaited(session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...eventOf(key, 0) }));
    this.#isDown = this.#holdsKeys = false;
  }

  #mouse(type: Protocol.Input.DispatchMouseEventRequest['type'], point: Point, rest = {}): Promise<unknown> {
    this.#page.tab.onPointer?.({ did: STEPS[type] ?? 'move', point });
    return this.#page.send('Input.dispatchMouseEvent', { type, ...point, modifiers: this.modifiers, ...rest });
  }

  #touch(type: Protocol.Input.DispatchTouchEventRequest['type'], ...touchPoints: Point[]): Promise<unknown> {
    this.#page.tab.onPointer?.({ did: STEPS[type] ?? 'move', point: touchPoints[0] });
    return this.#page.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
}
