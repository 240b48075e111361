import { escapeRegExp, tidy } from '../text/text.ts';
import { hasExpired } from './guard.ts';
import type { Run } from './layout.ts';
import { isTextInput } from './roles.ts';
import { holdsSecret } from './secret-fields.ts';
import { focusedElement } from './tree.ts';
import type { View } from './view.ts';

export function selectedText(): string {
  const focused = focusedElement();
  return focused && holdsSecret(focused) ? '' : String(getSelection() ?? '');
}

/** Where a text stands in another, however that is spaced. The empty text stands for all of it. */
function placesOf(text: string, whole: string): [from: number, to: number][] {
  const pattern = text ? tidy(text).split(' ').map(escapeRegExp).join('\\s+') : '\\S.*\\S|\\S';
  return Array.from(whole.matchAll(new RegExp(pattern, 'gsu')), ({ 0: found, index }) => [index, index + found.length]);
}

export function selectText({ layout }: View, element: Element, text: string, apply: boolean): number {
  const box = layout.boxOf.get(element);
  const runs = box ? layout.runs.slice(box.from, box.to).filter((run) => run.seen) : [];
  const whole = isTextInput(element) ? element.value : runs.map(({ gap, node }) => (gap && ' ') + node.data).join('');
  const places = placesOf(text, whole);
  const [place] = places;
  if (!place || !apply || hasExpired()) return places.length;

  const [from, to] = place;
  if (element instanceof HTMLElement) element.focus();
  if (!isTextInput(element))
    getSelection()?.setBaseAndExtent(...boundaryAt(runs, from, false), ...boundaryAt(runs, to, true));
  // An input for an email address or a number has no range to set.
  else if (element.selectionStart === null) element.select();
  else element.setSelectionRange(from, to);
  return places.length;
}

function boundaryAt(runs: Run[], offset: number, isEnd: boolean): [Text, number] {
  let left = offset;
  const { node } = runs.find(({ gap, node: { length } }) => {
    left -= gap ? 1 : 0;
    if (left < length + Number(isEnd)) return true;
    left -= length;
    return false;
  }) as Run;
  return [node, left];
}
