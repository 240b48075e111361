import type { Dataset, Shape } from '../../contracts/reading.ts';
import type { Frame, Page } from '../page.ts';
import type { Scope } from './scope.ts';

export interface FoundDataset extends Dataset {
  frame: Frame;
}

/** The tables and lists in a scope, the best first. A whole document includes its frames, and an iframe its content. */
export async function datasetsIn(page: Page, scope: Scope, like?: Shape): Promise<FoundDataset[]> {
  const inner = scope.frame.children.get(scope.node ?? 0);
  const frames = [inner ?? scope.frame];
  const node = inner ? undefined : scope.node;
  if (!node) for (const frame of frames) frames.push(...frame.children.values());
  const answers = await page.ask(frames, ({ engine }) => engine.datasets(node, like), frames[0]?.world);
  return answers
    .flatMap(([frame, datasets]) => datasets.map((dataset) => ({ ...dataset, frame })))
    .sort((a, b) => b.score - a.score);
}
