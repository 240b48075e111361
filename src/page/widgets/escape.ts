// Escape also closes dialogs, drawers and editing rows, and discards their content. So when Surefoot presses it to
// close a popup, the key is kept inside that widget.
import { DIALOG } from '../roles.ts';
import { closest, focusedElement, holds, parentOf, selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';
import { isFresh } from './popup.ts';
import { shellOf } from './shell.ts';

const GRID = 'table, [role=grid], [role=treegrid], [role=table]';

/** Whether the focus is in something that the field has opened, and not in the field or elsewhere in the form. */
function isInPopup(focused: Element, field: Element): boolean {
  return !holds(focused, field) && (isFresh(focused) || closest(focused, '[role=listbox], [role=menu]') !== undefined);
}

/** Takes the focus out of the field without a key: Tab would choose the highlighted option of many lists. */
export function blurField(view: View, field: Element): boolean {
  const focused = focusedElement();
  if (!(focused instanceof HTMLElement) || !holds(shellOf(view, field), focused)) return false;
  if (focused !== field && isInPopup(focused, field)) return false;
  focused.blur();
  return true;
}

export function confineEscape(view: View, field: Element, opened: 'popup' | 'cell'): boolean {
  const focused = focusedElement();
  const edge = focused && edgeOf(view, field, focused, opened);
  if (!edge) return false;
  // The browser itself closes a popover or a <dialog> on Escape, which is right only if that is the popup.
  const layer = [...document.querySelectorAll(':popover-open, dialog[open]')].find(isFresh);
  const mayClose = layer !== undefined && !holds(layer, field);
  const listening = new AbortController();
  const { signal } = listening;
  const stop = (event: Event) => {
    event.stopPropagation();
    if (!mayClose) event.preventDefault();
  };
  edge.addEventListener('keydown', stop, { signal });
  addEventListener('cancel', (event) => holds(event.target as Element, field) && event.preventDefault(), {
    signal,
    capture: true,
  });
  // By keyup the popup has gone, and a dialog would take the key as its own.
  const finish = (event: Event) => {
    event.stopImmediatePropagation();
    listening.abort();
  };
  addEventListener('keyup', finish, { signal, capture: true });
  return true;
}

/** The outermost element that may hear the key. None if it cannot be kept from what lies around the field. */
function edgeOf(view: View, field: Element, focused: Element, opened: 'popup' | 'cell'): Element | undefined {
  // A dialog may listen in the capture phase, where the key cannot be stopped. It yields only to a focused popup.
  const inDialog = closest(field, DIALOG) !== undefined;
  if (opened === 'cell') return isFresh(focused) && !inDialog ? closest(focused, GRID) : undefined;
  const shell = shellOf(view, field);
  if (focused === field || !isInPopup(focused, field)) return holds(shell, focused) && !inDialog ? shell : undefined;
  if (holds(shell, focused)) return shell;
  const popup = [...selfAndAncestors(focused)].findLast((at) => !holds(at, field));
  // Frameworks listen for a popup at the end of the body on the body itself.
  return popup && parentOf(popup) === document.body ? document.body : popup;
}
