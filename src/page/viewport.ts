// Which lines of a view are in the viewport. Measuring a box is slow, so whole blocks are ruled out at once.
import { memoised } from './collections.ts';
import type { Box } from './layout.ts';
import type { Item } from './structure.ts';

const MIN_BOXES_IN_BLOCK = 8;

/** The test holds until the page scrolls or changes. */
export function viewportTest(): (item: Item) => boolean {
  const [width, height] = [innerWidth, innerHeight];
  const rectOf = memoised(({ element }: Box) => element.getBoundingClientRect());
  const isFar = (box: Box) => {
    const rect = rectOf(box);
    // Its content may spill out below it.
    const bottom = () => rect.top + Math.max(rect.height, box.element.scrollHeight);
    return rect.height > 0 && (rect.top > 2 * height || (rect.bottom < -height && bottom() < -height));
  };

  const ruledOut = new Map<Box | undefined, boolean>([[undefined, false]]);
  const isRuledOut = (box: Box): boolean => {
    const unknown: Box[] = [];
    for (let at: Box | undefined = box; !ruledOut.has(at); at = at?.parent) unknown.push(at as Box);
    for (const at of unknown.reverse()) {
      const goesWithParent = !at.sight.special && ruledOut.get(at.parent) === true;
      ruledOut.set(at, goesWithParent || (at.end - at.index >= MIN_BOXES_IN_BLOCK && isFar(at)));
    }
    return ruledOut.get(box) === true;
  };

  return ({ box, piece = { at: 0, of: 1 } }) => {
    if (isRuledOut(box)) return false;
    const rect = rectOf(box);
    // The lines of one long text share its height.
    const edge = (at: number) => rect.top + (rect.height * at) / piece.of;
    return edge(piece.at + 1) > 0 && edge(piece.at) < height && rect.right > 0 && rect.left < width;
  };
}
