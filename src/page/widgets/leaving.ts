// Tab and Enter commit a field. They also move on, close menus and submit forms, which these keep them from doing.
import { DIALOG } from '../roles.ts';
import { closest, focusedElement, parentOf } from '../tree.ts';

export function parkOnTab(): void {
  const field = focusedElement() as HTMLElement | undefined;
  const popup = field && popupAround(field);
  const listening = new AbortController();
  const { signal } = listening;
  const park = (event: KeyboardEvent) => {
    if (event.key !== 'Tab') return;
    if (popup) event.stopPropagation();
    if (event.defaultPrevented) return;
    event.preventDefault();
    // A popup may also close when the focus leaves it.
    const refuge = popup?.matches('[tabindex]') ? popup : popup?.querySelector('button:not(:disabled)');
    if (refuge instanceof HTMLElement) refuge.focus({ preventScroll: true });
    else (focusedElement() as HTMLElement | undefined)?.blur();
  };
  // This listener runs after the widget's own, which sees a real Tab. Many menus close on one, so it goes no further.
  ((popup && parentOf(field)) ?? window).addEventListener('keydown', park as EventListener, { signal });
  addEventListener('keyup', () => listening.abort(), { signal, capture: true });
}

/** The menu or the popover that a field is in. A modal dialog keeps the focus for itself, and does not close on Tab. */
function popupAround(field: Element): Element | undefined {
  const isSmall = ({ clientWidth, clientHeight }: Element) =>
    clientWidth * clientHeight < (innerWidth * innerHeight) / 3;
  const floats = (at: Element) =>
    at.matches('[role=menu], :popover-open') ||
    (/absolute|fixed/.test(getComputedStyle(at).position) && isSmall(at) && at.clientHeight > field.clientHeight + 10);
  const popup = closest(parentOf(field), floats);
  const isModal = closest(field, DIALOG)?.matches(':modal, [aria-modal=true]');
  return isModal || closest(field, '[role=grid], [role=treegrid]') ? undefined : popup;
}

export function confineEnter(): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const stop = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // The browser submits a form by clicking its first button, if it has one.
  for (const type of ['click', 'submit']) addEventListener(type, stop, options);
  addEventListener('keyup', () => listening.abort(), options);
}
