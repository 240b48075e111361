// Many applications take a slider's value only when a key or the pointer is released, so both must be real.
import { setValue } from './native.ts';

/**
 * Makes the next arrow key bring a range input to `value`. With a `direction`, the thumb is put one step short and the
 * browser takes that step. With 0, the keydown is hidden from the page, and the value is set directly.
 */
export function slideOnKey(element: Element, value: string, direction: -1 | 0 | 1): void {
  if (!(element instanceof HTMLInputElement)) return;
  const slide = (event: KeyboardEvent) => {
    if (direction === 0) {
      event.preventDefault();
      event.stopImmediatePropagation();
      setValue(element, value);
    } else if (!event.defaultPrevented) {
      element.value = value;
      element.stepDown(direction);
    }
  };
  // A page that handles the key itself has done so by the time that it reaches the window.
  const capture = direction === 0;
  addEventListener('keydown', slide, { once: true, capture });
  addEventListener('keyup', () => removeEventListener('keydown', slide, { capture }), { once: true, capture: true });
}

/** While it is pinned, a press on the input does not move its thumb. */
export function pinThumb(element: Element, pinned: boolean): void {
  if (pinned) element.addEventListener('mousedown', keepStill, { once: true });
  else element.removeEventListener('mousedown', keepStill);
}

function keepStill(event: Event): void {
  event.preventDefault();
}
