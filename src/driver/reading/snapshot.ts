// Reading the page: the snapshot, stitched together from its frames, and `find`.
import type { Snapshot, SnapshotOptions } from '../../contracts/engine.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Line } from '../../contracts/lines.ts';
import type { Target } from '../../contracts/target.ts';
import { plural } from '../../text/text.ts';
import { originOf } from '../../values/urls.ts';
import { locate } from '../locator/locator.ts';
import { whyUnreadIn } from '../locator/unread.ts';
import type { Frame, Page } from '../tab/page.ts';
import { TAKE_SNAPSHOT } from '../tab/refs.ts';

const SNAPSHOT_TOKENS = 4000;
/** Reserved for the heading line, and for the lines that say what is missing. */
const FRAME_TOKENS = 120;
const MIN_TOKENS_PER_FRAME = 60;
const MAX_FOUND = 20;
const IS_PDF = 'This is a PDF, which `text` reads.';
const STILL_LOADING = 'The page is still loading, so more may come.';

interface Root extends Omit<SnapshotOptions, 'budget'> {
  frame: Frame;
}

/** Lines of the page, as a reply shows them and as data. */
export interface Shown {
  text: string[];
  lines: Line[];
}

/** With `foldsMenus`, what the site's menus said on the page before is not said again. */
export async function snapshot(
  page: Page,
  { target, all = false, foldsMenus = false }: { target?: Target; all?: boolean; foldsMenus?: boolean } = {},
): Promise<Shown> {
  return page.retry(async () => {
    if (page.tab.navigation.showsOwnPage) return { text: [], lines: [] };
    if ((await (await page.top()).engine.about()).type === 'application/pdf') return { text: [IS_PDF], lines: [] };
    const { tab } = page;
    const origin = originOf(tab.navigation.url);
    const familiar = foldsMenus && tab.menus?.origin === origin ? tab.menus.keys : undefined;
    const root = { ...(await rootOf(page, target)), all, familiar };
    const budget = all ? Number.MAX_SAFE_INTEGER : SNAPSHOT_TOKENS - FRAME_TOKENS;
    let parts = await gather(page, root, () => budget);
    const total = [...parts.values()].reduce((sum, part) => sum + part.tokens, 0);
    if (parts.size > 1 && total > budget) {
      const first = parts;
      parts = await gather(page, root, (frame) =>
        Math.max(MIN_TOKENS_PER_FRAME, ((first.get(frame)?.tokens ?? 0) * budget) / total),
      );
    }
    if (!target) tab.menus = { origin, keys: parts.get(root.frame)?.menus ?? [] };
    const stitched = stitch(parts, root.frame, 0);
    const text = stitched.map(([frame, line]) => page.format(frame, line));
    const folded = [...parts.values()].reduce((sum, part) => sum + part.folded, 0);
    const cut = `${plural(folded, 'line')} folded: \`snapshot REF\` opens a "more", \`find TEXT\` searches all, --all shows all.`;
    if (folded > 0) text.push(cut);
    // Not for inner frames: one that a script writes and never closes, as adverts do, loads for ever.
    if (parts.get(root.frame)?.loading) text.push(STILL_LOADING);
    return { text, lines: stitched.map(([, line]) => line) };
  });
}

async function rootOf(page: Page, target: Target | undefined): Promise<Root> {
  const frames = await page.look({ relisten: true });
  if (!target) return { frame: frames[0] };
  const entry = target.ref && target.selectors.length === 0 ? page.refs.lookUp(target.ref) : undefined;
  const frame = entry?.fold && frames.find(({ world }) => world === entry.world);
  if (entry && frame) return { frame, fold: entry.handle };
  const found = await locate(page, target);
  return { frame: found.frame, scope: found.node };
}

async function gather(
  page: Page,
  { frame: root, ...options }: Root,
  budgetOf: (frame: Frame) => number,
): Promise<Map<Frame, Snapshot>> {
  const own = await root.engine.snapshot({ ...options, budget: budgetOf(root) });
  if (!own)
    throw new SurefootError('refused', 'that part of the page has changed since it was folded', {
      next: TAKE_SNAPSHOT,
    });
  const parts = new Map([[root, own]]);
  for (const [frame, part] of parts) {
    const children = part.lines.flatMap((line) => frame.children.get(line.frame ?? 0) ?? []);
    const answers = await page.ask(children, (child) =>
      child.engine.snapshot({ all: options.all, budget: budgetOf(child) }),
    );
    for (const [child, answer] of answers) if (answer) parts.set(child, answer);
  }
  return parts;
}

function stitch(parts: Map<Frame, Snapshot>, frame: Frame, indent: number): [Frame, Line][] {
  return (parts.get(frame)?.lines ?? []).flatMap((own): [Frame, Line][] => {
    const line = { ...own, depth: own.depth + indent };
    if (!line.frame) return [[frame, line]];
    const child = frame.children.get(line.frame);
    if (child && parts.has(child)) return [[frame, line], ...stitch(parts, child, line.depth + 1)];
    const state = frame.barred.has(line.frame) ? 'not allowed' : (frame.leftOut.get(line.frame) ?? 'not responding');
    return [[frame, { ...line, states: [state] }]];
  });
}

export async function find(
  page: Page,
  text: string,
): Promise<Shown & { total: number; shown: number; unread?: string }> {
  return page.retry(async () => {
    const frames = await page.look({ relisten: true });
    const answers = await page.ask(frames, ({ engine }) => engine.find(text, MAX_FOUND));
    return {
      lines: answers.flatMap(([, { lines }]) => lines),
      text: answers.flatMap(([frame, { lines }]) => lines.map((line) => page.format(frame, line))),
      unread: whyUnreadIn(frames),
      total: answers.reduce((sum, [, { total }]) => sum + total, 0),
      shown: answers.reduce((sum, [, { total }]) => sum + Math.min(total, MAX_FOUND), 0),
    };
  });
}
