// An action from start to verdict: perform, settle, gather the evidence, judge.
import { hasCode, SurefootError } from '../contracts/errors.ts';
import { capped, plural } from '../contracts/text.ts';
import { type Check, type Outcome, outcomeOf } from '../contracts/verdicts.ts';
import type { Plan } from './actions/kind.ts';
import { outerEvidence, type PageEvidence, pageEvidence } from './evidence.ts';
import type { Expectation } from './expectations/kind.ts';
import { judge } from './judge.ts';
import type { Recording, Unfinished } from './recording.ts';
import { settle } from './settle.ts';
import type { Step } from './step.ts';
import { ANSWER_DIALOG } from './tab.ts';
import { unawaited } from './world.ts';

const LOOK_FIRST = 'It may have taken effect. Look at the page before you repeat it.';

/** What was seen after the input. Any of it is missing if the page stopped answering. */
interface Aftermath {
  /** What the action itself ran into, after its first input. */
  failure?: SurefootError;
  /** What ended the watch early. */
  interruption?: SurefootError;
  unfinished?: Unfinished;
  readBack?: Check;
  seen?: PageEvidence;
}

export async function act(step: Step, plan: Plan): Promise<Outcome> {
  const { page } = step;
  const aftermath: Aftermath = {};
  page.tabs.followPopupsFor(page.deadline.left);
  try {
    const started = performance.now();
    await page.persist(
      () => {
        const waited = performance.now() - started;
        if (waited > 500) step.waitedMs = waited;
        return plan.perform(step);
      },
      () => step.sent === 0,
    );
    if (!step.recording) await step.takeBaseline();
  } catch (error) {
    if (!(error instanceof SurefootError) || error.code === 'usage' || step.sent === 0) {
      step.recording?.end();
      if (!hasCode(error, 'refused', 'timeout', 'lost', 'failed')) throw error;
      return outcomeOf('blocked', error.message, { ...error.advice, details: error.advice.details ?? [] });
    }
    // A document or a popup that goes away under the input is often just what the input was for.
    if (error.code === 'timeout' || page.tabs.isEmpty) aftermath.interruption = error;
    else if (error.code !== 'lost' && !page.tab.dialog) aftermath.failure = error;
  }

  const recording = step.recording as Recording;
  if (!aftermath.interruption) await watch(step, recording, plan, aftermath);
  const outcome = await report(step, recording, aftermath);
  if (page.tabs.isEmpty || !page.tab.dialog) recording.end();
  // An `open` that is given up must not land later, under another command.
  if (outcome.verdict === 'unknown' && plan.navigates && !page.tabs.isEmpty)
    unawaited(page.tab.session.send('Page.stopLoading'));
  page.tabs.followPopupsFor(3000);
  return outcome;
}

function adviceForUnknown(interruption: SurefootError | undefined): string {
  return [LOOK_FIRST, interruption?.advice.next ?? []].flat().join(' ');
}

async function watch(step: Step, recording: Recording, plan: Plan, aftermath: Aftermath): Promise<void> {
  const { page, readBack } = step;
  const goals = aftermath.failure ? [] : step.goals;
  try {
    aftermath.unfinished = await settle(page, recording, { goals, claims: goals.length > 0 || readBack !== undefined });
    if (aftermath.unfinished.navigating) return;
    if (readBack) aftermath.readBack = await readBackOf(step, readBack);
    // A widget's own list comes and goes too, and is no news.
    const fleeting = !step.openedPopup;
    aftermath.seen = await page.persist(() => pageEvidence(page, recording, { whole: plan.showsPage, fleeting }));
  } catch (error) {
    if (!(error instanceof SurefootError)) throw error;
    aftermath.interruption = error;
  }
}

