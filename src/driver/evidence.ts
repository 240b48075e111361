import { capped, quote } from '../contracts/text.ts';
import type { Evidence } from '../contracts/verdicts.ts';
import { ABANDONED } from './network.ts';
import type { Page } from './page.ts';
import { snapshot } from './perception.ts';
import { MARKS, type Recording } from './recording.ts';
import { describeRequest, fateOf, type Request, showUrl } from './requests.ts';
import { describeDialog } from './tab.ts';

const MAX_CHANGES = 30;
const MAX_REQUESTS = 5;

/** What is known without asking the page: requests, errors, dialogs and tabs. */
export function outerEvidence(page: Page, recording: Recording): Pick<Evidence, 'problems' | 'events'> {
  const tabs = new Set([recording.tab, ...(page.tabs.isEmpty ? [] : [page.tab])]);
  const describe = (requests: Request[]) =>
    capped([...new Set(requests.map((request) => describeRequest(request, recording.url)))], MAX_REQUESTS);
  // A read that the page cancels, or leaves behind, has merely become needless.
  const isProblem = (request: Request) =>
    /^(failed|lost)$/.test(fateOf(request)) &&
    (request.write || request.status !== undefined || (request.error !== ABANDONED && request.error !== 'ERR_ABORTED'));
  const errors = [...tabs]
    .flatMap((tab) => tab.errors(recording.world?.session))
    .map((text) => `the page threw ${quote(text)}`);
  return {
    problems: [
      ...describe(recording.requests.filter(isProblem).sort((a, b) => Number(b.write) - Number(a.write))),
      ...capped(errors, 3),
    ],
    events: [
      ...describe(recording.writes('done')),
      ...[...tabs].flatMap((tab) => [...tab.takeEvents(), ...(tab.dialog ? [describeDialog(tab.dialog)] : [])]),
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
  { whole = false, fleeting = true },
): Promise<PageEvidence> {
  const evidence: PageEvidence = { problems: [], events: [], changes: [], scrolled: false };
  const { navigation } = page.tab;
  const sameTab = page.tab === recording.tab;
  const frames = await page.look();
  const diffs = await page.ask(frames, ({ engine }) => engine.diff(MAX_CHANGES), recording.world);
  const total = diffs.reduce((sum, [, diff]) => sum + (diff?.total ?? 0), 0);
  const isRouted = sameTab && navigation.url !== recording.url;
  const isNewDocument = diffs[0]?.[1] === undefined || (sameTab && recording.hasLeft(page));

  if (whole || isNewDocument || (isRouted && total > MAX_CHANGES)) {
    if (navigation.error) return { ...evidence, snapshot: [] };
    return { ...evidence, snapshot: [await headingOf(page, recording.url), ...(await snapshot(page))] };
  }
  if (isRouted) evidence.events.push(`now at ${showUrl(navigation.url, recording.url)}`);

  let left = 0;
  for (const [frame, diff] of diffs) {
    // A frame that has just loaded has no baseline: all of it is new.
    const changes =
      diff?.changes ??
      ((await frame.engine.snapshot({ budget: 600 }))?.lines ?? []).map((line) => ({ kind: 'added' as const, line }));
    const shown = changes.filter(({ kind }) => fleeting || kind !== 'fleeting');
    evidence.changes.push(...shown.map(({ kind, line }) => `${MARKS[kind]} ${page.format(frame, line)}`));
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

/** The line above a snapshot. Its address is relative if `from` has the same origin. */
export async function headingOf(page: Page, from?: string): Promise<string> {
  const { url, status } = page.tab.navigation;
  const { title } = await (await page.top()).engine.about();
  const named = title ? ` ${quote(title, 120)}` : '';
  return `page${named} ${showUrl(url || 'about:blank', from)}${status && status !== 200 ? ` (HTTP ${status})` : ''}`;
}
