// An action's outcome: its verdict with the evidence, and what to do next.
import { type Advice, adviceIn, advise, flag } from '../../contracts/advice.ts';
import { type Fact, factsOfKind } from '../../contracts/facts.ts';
import { LOOK_FIRST, type Outcome, outcomeOf, type Verdict } from '../../contracts/verdicts.ts';
import { sendsOf } from '../gate/facts.ts';
import type { WriteProof } from '../proof/prover.ts';
import { fateOf } from '../requests/request.ts';
import type { Recording } from '../settle/recording.ts';
import { ANSWER_DIALOG } from '../tab/tab.ts';
import { interruptionIn, type Observation, readBackIn } from './observe.ts';

interface ReportParts {
  summary: string;
  notes: string[];
  proven: WriteProof | undefined;
  facts: Fact[];
}

const NAME_A_VIEW = advise`Next time, name a page that shows the record with ${flag('look-at')}.`;
const NAME_A_READ = advise`If such a request only reads, the user can name its address with ${flag('reads-by-post')}.`;

export function report(verdict: Verdict, seen: Observation, parts: ReportParts): Outcome {
  const { page, recording, goals, failure, unfinished, evidence } = seen;
  const { summary, proven, facts } = parts;
  const { dryRun } = seen.demands;
  const aside = dryRun ? ', as a dry run' : verdict === 'blocked' ? ', but the session is read-only' : '';
  const wereRead = unfinished !== undefined && !unfinished.navigating && !failure;
  return outcomeOf(verdict, summary + aside, {
    details: failure?.advice.details ?? [],
    notes: notesOf(verdict, seen, parts),
    checks: [readBackIn(seen) ?? [], wereRead ? goals.map((goal) => goal.check) : []].flat(),
    facts: [...facts, ...(page.hasDialog ? [] : (unfinished?.all ?? []))],
    changes: evidence?.changes ?? [],
    earlier: evidence?.snapshot ? [] : recording.earlier,
    ...(evidence?.snapshot?.length ? { snapshot: evidence.snapshot } : {}),
    ...(dryRun && { dryRun, sends: sendsOf(factsOfKind(facts, 'withheld')) }),
    wrote: wasAccepted(recording, proven),
    proof: proven?.proof,
    next: adviceFor(verdict, seen, parts),
  });
}

function notesOf(verdict: Verdict, seen: Observation, { notes, proven, facts }: ReportParts): string[] {
  const provesOnlyText = verdict === 'verified' && seen.wentOn && seen.goals.length === 0 && proven?.proof !== 'stored';
  return [
    ...notes,
    ...(seen.readBackCheck === 'lost' ? ['it left the page before it could be read back'] : []),
    ...(provesOnlyText ? ['only the text is verified'] : []),
    ...(seen.demands.dryRun && !facts.some(({ kind }) => kind === 'withheld' || kind === 'ungated')
      ? ['it sent no write']
      : []),
  ];
}

/** Whether a server has accepted a write. One that it answered with a refusal does not count. */
function wasAccepted(recording: Recording, proven: WriteProof | undefined): boolean {
  return proven?.proof === 'stored' || (proven?.objection?.kind !== 'refusal' && recording.writes('done').length > 0);
}

function adviceFor(verdict: Verdict, seen: Observation, { proven, facts }: ReportParts): Advice | undefined {
  if (seen.page.hasDialog) return ANSWER_DIALOG;
  if (verdict === 'unknown') return adviceForUnknown(seen, proven);
  const advice = verdict === 'unmet' ? adviceForUnmet(seen, proven) : undefined;
  return advice ?? (factsOfKind(facts, 'withheld').some(({ why }) => why === 'read-only') ? NAME_A_READ : undefined);
}

function adviceForUnknown(seen: Observation, proven: WriteProof | undefined): Advice {
  const interruption = interruptionIn(seen);
  const further = interruption
    ? adviceIn(interruption.advice)
    : proven?.proof === 'accepted' && !proven.objection && NAME_A_VIEW;
  return further ? advise`${LOOK_FIRST} ${further}` : LOOK_FIRST;
}

function adviceForUnmet({ recording, failure }: Observation, proven: WriteProof | undefined): Advice | undefined {
  if (failure) return adviceIn(failure.advice);
  const isOwnFailure = proven?.submission.writes.some((write) => fateOf(write) === 'failed');
  if (wasAccepted(recording, proven) && !isOwnFailure)
    return 'The server accepted a write all the same, so a repeat would be a second one.';
  if (proven?.wasInDoubt)
    return 'The write failed, whatever the page says. A server can fail after storing, so look before you repeat it.';
  return isOwnFailure || proven?.objection?.kind === 'refusal'
    ? 'The write failed, whatever the page says.'
    : undefined;
}
