import { capped, quote } from '../contracts/text.ts';
import type { Evidence } from '../contracts/verdicts.ts';
import { isFenceNote } from './fence.ts';
import { ABANDONED } from './network.ts';
import type { Page } from './page.ts';
import { snapshot } from './perception.ts';
import type { Recording } from './recording.ts';
import { describeRequests, fateOf, showUrl } from './requests.ts';
import { describeDialog } from './tab.ts';

const MAX_CHANGES = 40;

/** What is known without asking the page: requests, errors, dialogs and tabs. */
export function outerEvidence(
  page: Page,
  recording: Recording,
  hasFailed: boolean,
): Pick<Evidence, 'problems' | 'events'> {
  const tabs = [...new Set([recording.tab, ...(page.tabs.isEmpty ? [] : [page.tab])])];
  const failures = recording.requests
    .filter(
      ({ write, status, error }) => write || status !== undefined || (error !== ABANDONED && error !== 'ERR_ABORTED'),
    )
    // An `open` that fails says why in its own words.
    .filter(
      (request) =>
        /^(failed|lost)$/.test(fateOf(request)) &&
        !(hasFailed && request.type === 'Document' && request.error && !isFenceNote(request.rule)),
    )
    .sort((a, b) => Number(b.write) - Number(a.write));
  const done = recording.writes('done');
  const ruled = recording.requests.filter((each) => each.rule && !done.includes(each) && !failures.includes(each));
  const errors = tabs
    .flatMap((tab) => tab.errors(recording.world?.session))
    .map((text) => `the page threw ${quote(text)}`);
  return {
    problems: [
      ...describeRequests(
        failures.filter(({ thirdParty }) => !thirdParty),
        recording.url,
      ),
      ...tabs.flatMap((tab) => tab.refusedPopup ?? []),
      ...capped(errors, 3),
    ],
    events: [
      ...describeRequests([...done, ...failures.filter(({ thirdParty }) => thirdParty), ...ruled], recording.url),
      ...tabs.flatMap((tab) => [...tab.takeEvents(), ...(tab.dialog ? [describeDialog(tab.dialog)] : [])]),
      ...page.tabs.takeEvents(),
    ],
  };
}

export interface PageEvidence extends Pick<Evidence, 'problems' | 'events' | 'changes' | 'snapshot'> {
  scrolled: boolean;
}

/** What the page shows that it did not at the baseline; after a navigation, all of it. */
export async function pageEvidence(
  page: Page,
  recording: Recording,
  { opened, fleeting }: { opened: string | undefined; fleeting: boolean },
): Promise<PageEvidence> {
  const evidence: PageEvidence = { problems: [], events: [], changes: [], scrolled: false };
  const { navigation } = page.tab;
  const sameTab = page.tab === recording.tab;
  const wholePage = async () => {
    if (navigation.error) return { ...evidence, snapshot: [] };
    const heading = await headingOf(page, { from: recording.url, known: opened });
    return { ...evidence, snapshot: [heading, ...(await snapshot(page))] };
  };
  if (opened || (sameTab && recording.hasLeft(page))) return wholePage();

  const frames = await page.look({ justRead: recording.followed });
  const diffs = await page.ask(frames, ({ engine }) => engine.diff(MAX_CHANGES), recording.world);
  const total = diffs.reduce((sum, [, diff]) => sum + (diff?.total ?? 0), 0);
  const isRouted = sameTab && navigation.url !== recording.url;
  const isNewDocument = diffs[0]?.[1] === undefined;
  if (isNewDocument || (isRouted && total > MAX_CHANGES)) return wholePage();
  if (isRouted) evidence.events.push(`now at ${showUrl(navigation.url, recording.url)}`);

  let left = 0;
  for (const [frame, diff] of diffs) {
    // A frame that has just loaded has no baseline: all of it is new.
    const changes =
      diff?.changes ??
      ((await frame.engine.snapshot({ budget: 600 }))?.lines ?? []).map((line) => ({ kind: 'added' as const, line }));
    const shown = changes.filter(({ kind }) => fleeting || kind !== 'fleeting');
    evidence.changes.push(...shown.map((change) => page.formatChange(frame, change)));
    evidence.problems.push(
      ...(diff?.invalid ?? []).map(
        ({ line, message }) =>
          `${page.format(frame, { ...line, states: [], value: undefined })} is invalid: ${quote(message, 300)}`,
      ),
    );
    evidence.scrolled ||= diff?.scrolled === true;
    left += diff ? diff.total - diff.changes.length : 0;
  }
  if (left > 0) evidence.changes.push(`… and ${left} more; \`surefoot snapshot\` shows the page`);
  return evidence;
}

/** The line above a snapshot. Its address is relative if `from` has the same origin, and left out if it is `known`. */
export async function headingOf(
  page: Page,
  { from, known }: { from?: string; known?: string | undefined } = {},
): Promise<string> {
  const { url, status, showsOwnPage } = page.tab.navigation;
  const { title } = await (await page.top()).engine.about();
  return [
    'page',
    ...(title && !showsOwnPage ? [quote(title, 120)] : []),
    ...(url === known ? [] : [showUrl(url || 'about:blank', from)]),
    ...(status && status !== 200 ? [`(HTTP ${status})`] : []),
  ].join(' ');
}
