// An action's way, top to bottom. Its plan comes from `actions/`; then: resolve, gate, input, settle, prove, facts, verdict.
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { blockedBy, type Outcome } from '../../contracts/verdicts.ts';
import { discreditEchoes, settleEntries } from '../proof/outcome.ts';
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

/** A wait for the target is worth a note from here on. */
const NOTABLE_WAIT_MS = 500;

export async function runAction(
  order: ActionOrder,
  parts: GateParts & { prover: Prover },
  resumed: SentAction | undefined,
): Promise<{ outcome: Outcome; sent?: SentAction }> {
  const { page, demands, hooks } = order;
  const { writeGate, prover } = parts;
  const gate = new InputGate(order, parts, resumed);
  const actor = new Actor(page, gate, hooks);

  // Resolve, gate and input.
  let sent: SentAction;
  try {
    sent = await resolveAndSend(order, actor, gate);
  } catch (error) {
    writeGate.close(gate.passage);
    gate.passage?.conclude('blocked', gate.recording?.writes() ?? []);
    gate.recording?.end();
    if (!hasCode(error, 'refused', 'timeout', 'lost', 'failed')) throw error;
    return { outcome: blockedBy(error) };
  }
  const { result, baseline } = sent;
  const { recording, claims, element, entry } = baseline;
  const goals = result.stoppedShort ? [] : order.goals;
  const hasClaim = goals.length > 0 || (result.readBack !== undefined && !result.wentOn);
  const write: WriteCase = { page, recording, claims, element, entry, demands, hasClaim };

  // Settle.
  const watched = { page, recording, goals, demands, ...result, interruption: sent.interruption };
  const wasRefused = () => prover.wasRefused(write);
  const observation = await observe(watched, { opens: order.plan.opens, settled: actor.settled, wasRefused });
  writeGate.close(gate.passage);
  if (gate.passage && writeGate.holds.length > 0) {
    const outcome = await askAboutHeld(sent, writeGate);
    gate.passage.conclude(outcome.verdict, recording.writes());
    recording.end();
    return { outcome, sent };
  }

  // Prove.
  const proven = await prove(prover, write, observation, hooks.onWrite);

  // Facts.
  const own = [...gate.autosaves, ...(result.facts ?? [])];
  const facts = await gatherFacts(observation, { own, proven, gated: writeGate.factsOf(gate.passage, recording) });

  // Verdict.
  const verdict = judge(findingsOf(observation, proven, facts));
  const summary = result.summary ?? sent.action.summary;
  const outcome = report(verdict, observation, { summary, notes: [...actor.notes], proven, facts });
  const effect = effectOf(sent, (sent.action.clears === 'hold' ? resumed : sent)?.action.found);
  gate.passage?.conclude(verdict, recording.writes(), proven);
  // The answer to a dialog goes on with this recording.
  if (!page.hasDialog) recording.end();
  return { outcome: { ...outcome, ...effect }, sent };
}

/** Starts over while an obstacle may pass and no input has gone out. It throws only if none has. */
async function resolveAndSend(order: ActionOrder, actor: Actor, gate: InputGate): Promise<SentAction> {
  const { page, plan } = order;
  const started = performance.now();
  let waitedMs = 0;
  const attempt = async () => {
    waitedMs = performance.now() - started;
    const action = await plan.resolve(actor);
    gate.expect(action);
    try {
      const result = await action.send?.();
      return { action, result: { ...action.progress, ...(result ?? {}) } };
    } catch (error) {
      if (!(error instanceof SurefootError) || error.code === 'usage' || gate.sent === 0) throw error;
      if (error.code === 'timeout' || page.tabs.isEmpty)
        return { action, result: { ...action.progress }, interruption: error };
      // A document that goes away under the input, or a dialog, is often just what the input was for.
      const isExpected = error.code === 'lost' || page.hasDialog;
      return { action, result: { ...action.progress, ...(!isExpected && { failure: error }) } };
    }
  };
  const attempted = await page.retry(attempt, { mayRepeat: () => gate.sent === 0 });
  if (waitedMs > NOTABLE_WAIT_MS) actor.notes.add(`waited ${(waitedMs / 1000).toFixed(1)} s for the target`);
  return { order, ...attempted, ...(await gate.admission(attempted.action)) };
}

async function prove(
  prover: Prover,
  write: WriteCase,
  { goals }: Observation,
  onWrite: ActionOrder['hooks']['onWrite'],
): Promise<WriteProof | undefined> {
  const { page, recording, claims, demands } = write;
  if (page.hasDialog || demands.dryRun || (recording.writes().length === 0 && !demands.stored)) return undefined;
  const proven = await prover.prove(write);
  discreditEchoes(goals, claims, proven, recording.hasLeft(page));
  settleEntries(recording, proven);
  const trace = traceOf(page, recording, proven);
  if (trace) onWrite?.(trace);
  return proven;
}
