// Derives a row's status from the outcomes of its steps. Whatever is uncertain is `in-doubt`.
import { type Fact, factsOfKind, hasFact } from '../contracts/facts.ts';
import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import { hasUncertainWrite, isProven, proofsIn } from '../driver/verdict/outcomes.ts';
import { type PauseCause, proofOfRow, type Reason, troubleOfRow } from './reason.ts';
import type { Attempt } from './rows.ts';
import { isWriting, mayHaveWritten } from './written.ts';
import type { Doubt } from './yardstick.ts';

export interface Taken {
  /** The step's place in the workflow, from 1. */
  number: number;
  outcome: Outcome;
  /** It is an `open` that may be the row's write, since its address holds the row's values and only `open`s follow. */
  isWritingOpen?: boolean;
  /** In the sample, the write came later. */
  precedesWrite?: boolean;
  /** It and all that follow only read. */
  onlyReadsFromHere?: boolean;
}

export interface Replayed {
  taken: Taken[];
  /** Why no other row should be tried for now. */
  pause?: PauseCause | undefined;
  doubt?: Doubt | undefined;
  /** In words, the saves that its typing set off and that ended after its last step. */
  autosaved?: string[] | undefined;
}

export const PAUSES: Record<PauseCause, string> = {
  'signed-out': 'the site asks to sign in',
  challenged: 'the page shows a bot challenge',
  'lookup-wrote': 'the lookup sent a write, and must only read',
};

const isChange = ({ effect }: Outcome) => effect !== undefined && effect !== 'navigation';

/** `taken` may start after the first step, if a ticket resumed the row. */
export function attemptOf(replayed: Replayed): Attempt {
  const attempt = statusOf(replayed);
  return { ...attempt, reason: reasonOf(replayed, attempt.status) };
}

function reasonOf({ taken, pause, doubt, autosaved = [] }: Replayed, status: Attempt['status']): Reason {
  const outcomes = taken.map(({ outcome }) => outcome);
  if (status === 'verified' || status === 'unverified')
    return autosaved.length > 0 ? { kind: 'accepted' } : proofOfRow(outcomes);
  if (doubt) return doubt.reason ?? { kind: 'not-seen-stored' };
  return pause ? { kind: pause } : troubleOfRow(outcomes, (taken.at(-1) as Taken).number);
}

function statusOf(replayed: Replayed): Attempt {
  const { taken, pause, doubt, autosaved = [] } = replayed;
  const { outcome: last, onlyReadsFromHere } = taken.at(-1) as Taken;
  const wentThrough = exitCodeOf(last) === 0 && !pause;
  const { status, evidence, lost } = wentThrough ? attemptOfWhole(taken) : attemptOfStopped(taken);
  const read = readIn(taken.flatMap(({ outcome }) => outcome.facts));
  const rest = {
    ...(Object.keys(read).length > 0 && { read }),
    ...(pause && { pause: PAUSES[pause], pausedFor: pause }),
  };

  if (doubt || (autosaved.length > 0 && !wentThrough)) {
    const all = [...(doubt?.evidence ?? []), ...evidence, ...autosaved];
    return { status: 'in-doubt', evidence: all, ...(doubt?.lost && { lost: true }), ...rest };
  }
  // A failed read after the write does not change the write's status.
  const before = taken.slice(0, -1);
  if (!wentThrough && onlyReadsFromHere && before.some(({ outcome }) => outcome.wrote)) {
    const whole = attemptOfWhole(before);
    return { ...whole, evidence: [...new Set([...evidence, ...whole.evidence])], ...rest };
  }
  return { status, evidence: [...evidence, ...autosaved], ...(lost && { lost }), ...rest };
}

/** A download is there as `file`, and a second one as `file 2`. */
function readIn(facts: Fact[]): Record<string, string> {
  const paths = factsOfKind(facts, 'download').flatMap((fact) => (fact.fate === 'done' && fact.asked ? fact.path : []));
  return Object.fromEntries([
    ...paths.map((path, at) => [at > 0 ? `file ${at + 1}` : 'file', path]),
    ...factsOfKind(facts, 'value-read').map(({ name, value }) => [name, value]),
  ]);
}

/** The evidence of the writes. One that a second look has proven still reports how its response failed. */
const evidenceOfWrites = (outcomes: Outcome[]) =>
  outcomes.flatMap((each) => (each.wrote ? [...(isProven(each) ? each.problems : []), ...each.events] : []));

const hasTaken = ({ action, verdict }: Outcome) =>
  verdict === 'verified' && (action === 'read' || action === 'download');

function attemptOfWhole(taken: Taken[]): Attempt {
  const outcomes = taken.map(({ outcome }) => outcome);
  const went = evidenceOfWrites(outcomes);
  const since = outcomes.slice(Math.max(0, outcomes.findLastIndex(isChange)));
  const seen = since.flatMap(proofsIn).map(({ expected, actual }) => `${expected}: ${actual}`);
  if (since.some(isProven)) return { status: 'verified', evidence: [...went, ...seen] };

  const open = since.filter((outcome) => isWriting(outcome) || hasUncertainWrite(outcome));
  if (open.length > 0) {
    const said = open.flatMap((outcome) =>
      isWriting(outcome) ? `still pending: ${outcome.pending.join(', ')}` : [...outcome.problems, ...outcome.events],
    );
    return { status: 'in-doubt', lost: true, evidence: [...new Set([...said, ...went])] };
  }
  // A row that only reads is verified by its reads, unless one of its steps may have been a save.
  const mayBeSave = ({ effect, verdict, facts }: Outcome) =>
    effect === 'write' || (effect === 'page' && (verdict === 'no-change' || hasFact(facts, 'invalid')));
  if (outcomes.some(mayBeSave) || !since.some(hasTaken)) return { status: 'unverified', evidence: went };
  return { status: 'verified', evidence: outcomes.filter(hasTaken).flatMap(({ events }) => events) };
}

function attemptOfStopped(taken: Taken[]): Attempt {
  const outcomes = taken.map(({ outcome }) => outcome);
  const { number, outcome: last } = taken.at(-1) as Taken;
  const missed = last.checks.flatMap(({ holds, expected, actual }) => (holds ? [] : `expected ${expected}: ${actual}`));
  const status = statusOfStopped(taken);
  // Where another write went through, the lookup may find that one's record, and the row be half done.
  const isLost =
    last.verdict === 'unknown' ||
    hasFact(last.facts, 'look-unfinished') ||
    (hasUncertainWrite(last) && !outcomes.some(({ wrote }) => wrote));
  return {
    status,
    evidence: [
      `step ${number}, ${last.verdict}: ${last.summary}`,
      ...last.problems,
      ...missed,
      ...last.details.slice(0, 3),
      ...evidenceOfWrites(outcomes),
    ],
    ...(status === 'in-doubt' && isLost && { lost: true }),
  };
}

function statusOfStopped(taken: Taken[]): Attempt['status'] {
  const wasResumed = taken[0]?.number !== 1;
  const isWrite = ({ outcome, isWritingOpen = false, precedesWrite = false }: Taken) =>
    outcome.action === 'open' ? isWritingOpen : mayHaveWritten(outcome, { precedesWrite });
  if (wasResumed || taken.some(isWrite)) return 'in-doubt';
  const onlyOpened = taken.every(({ outcome }, at) => outcome.action === 'open' || (at === 0 && !outcome.action));
  return onlyOpened ? 'unsent' : 'failed';
}
