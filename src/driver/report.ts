// From what was seen after an action to its outcome.
import { hasCode, type SurefootError } from '../contracts/errors.ts';
import { capped, plural, quote } from '../contracts/text.ts';
import { unawaited } from '../contracts/unawaited.ts';
import { type Check, LOOK_FIRST, type Outcome, outcomeOf, type Verdict } from '../contracts/verdicts.ts';
import { outerEvidence, type PageEvidence } from './evidence.ts';
import { judge } from './judge.ts';
import type { Page } from './page.ts';
import type { Recording, Unfinished } from './recording.ts';
import type { Request } from './requests.ts';
import type { Step } from './step.ts';
import { ANSWER_DIALOG } from './tab.ts';

/** What was seen after the input. Any of it is missing if the page stopped answering. */
export interface Aftermath {
  /** What the action itself ran into, after its first input. */
  failure?: SurefootError;
  /** What ended the watch early. */
  interruption?: SurefootError;
  unfinished?: Unfinished;
  readBack?: Check;
  seen?: PageEvidence;
}

const DOWNLOAD_MS = 2000;

const isAnswered = ({ status, thirdParty }: Request) => status !== undefined || thirdParty;

export async function report(step: Step, recording: Recording, aftermath: Aftermath): Promise<Outcome> {
  const { page, goals } = step;
  const { failure, unfinished, readBack, seen } = aftermath;
  const hasDialog = !page.tabs.isEmpty && page.tab.dialog !== undefined;
  // A tab that goes while the page still waits for its server was more likely closed by a person.
  const closedItself = page.tabs.isEmpty && page.tabs.browser.connected && recording.requests.every(isAnswered);
  // A dialog, or a tab that closes itself, ends the watch and is a result in itself.
  const interruption = hasDialog || (closedItself && goals.length === 0) ? undefined : aftermath.interruption;

  const outer = outerEvidence(page, recording, failure !== undefined);
  const events = [...step.events, ...outer.events, ...(await keepDownloads(page)), ...(seen?.events ?? [])];
  const changes = seen?.changes ?? [];
  if (seen?.scrolled && changes.length + events.length === 0 && !readBack) events.push('the page scrolled');
  const verdict = verdictOf(step, recording, { ...aftermath, interruption }, events.length + changes.length > 0);

  const notes = [...step.notes];
  if (step.waitedMs > 0) notes.unshift(`waited ${(step.waitedMs / 1000).toFixed(1)} s for the target`);
  if (verdict === 'verified' && step.wentOn && goals.length === 0) notes.push('only the text is verified');
  const wereRead = unfinished !== undefined && !unfinished.navigating && !failure;
  return outcomeOf(verdict, step.summary, {
    details: failure?.advice.details ?? [],
    notes,
    checks: [...(readBack ? [readBack] : []), ...(wereRead ? goals.map((goal) => goal.check) : [])],
    problems: [
      ...[interruption, failure].flatMap((error) => error?.message ?? []),
      ...outer.problems,
      ...(seen?.problems ?? []),
    ],
    events,
    pending: hasDialog ? [] : capped(unfinished?.all ?? [], 5),
    changes,
    earlier: seen?.snapshot ? [] : recording.earlier,
    ...(seen?.snapshot?.length ? { snapshot: seen.snapshot } : {}),
    next: hasDialog ? ANSWER_DIALOG : adviceFor(verdict, recording, { failure, interruption }),
  });
}

function verdictOf(
  { page, goals, wentOn }: Step,
  recording: Recording,
  aftermath: Aftermath,
  hasNews: boolean,
): Verdict {
  const { failure, interruption, unfinished, readBack, seen } = aftermath;
  const tab = page.tabs.isEmpty ? undefined : page.tab;
  const hasLeft = tab !== undefined && recording.hasLeft(page);
  // Once a page has settled on its goals or on a new document, being too slow to describe takes nothing from the verdict.
  const wasDecided = unfinished !== undefined && (goals.length > 0 || hasLeft) && hasCode(interruption, 'timeout');
  if (interruption && !wasDecided) return 'unknown';

  const pageChanged = hasNews || hasLeft || seen?.snapshot !== undefined;
  if (pageChanged) for (const goal of goals) goal.creditChange();
  return judge({
    goals,
    readBack: readBack?.holds,
    readBackSuffices: !wentOn,
    failed: failure !== undefined || recording.wasFenced || (hasLeft && tab.navigation.error !== undefined),
    writeFailed: recording.writes('failed').length > 0,
    writeLost: recording.writes('lost').length > 0,
    navigating: unfinished?.navigating ?? false,
    writing: unfinished?.writing ?? false,
    requesting: unfinished?.requesting ?? false,
    dialog: tab?.dialog !== undefined,
    anythingHappened: pageChanged || recording.answersDialog || unfinished?.requesting === true,
  });
}

function adviceFor(verdict: Verdict, recording: Recording, { failure, interruption }: Aftermath): string | undefined {
  if (verdict === 'unknown') return [LOOK_FIRST, interruption?.advice.next ?? []].flat().join(' ');
  if (failure) return failure.advice.next;
  if (recording.writes('failed').length > 0) return 'The write failed, whatever the page says.';
  const wasAccepted = verdict === 'unmet' && recording.writes('done').length > 0;
  return wasAccepted ? 'The server accepted a write all the same, so a repeat would be a second one.' : undefined;
}

/** A download that an action sets off unasked is kept in the session's folder. */
async function keepDownloads({ tabs, deadline }: Page): Promise<string[]> {
  const events = [];
  for (const download of tabs.downloads.splice(0)) {
    const keeping = download.finished.then((whole) => (whole ? download.keep() : undefined));
    const isOver = await deadline
      .sparing(200)
      .within(DOWNLOAD_MS)
      .allows(Promise.allSettled([keeping]));
    unawaited(keeping);
    const kept = isOver ? await keeping.catch(() => undefined) : undefined;
    events.push(
      kept
        ? `downloaded ${kept.path} (${plural(kept.bytes, 'byte')})`
        : `a download of ${quote(download.name)} ${isOver ? 'failed' : 'began'}`,
    );
  }
  return events;
}
