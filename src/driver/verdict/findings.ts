// Reduces an observation to the judge's input. Nothing is decided here.
import { hasCode } from '../../contracts/errors.ts';
import { type Fact, factsOfKind } from '../../contracts/facts.ts';
import type { WriteProof } from '../proof/prover.ts';
import { hasNews } from './facts.ts';
import type { Findings } from './judge.ts';
import { interruptionIn, type Observation, readBackIn } from './observe.ts';

const OBJECTIONS = {
  refusal: 'refused',
  altered: 'altered',
  'old-state': 'doubted',
  'look-unfinished': 'doubted',
} as const;

export function findingsOf(seen: Observation, proven: WriteProof | undefined, facts: Fact[]): Findings {
  const { page, recording, goals, demands, unfinished } = seen;
  const hasLeft = !page.tabs.isEmpty && recording.hasLeft(page);
  const pageChanged = hasNews(seen, facts) || hasLeft || seen.evidence?.snapshot !== undefined;
  if (pageChanged) for (const goal of goals) goal.creditChange();
  const interruption = interruptionIn(seen);
  const hasLeaked = factsOfKind(facts, 'ungated').some(({ risk }) => !risk);
  const toolFate = factsOfKind(facts, 'tool-answer').find(({ late }) => !late)?.fate;
  const showsError = hasLeft && page.tab.navigation.error !== undefined;
  return {
    goals,
    readBack: readBackIn(seen)?.holds,
    readBackSuffices: !seen.wentOn,
    failed: seen.failure !== undefined || recording.wasFenced || showsError || toolFate === 'failed',
    unanswered: toolFate === 'open' || toolFate === 'lost',
    interrupted: interruption && (unfinished && hasCode(interruption, 'timeout') ? 'once-settled' : 'early'),
    hasLeft,
    dryRun: demands.dryRun,
    gate: hasLeaked ? 'leaked' : factsOfKind(facts, 'withheld').find(({ write }) => write)?.why,
    wrote: recording.writes().length > 0,
    writeFailed: recording.writes('failed').length > 0,
    writeLost: recording.writes('lost').length > 0,
    write: proven?.proof === 'stored' ? 'stored' : proven?.objection && OBJECTIONS[proven.objection.kind],
    wasInDoubt: proven?.wasInDoubt,
    mustBeStored: demands.stored,
    navigating: unfinished?.navigating ?? false,
    writing: unfinished?.writing ?? false,
    requesting: unfinished?.requesting ?? false,
    dialog: page.hasDialog,
    anythingHappened: pageChanged || recording.answersDialog || unfinished?.requesting === true,
  };
}
