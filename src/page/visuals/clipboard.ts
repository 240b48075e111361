// What the page puts on the clipboard during an action. The clipboard itself is never read: it may hold the user's own.
import type { Visuals } from '../../contracts/engine.ts';
import { maskAddress } from '../../secrecy/addresses.ts';
import { shorten, tidy } from '../../text/text.ts';
import { COPIED } from '../probe-channel.ts';
import { selectedText } from '../selection.ts';
import type { View } from '../view.ts';

const MAX_CHARS = 500;

let copied: string | undefined;

function noteSelection({ isTrusted }: Event): void {
  if (isTrusted) copied = selectedText() || copied;
}

/** A page may have put something else in the selection's place. */
function noteData({ isTrusted, clipboardData }: ClipboardEvent): void {
  if (isTrusted) copied = clipboardData?.getData('text/plain') || copied;
}

function noteWrite(event: Event): void {
  copied = String((event as CustomEvent).detail);
}

export function followClipboard(): void {
  copied = undefined;
  for (const type of ['copy', 'cut'] as const) {
    addEventListener(type, noteSelection, { capture: true });
    addEventListener(type, noteData);
  }
  addEventListener(COPIED, noteWrite);
}

/** Copy buttons stand beside keys and passwords that the page masks, so only an address, or what shows anyway, is told. */
export function copiedText(views: View[]): Visuals['copied'] {
  if (!copied) return undefined;
  const words = (text: string) => tidy(text).replaceAll(' ', '');
  const shownIn = ({ layout, items }: View) =>
    [...layout.runs.flatMap((run) => (run.seen ? run.text : [])), ...items.map(({ value = '' }) => value)].join('');
  const start = words(shorten(copied, MAX_CHARS).replace(/…$/, ''));
  const isAddress = /^https?:\S+$/.test(copied);
  const text = isAddress
    ? maskAddress(copied)
    : views.some((view) => words(shownIn(view)).includes(start))
      ? copied
      : '';
  return { text: shorten(text, MAX_CHARS) || undefined, length: copied.length };
}
