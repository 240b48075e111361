// Escape also closes dialogs, drawers and editing rows, and throws away what they hold. One that the user did not ask
// for is kept inside the widget that it is meant for.
import { DIALOG } from '../roles.ts';
import { closest, focusedElement, holds, lineage, parentOf } from '../tree.ts';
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
  // By the release the popup has gone, and the key would be taken for one that is meant for the dialog.
  const finish = (event: Event) => {
    event.stopImmediatePropagation();
    listening.abort();
  };
  addEventListener('keyup', finish, { signal, capture: true });
  return true;
}

/** The outermost element that may hear the key. None if it cannot be kept from what lies around the field. */
function edgeOf(view: View, field: Element, focused: Element, opened: 'popup' | 'cell'): Element | undefined {
  // A dialog may listen on the key's way down, where nothing can stop it. It gives way only to a popup with the focus.
  const inDialog = closest(field, DIALOG) !== undefined;
  if (opened === 'cell') return isFresh(focused) && !inDialog ? closest(focused, GRID) : undefined;
  const shell = shellOf(view, field);
  if (focused === field || !isInPopup(focused, field)) return holds(shell, focused) && !inDialog ? shell : undefined;
  if (holds(shell, focused)) return shell;
  const popup = [...lineage(focused)].findLast((at) => !holds(at, field));
  // Frameworks listen for a popup at the end of the body on the body itself.
  return popup && parentOf(popup) === document.body ? document.body : popup;
}
