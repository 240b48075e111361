import { hasExpired } from '../guard.ts';
import { focusedElement } from '../tree.ts';

/** The event carries the text itself, so the user's clipboard is neither read nor changed. */
export function paste(text: string): boolean {
  if (hasExpired()) return false;
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  focusedElement()?.dispatchEvent(event);
  return event.defaultPrevented;
}
