// Synthetic events, for where real input cannot serve: `--force`, and copying and pasting without the clipboard.

import type { Gesture } from '../../contracts/widgets.ts';
import { hasExpired } from '../guard.ts';
import { focusedElement } from '../tree.ts';

const ARRIVAL = ['pointerover', 'pointerenter', 'mouseover', 'mouseenter', 'pointermove', 'mousemove'];
const PRESS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup'];

const EVENTS: Record<Gesture, string[]> = {
  hover: ARRIVAL,
  click: [...ARRIVAL, ...PRESS, 'click'],
  dblclick: [...ARRIVAL, ...PRESS, 'click', ...PRESS, 'click', 'dblclick'],
  'right-click': [...ARRIVAL, ...PRESS, 'contextmenu'],
};

export function force(element: Element, gesture: Gesture): void {
  if (hasExpired()) return;
  const { x, y, width, height } = element.getBoundingClientRect();
  for (const type of EVENTS[gesture]) {
    const travels = !type.endsWith('enter');
    element.dispatchEvent(
      new PointerEvent(type, {
        bubbles: travels,
        composed: travels,
        cancelable: travels,
        view: window,
        button: gesture === 'right-click' ? 2 : 0,
        clientX: x + width / 2,
        clientY: y + height / 2,
        pointerType: 'mouse',
      }),
    );
  }
}

/** The event carries the text itself, so the user's clipboard is neither read nor changed. */
export function paste(text: string): boolean {
  if (hasExpired()) return false;
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  focusedElement()?.dispatchEvent(event);
  return event.defaultPrevented;
}

/** An editor that draws its own text answers a copy with the text of its selection, exactly as it holds it. */
export function copy(): string | undefined {
  const clipboardData = new DataTransfer();
  const event = new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true });
  focusedElement()?.dispatchEvent(event);
  return event.defaultPrevented ? clipboardData.getData('text/plain') : undefined;
}
