// A button that shows only in the hovered row has no namesakes, so its identity may be the same in every row. Its
// position tells the rows apart: the blocks around it that look like their neighbours.
import { memoised } from './collections.ts';
import { ancestor, type Identity, MAX_LEVELS, MAX_RECORD_RUNS, recordTexts } from './identity.ts';
import type { Box } from './layout.ts';
import { FIELDS } from './roles.ts';
import type { Item } from './structure.ts';
import { areTwins } from './tree.ts';
import type { View } from './view.ts';

interface Block {
  /** In levels above the item. */
  height: number;
  element: WeakRef<Element>;
  words: string;
  /**
   * A neighbour has a hidden copy of the button, so this is certainly a row. If its text changes, it is another row.
   */
  isRow: boolean;
}

export type BlockPosition = Block[];

/** Rows may alternate with separators or detail rows. */
const NEIGHBOURS_TRIED = 3;

/** Only what lies inside its record counts, since the identity covers the rest. */
export function positionOf(view: View, item: Item, identity: Identity): BlockPosition {
  const { record, titles } = identity.reach;
  const top = record || titles[0] || MAX_LEVELS;
  const place: BlockPosition = [];
  for (let box = item.box.parent, height = 1; box && height < top; box = box.parent, height++) {
    if (box.to - box.from === item.box.to - item.box.from) continue;
    const alike = lookalikesOf(box, view);
    if (alike.length === 0) continue;
    const isRow = alike.some((other) => hidesCopy(other, item.element));
    place.push({ height, element: new WeakRef(box.element), words: wordsOf(view, box, identity), isRow });
  }
  return place;
}

/** Whether the item is still at a position. A block that may not be a row can change its text, if its element stays. */
export function isAt(view: View, item: Item, identity: Identity, place: BlockPosition): boolean {
  return place.every(({ height, element, words, isRow }) => {
    const box = ancestor(item.box, height);
    if (!box) return false;
    const now = wordsOf(view, box, identity);
    if (box.element !== element.deref()) return now === words;
    return !isRow || now.split('\n', 1)[0] === words.split('\n', 1)[0];
  });
}

/** A message may come or go under a field, so only its first text counts. */
function wordsOf(view: View, box: Box, { role, reach }: Identity): string {
  return recordTexts(view, box, reach)
    .slice(0, FIELDS.has(role) ? 1 : undefined)
    .join('\n');
}

const lookalikesOf = memoised((box: Box, { layout }: View): Element[] => {
  const leadOf = (block: Box | undefined) =>
    block && block.to > block.from && block.to - block.from <= MAX_RECORD_RUNS
      ? layout.runs[block.from]?.box.element
      : undefined;
  const lead = leadOf(box);
  if (!lead) return [];
  return [(at: Element) => at.previousElementSibling, (at: Element) => at.nextElementSibling].flatMap((next) => {
    for (let other = next(box.element), steps = 0; other && steps < NEIGHBOURS_TRIED; other = next(other), steps++) {
      // The row under the pointer often has a class of its own, so only the tags and the first texts are compared.
      const otherLead = other.localName === box.tag ? leadOf(layout.boxOf.get(other)) : undefined;
      if (otherLead && (otherLead === other ? lead === box.element : areTwins(otherLead, lead))) return other;
    }
    return [];
  });
});

function hidesCopy(block: Element, button: Element): boolean {
  return [...block.getElementsByTagName(button.localName)].some(
    (other) =>
      areTwins(other, button) &&
      other.ariaLabel === button.ariaLabel &&
      other.textContent === button.textContent &&
      !other.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
  );
}
