// An action from start to verdict: perform, settle, gather the evidence, judge.
import { hasCode, SurefootError } from '../contracts/errors.ts';
import { unawaited } from '../contracts/unawaited.ts';
import { type Check, type Outcome, outcomeOf } from '../contracts/verdicts.ts';
import type { Plan } from './actions/kind.ts';
import { effectOf } from './effect.ts';
import { pageEvidence } from './evidence.ts';
import type { Expectation } from './expectations/kind.ts';
import { nameOf } from './locator.ts';
import type { Recording } from './recording.ts';
import { type Aftermath, report } from './report.ts';
import { settle } from './settle.ts';
import type { Step } from './step.ts';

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
  const effect = effectOf(step, plan, recording);
  const wrote = recording.writes('done').length > 0;
  const outcome = await report(step, recording, aftermath);
  if (page.tabs.isEmpty || !page.tab.dialog) recording.end();
  // An `open` that is given up must not land later, under another command.
  if (outcome.verdict === 'unknown' && plan.navigates && !page.tabs.isEmpty)
    unawaited(page.tab.session.send('Page.stopLoading'));
  page.tabs.followPopupsFor(3000);
  return { ...outcome, subject: step.found && nameOf(step.found), ...effect, wrote };
}

async function watch(step: Step, recording: Recording, plan: Plan, aftermath: Aftermath): Promise<void> {
  const { page, readBack } = step;
  const goals = aftermath.failure ? [] : step.goals;
  try {
    const claims = goals.length > 0 || readBack !== undefined;
    const proven = readBack !== undefined && !step.wentOn;
    aftermath.unfinished =
      (goals.length === 0 && step.settled) || (await settle(page, recording, { goals, claims, proven }));
    if (aftermath.unfinished.navigating) return;
    if (readBack) aftermath.readBack = await readBackOf(step, readBack);
    step.events.push(...((await step.afterwards?.()) ?? []));
    // A widget's own list comes and goes too, and is no news.
    const fleeting = !step.openedPopup;
    aftermath.seen = await page.persist(() => pageEvidence(page, recording, { opened: plan.opens, fleeting }));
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