async function readBackOf(step: Step, readBack: Expectation): Promise<Check | undefined> {
  try {
    const { holds, actual } = await readBack.read(step.page);
    return { expected: readBack.expected, actual, holds, readBack: true };
  } catch (error) {
    if (!hasCode(error, 'lost')) throw error;
    step.notes.add('it left the page before it could be read back');
    return undefined;
  }
}

async function report(
  step: Step,
  recording: Recording,
  { failure, interruption, unfinished, readBack, seen }: Aftermath,
): Promise<Outcome> {
  const { page, goals } = step;
  const tab = page.tabs.isEmpty ? undefined : page.tab;
  const dialog = tab?.dialog !== undefined;
  const closedItself = !tab && page.tabs.browser.connected;
  // Once a page has settled on its goals or on a new document, being too slow to describe takes nothing from the verdict.
  const hasLeft = tab !== undefined && recording.hasLeft(page);
  const wasDecided = unfinished !== undefined && (goals.length > 0 || hasLeft) && hasCode(interruption, 'timeout');
  const isCutOff = interruption !== undefined && !dialog && !wasDecided && !(closedItself && goals.length === 0);

  const outer = outerEvidence(page, recording);
  const events = [...step.events, ...outer.events, ...(await saveDownloads(step)), ...(seen?.events ?? [])];
  const problems = [...(failure ? [failure.message] : []), ...outer.problems, ...(seen?.problems ?? [])];
  if (interruption && !dialog && !closedItself) problems.unshift(interruption.message);
  const changes = seen?.changes ?? [];
  if (seen?.scrolled && changes.length + events.length === 0 && !readBack) events.push('the page scrolled');
  const pending = capped(unfinished?.all ?? [], 5);
  const anythingHappened =
    events.length + changes.length > 0 || seen?.snapshot !== undefined || hasLeft || unfinished?.requesting === true;
  if (anythingHappened) for (const goal of goals) goal.creditChange();

  const verdict = isCutOff
    ? 'unknown'
    : judge({
        goals: closedItself ? [] : goals,
        readBack: readBack?.holds,
        readBackSuffices: !step.wentOn,
        failed: failure !== undefined || (hasLeft && tab.navigation.error !== undefined),
        writeFailed: recording.writes('failed').length > 0,
        writeLost: recording.writes('lost').length > 0,
        navigating: unfinished?.navigating ?? false,
        writing: unfinished?.writing ?? false,
        requesting: unfinished?.requesting ?? false,
        dialog,
        anythingHappened,
      });
  const wereRead = unfinished !== undefined && !unfinished.navigating && !failure;
  return outcomeOf(verdict, step.summary, {
    details: failure?.advice.details ?? [],
    notes: [
      ...(step.waitedMs > 0 ? [`waited ${(step.waitedMs / 1000).toFixed(1)} s for the target`] : []),
      ...step.notes,
    ],
    checks: [...(readBack ? [readBack] : []), ...(wereRead ? goals.map((goal) => goal.check) : [])],
    problems,
    events,
    pending,
    changes,
    earlier: seen?.snapshot ? [] : recording.earlier,
    ...(seen?.snapshot?.length ? { snapshot: seen.snapshot } : {}),
    next: dialog ? ANSWER_DIALOG : verdict === 'unknown' ? adviceForUnknown(interruption) : failure?.advice.next,
  });
}

/** A download that an action sets off unasked is kept where a browser would keep it. */
async function saveDownloads({ page }: Step): Promise<string[]> {
  const events = [];
  for (const download of page.tabs.downloads.splice(0)) {
    const isDone = await page.deadline.sparing(200).within(2000).allows(download.finished);
    const kept = isDone && (await download.finished) ? await download.keep() : undefined;
    if (!isDone) unawaited(download.finished.then(async (whole) => whole && download.keep()));
    events.push(
      kept
        ? `downloaded ${kept.path} (${plural(kept.bytes, 'byte')})`
        : `a download of ${JSON.stringify(download.name)} ${isDone ? 'failed' : 'began'}`,
    );
  }
  return events;
}
