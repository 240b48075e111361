// Which of a person's inputs brought each element into sight.
import { isSeen } from '../../layout.ts';
import { holds, selfAndAncestors } from '../../tree.ts';
import type { View } from '../../view.ts';

let inputs = 0;
let arrivals = new WeakMap<Element, number>();

/** Notes what shows just before an input, and returns that input's number. */
export function countInput({ layout }: View): number {
  arrivals = new WeakMap(layout.boxes.filter(isSeen).map(({ element }) => [element, revealerOf(element)]));
  return ++inputs;
}

export const lastInput = (): number => inputs;

/** The number of the input after which the element appeared, or 0 if it has shown from the start. */
export const revealerOf = (element: Element): number => arrivals.get(element) ?? inputs;

/** Whether it is in something that floats over the page, has appeared since an input, and is no form of its own. */
export function isInPopupSince({ items }: View, element: Element, input: number): boolean {
  const floats = (at: Element) =>
    at.matches('[role=listbox], [role=option]') || /absolute|fixed/.test(getComputedStyle(at).position);
  const popup = [...selfAndAncestors(element)].findLast((at) => revealerOf(at) >= input && floats(at));
  if (!popup || revealerOf(element) < input || popup.querySelector('form')) return false;
  return items.filter((item) => item.role === 'textbox' && holds(popup, item.element)).length <= 1;
}
