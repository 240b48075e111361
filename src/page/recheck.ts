// Styles and field values can change without a mutation. This checks whether they have, far more cheaply than a walk.
import { memoised } from './collections.ts';
import { type Box, isSeen, type Layout } from './layout.ts';
import { isLegible } from './sight.ts';
import { checkedOf } from './states.ts';
import { shadowOf } from './tree.ts';
import { looksTheSame } from './walk.ts';

const DRAWN = { visibilityProperty: true };
const SEEN = { visibilityProperty: true, opacityProperty: true };

/**
 * Returns a test of whether a layout, read just now, is still true of a DOM that has not mutated. It notices any element
 * that comes to show. It misses a plain element that is newly hidden by colour, by a transform or by a clip of its own.
 */
export function rechecker(layout: Layout): () => boolean {
  // Chrome finds one tag far faster than any of several.
  const fields = [document, ...layout.roots].flatMap((root) =>
    ['input', 'textarea', 'option'].flatMap((tag) => [...root.querySelectorAll<HTMLInputElement>(tag)]),
  );
  const values = valuesOf(fields);
  return () => valuesOf(fields) === values && showsTheSame(layout);
}

function valuesOf(fields: HTMLInputElement[]): string {
  const values = fields.flatMap((field) => [field.value, checkedOf(field), field.matches(':checked, :user-invalid')]);
  return [innerWidth, document.documentElement?.scrollHeight, ...values].join('\0');
}

function showsTheSame(layout: Layout): boolean {
  const { witnesses, special, illegible } = worthAsking(layout);
  return (
    layout.omitted.every((element) => !element.checkVisibility() && getComputedStyle(element).display !== 'contents') &&
    special.every(looksTheSame) &&
    witnesses.every(({ element, sight, drawn }) => element.checkVisibility(sight.lost ? DRAWN : SEEN) === drawn) &&
    !illegible.some(({ element, sight }) => isLegible(element, getComputedStyle(element), sight, layout.canvases)) &&
    layout.boxes.filter(({ element }) => shadowOf(element)).length === layout.roots.length
  );
}

const worthAsking = memoised(({ boxes, runs }: Layout) => {
  const hasText = new Uint8Array(boxes.length);
  for (const { box } of runs) hasText[box.index] = 1;
  // A wrapper needs no check: it is visible as long as its first child is.
  const isWrapper = (box: Box, next = boxes[box.index + 1]) =>
    !hasText[box.index] && isSeen(box) && next?.parent === box && isSeen(next) && !next.sight.special;
  return {
    witnesses: boxes.filter((box) => !box.sight.special && !isWrapper(box)),
    special: boxes.filter((box) => box.sight.special),
    illegible: runs.filter(({ seen, box }) => !seen && !box.sight.lost).map(({ box }) => box),
  };
});
