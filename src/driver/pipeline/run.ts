// Runs one action. Its plan comes from `actions/`; then: resolve, gate, input, settle, prove, facts, verdict.
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { blockedBy, type Outcome } from '../../contracts/verdicts.ts';
import { discreditEchoes, updateEntries } from '../proof/outcome.ts';
import type { Prover, WriteProof } from '../proof/prover.ts';
import { traceOf } from '../proof/trace.ts';
import type { WriteCase } from '../proof/write-case.ts';
import { gatherFacts } from '../verdict/facts.ts';
import { findingsOf } from '../verdict/findings.ts';
import { judge } from '../verdict/judge.ts';
import { type Observation, observe } from '../verdict/observe.ts';
import { report } from '../verdict/report.ts';
import { Actor } from './actor.ts';
import { effectOf } from './effect.ts';
import { askAboutHeld } from './held.ts';
import { type GateParts, InputGate, type SentAction } from './input-gate.ts';
import type { ActionOrder } from './order.ts';

/** A longer wait for the target is mentioned in the reply. */
const NOTABLE_WAIT_MS = 500;

export async function runAction(
  order: ActionOrder,
  parts: GateParts & { prover: Prover },
  resumed: SentAction | undefined,
): Promise<{ outcome: Outcome; sent?: SentAction }> {
  const { page, demands, hooks } = order;
  const { writeGate, prover } = parts;
  const inputGate = new InputGate(order, parts, resumed);
  const actor = new Actor(page, inputGate, hooks);

  // Resolve, gate and input. The actor's mouse and keyboard open the input gate, and so start the review, at first use.
  let sent: SentAction;
  try {
    sent = await resolveAndSend(order, actor, inputGate);
  } catch (error) {
    writeGate.close(inputGate.passage);
    inputGate.passage?.conclude('blocked', inputGate.recording?.writes() ?? []);
    inputGate.recording?.end();
    if (!hasCode(error, 'refused', 'timeout', 'lost', 'failed')) throw error;
    return { outcome: blockedBy(error) };
  }
  const { result, baseline } = sent;
  const { recording, claims, element, entry } = baseline;
  const goals = result.stoppedShort ? [] : order.goals;
  const hasClaim = goals.length > 0 || (result.readBack !== undefined && !result.wentOn);
  const writeCase: WriteCase = { page, recording, claims, element, entry, demands, hasClaim };

  // Settle.
  const watched = { page, recording, goals, demands, ...result, interruption: sent.interruption };
  const wasRefused = () => prover.wasRefused(writeCase);
  const { opens, isGesture = false } = order.plan;
  const { hasPressed, settled } = actor;
  const observation = await observe(watched, { opens, isGesture, hasPressed, settled, wasRefused });
  writeGate.close(inputGate.passage);
  if (inputGate.passage && writeGate.holds.length > 0) {
    const outcome = await askAboutHeld(sent, writeGate);
    inputGate.passage.conclude(outcome.verdict, recording.writes());
    recording.end();
    return { outcome, sent };
  }

  // Prove.
  const proven = await prove(prover, writeCase, observation, hooks.onWrite);

  // Facts.
  const own = [...inputGate.autosaves, ...(result.facts ?? [])];
  const facts = await gatherFacts(observation, { own, proven, gated: writeGate.factsOf(inputGate.passage, recording) });

  // Verdict.
  const verdict = judge(findingsOf(observation, proven, facts));
  const summary = result.summary ?? sent.action.summary;
  const outcome = report(verdict, observation, { summary, notes: [...actor.notes], proven, facts });
  const effect = effectOf(sent, (sent.action.clears === 'hold' ? resumed : sent)?.action.found);
  inputGate.passage?.conclude(verdict, recording.writes(), proven);
  // The action that answers the dialog continues this recording.
  if (!page.hasDialog) recording.end();
  return { outcome: { ...outcome, ...effect }, sent };
}

/** Retries on `NotYet` until the first input goes out. After that, a failure is returned as part of the result. */
async function resolveAndSend(order: ActionOrder, actor: Actor, inputGate: InputGate): Promise<SentAction> {
  const { page, plan } = order;
  const started = performance.now();
  let waitedMs = 0;
  const attempt = async () => {
    waitedMs = performance.now() - started;
    const action = await plan.resolve(actor);
    inputGate.setAction(action);
    try {
      const result = await action.send?.();
      return { action, result: { ...action.progress, ...(result ?? {}) } };
    } catch (error) {
      if (!(error instanceof SurefootError) || error.code === 'usage' || inputGate.sent === 0) throw error;
      if (error.code === 'timeout' || page.tabs.isEmpty)
        return { action, result: { ...action.progress }, interruption: error };
      // A document that goes away under the input, or a dialog, is often just what the input was for.
      const isExpected = error.code === 'lost' || page.hasDialog;
      return { action, result: { ...action.progress, ...(!isExpected && { failure: error }) } };
    }
  };
  const attempted = await page.retry(attempt, { mayRepeat: () => inputGate.sent === 0 });
  if (waitedMs > NOTABLE_WAIT_MS) actor.notes.add(`waited ${(waitedMs / 1000).toFixed(1)} s for the target`);
  return { order, ...attempted, ...(await inputGate.admission(attempted.action)) };
}

async function prove(
  prover: Prover,
  writeCase: WriteCase,
  { goals }: Observation,
  onWrite: ActionOrder['hooks']['onWrite'],
): Promise<WriteProof | undefined> {
  const { page, recording, claims, demands } = writeCase;
  if (page.hasDialog || demands.dryRun || (recording.writes().length === 0 && !demands.stored)) return undefined;
  const proven = await prover.prove(writeCase);
  discreditEchoes(goals, claims, proven, recording.hasLeft(page));
  updateEntries(recording, proven);
  const trace = traceOf(writeCase, proven);
  if (trace) onWrite?.(trace);
  return proven;
}
