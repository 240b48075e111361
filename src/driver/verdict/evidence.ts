import { lineOf } from '../../contracts/fact-lines.ts';
import type { Fact } from '../../contracts/facts.ts';
import { type Change, labelOf } from '../../contracts/lines.ts';
import type { Evidence } from '../../contracts/verdicts.ts';
import { shorten } from '../../text/text.ts';
import { fragmentBeyond, showUrl } from '../../values/urls.ts';
import { whyUnreadIn } from '../locator/unread.ts';
import { snapshot } from '../reading/snapshot.ts';
import { describePage } from '../reading/whole-page.ts';
import { changeFacts } from '../settle/change-facts.ts';
import type { Recording } from '../settle/recording.ts';
import type { Page } from '../tab/page.ts';

const MAX_CHANGES = 40;

export interface PageEvidence extends Pick<Evidence, 'facts' | 'changes' | 'snapshot'> {
  scrolled: boolean;
  /** Every frame was read, and none has heard a press or a key. */
  isUntouched?: boolean;
}

/** What the page shows that it did not at the baseline; after a navigation, all of it. */
export async function pageEvidence(
  page: Page,
  recording: Recording,
  { opened, fleeting, isGesture }: { opened: string | undefined; fleeting: boolean; isGesture: boolean },
): Promise<PageEvidence> {
  const evidence: PageEvidence = { facts: [], changes: [], scrolled: false };
  const { navigation } = page.tab;
  const sameTab = page.tab === recording.tab;
  const wholePage = async () => {
    if (navigation.error) return { ...evidence, snapshot: [] };
    const shown = await snapshot(page, { foldsMenus: true });
    const { heading, facts } = await describePage(page, shown, { from: recording.url, known: opened });
    return { ...evidence, facts, snapshot: [heading, ...shown.text] };
  };
  if (opened || (sameTab && recording.hasLeft(page))) return wholePage();

  const frames = await page.look({ justRead: recording.followed });
  const diffs = await page.ask(frames, ({ engine }) => engine.diff(MAX_CHANGES), recording.world);
  const total = diffs.reduce((sum, [, diff]) => sum + (diff?.total ?? 0), 0);
  const isRouted = sameTab && navigation.url !== recording.url;
  const isNewDocument = diffs[0]?.[1] === undefined;
  if (isNewDocument || (isRouted && total > MAX_CHANGES)) return wholePage();
  if (isRouted)
    evidence.facts.push({
      kind: 'routed',
      url: showUrl(navigation.url, recording.url),
      fragment: fragmentBeyond(navigation.url, recording.url),
    });

  const listed: Change[] = [];
  let left = 0;
  for (const [frame, diff] of diffs) {
    // A frame that has just loaded has no baseline: all of it is new.
    const changes =
      diff?.changes ??
      ((await frame.engine.snapshot({ budget: 600 }))?.lines ?? []).map((line) => ({ kind: 'added' as const, line }));
    const shown = changes.filter(({ kind }) => fleeting || kind !== 'fleeting');
    evidence.changes.push(...shown.map((change) => page.formatChange(frame, change)));
    listed.push(...shown);
    for (const { line, message } of diff?.invalid ?? []) {
      const bare = page.format(frame, { ...line, states: [], value: undefined });
      evidence.facts.push({ kind: 'invalid', field: labelOf(line), line: bare, message: shorten(message, 300) });
    }
    evidence.scrolled ||= diff?.scrolled === true;
    left += diff ? diff.total - diff.changes.length : 0;
  }
  const visuals = sameTab ? await recording.visuals?.facts(page, { hasNews: listed.length > 0, isGesture }) : undefined;
  evidence.facts.push(...changeFacts(listed), ...(visuals ?? []));
  // A frame that heard the input may have closed since.
  const hasAll = sameTab && !whyUnreadIn(frames) && frames.some(({ world }) => world === (recording.world ?? world));
  evidence.isUntouched = hasAll && diffs.every(([, diff]) => diff?.heardInput === false);
  if (left > 0) {
    const more: Fact = { kind: 'more-changes', count: left };
    evidence.facts.push(more);
    evidence.changes.push(lineOf(more));
  }
  return evidence;
}
