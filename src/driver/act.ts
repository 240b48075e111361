// An action from start to verdict: perform, settle, gather the evidence, judge.

import { hasCode, SurefootError } from '../contracts/errors.ts';
import { unawaited } from '../contracts/unawaited.ts';
import { blockedBy, type Check, type Outcome } from '../contracts/verdicts.ts';
import type { Plan } from './actions/kind.ts';
import { effectOf } from './effect.ts';
import { pageEvidence } from './evidence.ts';
import type { Expectation } from './expectations/kind.ts';
import { askAboutHeld } from './gate/held.ts';
import { nameOf } from './locator.ts';
import { isField } from './proof.ts';
import type { Recording } from './recording.ts';
import { type Aftermath, report } from './report.ts';
import { settle } from './settle.ts';
import type { Step } from './step.ts';
import type { Case } from './writes/case.ts';
import { discreditEchoes, settleEntries } from './writes/outcome.ts';
import type { Prover } from './writes/prover.ts';
import { traceOf } from './writes/trace.ts';

/** How often a page that does not meet its expectations is searched for a refusal. */
const REFUSAL_EVERY_MS = 300;

export async function act(step: Step, plan: Plan, prover: Prover): Promise<Outcome> {
  const { page, demands } = step;
  step.leaves = plan.navigates === true;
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
      { mayRepeat: () => step.sent === 0 },
    );
    if (!step.recording) await step.takeBaseline();
  } catch (error) {
    if (!(error instanceof SurefootError) || error.code === 'usage' || step.sent === 0) {
      step.recording?.end();
      if (step.passage) step.gate.close(step.passage);
      step.passage?.close('blocked', [], undefined);
      if (!hasCode(error, 'refused', 'timeout', 'lost', 'failed')) throw error;
      return blockedBy(error);
    }
    // A document or a popup that goes away under the input is often just what the input was for.
    if (error.code === 'timeout' || page.tabs.isEmpty) aftermath.interruption = error;
    else if (error.code !== 'lost' && !page.tab.dialog) aftermath.failure = error;
  }

  const recording = step.recording as Recording;
  const { element, entry } = step.resumed ?? step;
  const hasClaim = step.goals.length > 0 || (step.readBack !== undefined && !step.wentOn);
  const given: Case = { page, recording, claims: step.claims, element, entry, demands, hasClaim };
  if (!aftermath.interruption) await watch(step, recording, plan, aftermath, refusalWatch(prover, given));
  if (step.passage) step.gate.close(step.passage);
  if (step.passage && step.gate.holds.length > 0) {
    const outcome = await askAboutHeld(step, recording);
    step.passage?.close('blocked', recording.writes(), undefined);
    recording.withheldNavigation = step.gate.holds.some((hold) => hold.isNavigation);
    recording.end();
    return outcome;
  }
  const hasDialog = !page.tabs.isEmpty && page.tab.dialog !== undefined;
  if (!hasDialog && !demands.dryRun && (recording.writes().length > 0 || demands.stored)) {
    aftermath.standing = await prover.prove(given);
    discreditEchoes(step.goals, step.claims, aftermath.standing, recording.hasLeft(page));
    settleEntries(recording, aftermath.standing);
    const trace = traceOf(page, recording, aftermath.standing);
    if (trace) step.onWrite?.(trace);
  }
  const effect = effectOf(step, plan, recording);
  const outcome = await report(step, recording, aftermath);
  step.passage?.close(outcome.verdict, recording.writes(), aftermath.standing);
  if (page.tabs.isEmpty || !page.tab.dialog) recording.end();
  // An `open` that is given up must not land later, under another command.
  if (outcome.verdict === 'unknown' && plan.navigates && !page.tabs.isEmpty)
    unawaited(page.tab.session.send('Page.stopLoading'));
  page.tabs.followPopupsFor(3000);
  const found = step.releases ? step.resumed?.found : step.found;
  return {
    ...outcome,
    subject: found && nameOf(found),
    onField: found && isField(found.line.role),
    ...effect,
  };
}

function refusalWatch(prover: Prover, given: Case): () => Promise<boolean> {
  let nextAt = 0;
  return async () => {
    if (performance.now() < nextAt) return false;
    nextAt = performance.now() + REFUSAL_EVERY_MS;
    return prover.wasRefused(given);
  };
}

async function watch(
  step: Step,
  recording: Recording,
  plan: Plan,
  aftermath: Aftermath,
  wasRefused: () => Promise<boolean>,
): Promise<void> {
  const { page, readBack } = step;
  const goals = aftermath.failure ? [] : step.goals;
  try {
    const claims = goals.length > 0 || readBack !== undefined || step.demands.stored === true;
    const proven = readBack !== undefined && !step.wentOn;
    aftermath.unfinished =
      (goals.length === 0 && step.settled) || (await settle(page, recording, { goals, claims, proven, wasRefused }));
    if (aftermath.unfinished.navigating || recording.tab.isHalted) return;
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
    return { expected: readBack.expected, actual, holds, value: readBack.value, readBack: true };
  } catch (error) {
    if (!hasCode(error, 'lost')) throw error;
    step.notes.add('it left the page before it could be read back');
    return undefined;
  }
}
