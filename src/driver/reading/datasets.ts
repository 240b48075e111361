import type { Dataset, DatasetShape, DatasetSummary } from '../../contracts/datasets.ts';
import type { Target } from '../../contracts/target.ts';
import { search } from '../locator/locator.ts';
import { whyUnread, whyUnreadIn } from '../locator/unread.ts';
import type { Frame, Page } from '../tab/page.ts';
import type { Scope } from './scope.ts';

export type InFrame<T> = T & { frame: Frame };
export type FoundDataset = InFrame<Dataset>;

export interface FoundDatasets {
  best: FoundDataset | undefined;
  others: InFrame<DatasetSummary>[];
  /** Why there may be more than was found. */
  unread: string | undefined;
}

/** The tables and lists in a scope, the best first. A whole document includes its frames, and an iframe its content. */
export async function datasetsIn(page: Page, scope: Scope, like?: DatasetShape): Promise<FoundDatasets> {
  const inner = scope.frame.children.get(scope.node ?? 0);
  const frames = [inner ?? scope.frame];
  const node = inner ? undefined : scope.node;
  if (!node) for (const frame of frames) frames.push(...frame.children.values());
  const answers = await page.ask(frames, ({ engine }) => engine.datasets(node, like), frames[0]?.world);
  const byScore = (a: DatasetSummary, b: DatasetSummary) => b.score - a.score;
  const [best, ...rivals] = answers.flatMap(([frame, { best }]) => (best ? { ...best, frame } : [])).sort(byScore);
  const lesser = answers.flatMap(([frame, { others }]) => others.map((other) => ({ ...other, frame })));
  return {
    best,
    others: [...rivals, ...lesser].sort(byScore),
    unread: node ? whyUnread([{ frame: scope.frame, iframes: [node] }]) : whyUnreadIn(frames),
  };
}

/** The dataset that stands where `known` stood, or in a new document the one that is built like it. */
export async function findAgain(page: Page, known: FoundDataset, on?: Target): Promise<FoundDataset | undefined> {
  const { kind, names, node } = known;
  // A ref goes stale when its element's content changes, as it just has, so only a selector is located again.
  if (on && !on.ref) {
    const [scope] = (await search(page, on)).visible;
    return scope && (await datasetsIn(page, scope, { kind, names })).best;
  }
  const frames = await page.look();
  const frame = frames.find(({ world }) => world === known.frame.world);
  // A grid that has been scrolled sideways is the same grid with other columns.
  const inPlace = frame && (await frame.engine.describe(node));
  if (inPlace) return (await datasetsIn(page, { frame, node }, known.across ? { kind } : { kind, names })).best;
  return (await datasetsIn(page, { frame: frames[0] }, { kind, names })).best;
}
