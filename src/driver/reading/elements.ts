// What a target matches, hidden or not, as the page wrote it.
import type { NodeId } from '../../contracts/lines.ts';
import type { ElementDetails } from '../../contracts/reading.ts';
import type { Rect } from '../../contracts/rects.ts';
import type { Target } from '../../contracts/target.ts';
import { miss, type Search, search } from '../locator/locator.ts';
import type { Frame, Page } from '../tab/page.ts';

export const MAX_MATCHES = 10_000;

export interface ElementDescription extends Omit<ElementDetails, 'line'> {
  ref: string | undefined;
  /** Its line in a snapshot. */
  line: string;
  /** Whether its box is measured in a frame, and not in the tab's viewport. */
  framed: boolean;
}

/** Waits until there is a match. */
export async function matchesOf(page: Page, target: Target): Promise<Search> {
  const found = await search(page, target, MAX_MATCHES);
  if (found.stale) throw found.stale;
  if (found.all.length === 0) throw await miss(page, found.frames, target);
  return found;
}

export async function describe(
  page: Page,
  { frame, node }: { frame: Frame; node: NodeId },
): Promise<ElementDescription> {
  const { line, box, ...rest } = await frame.engine.details(node);
  const ref = page.refs.of(frame.world, line);
  return { ref, line: page.format(frame, line), ...rest, box: rounded(box), framed: frame.owner !== undefined };
}

function rounded({ x, y, width, height }: Rect): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

export async function attributeOf({ frames, all }: Search, name: string): Promise<string[]> {
  const values = [];
  for (const frame of frames) {
    const nodes = all.filter((match) => match.frame === frame).map(({ node }) => node);
    if (nodes.length > 0) values.push(await frame.engine.attribute(nodes, name));
  }
  return values.flat();
}
