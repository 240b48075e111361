// Native dropdowns and pickers are drawn by the browser, outside the page, where no CDP input reaches.
// They are set as the browser sets them: the value, then `input` and `change`.
import { hasExpired } from '../guard.ts';
import { focusedElement, holds } from '../tree.ts';

export function focus(element: Element): boolean {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
  // A body is its document's active element even while the keys go to another frame.
  return holds(element, focusedElement()) && (element !== document.body || document.hasFocus());
}

export function normalise(element: Element, value: string): string {
  const copy = document.createElement('input');
  for (const name of ['type', 'min', 'max', 'step']) copy.setAttribute(name, element.getAttribute(name) ?? '');
  copy.value = value;
  return copy.value;
}

export function setValue(element: Element, value: string): void {
  if (!(element instanceof HTMLInputElement) || hasExpired()) return;
  element.value = value;
  announce(element);
}

export function setOptions(element: Element, options: Element[]): void {
  if (!(element instanceof HTMLSelectElement) || hasExpired()) return;
  if (element.multiple) for (const option of element.options) option.selected = options.includes(option);
  else element.selectedIndex = (options[0] as HTMLOptionElement).index;
  announce(element);
}

function announce(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** The target itself, its label's control, or the only one inside it. */
export function fileInputOf(target: Element): Element | undefined {
  const isFileInput = (element: Element | null | undefined) => element?.matches('input[type=file]');
  if (isFileInput(target)) return target;
  const control = target.closest('label')?.control;
  if (control && isFileInput(control)) return control;
  const inside = target.querySelectorAll('input[type=file]');
  return inside.length === 1 ? inside[0] : undefined;
}
