// `--force`: events that no person made, for an element that no person could reach.
import type { Gesture } from '../../contracts/widgets.ts';
import { hasExpired } from '../guard.ts';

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
