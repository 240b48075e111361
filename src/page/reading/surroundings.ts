// What stands just before and after a list, where its pager and its total are.
import { type Box, contains, isRun, isSeen, type Layout, type Run } from '../layout.ts';
import { roleOf } from '../roles.ts';
import { isTable } from './grid.ts';

export type Stretch = (Box | Run)[];

const MAX_TEXTS = 60;

/** Both in reading order. Another table, or the heading of another section, ends them. */
export function surroundingsOf(layout: Layout, first: Box, last: Box): { before: Stretch; after: Stretch } {
  const walk = (from: number, step: 1 | -1): Stretch => {
    const stretch: Stretch = [];
    for (let at = from, texts = 0; texts < MAX_TEXTS; at += step) {
      const entry = layout.order[at];
      if (!entry) break;
      if (isRun(entry) ? !entry.seen : !isSeen(entry) || contains(entry, first)) continue;
      if (isRun(entry)) texts++;
      else if (isTable(entry)) return step === 1 ? stretch : stretch.filter((each) => !contains(entry, boxOf(each)));
      else if (roleOf(entry.element) === 'heading') break;
      stretch.push(entry);
    }
    return stretch;
  };
  return { before: walk(first.index + first.from - 1, -1).reverse(), after: walk(last.end + last.to, 1) };
}

export function stretchIn(layout: Layout, box: Box): Stretch {
  return layout.order.slice(box.index + box.from, box.end + box.to).filter((at) => (isRun(at) ? at.seen : isSeen(at)));
}

const boxOf = (entry: Box | Run): Box => (isRun(entry) ? entry.box : entry);
