import type { WithheldFor } from '../../contracts/facts.ts';
import type { Verdict } from '../../contracts/verdicts.ts';

/** All that a verdict depends on. */
export interface Findings {
  /** The caller's expectations. */
  goals: { holds: boolean; achieved: boolean; unsure?: boolean }[];
  /** Whether the action's own read-back held, if it has one. */
  readBack?: boolean;
  /** Whether the read-back proves the whole action, as it does unless more input followed it. */
  readBackSuffices: boolean;
  /** The action found, after its input, that it cannot be done. */
  failed: boolean;
  /** It called a tool of the page, which has not answered and so may do more. */
  unanswered?: boolean;
  /** Observation was cut short: `early`, or only by the deadline, while the settled page was being described. */
  interrupted?: 'early' | 'once-settled' | undefined;
  /** The tab shows another document. */
  hasLeft?: boolean;
  writeFailed: boolean;
  writeLost: boolean;
  /** The result of proving the write, from its answer, the page and the second look. */
  write?: 'stored' | 'refused' | 'altered' | 'doubted' | undefined;
  /** The write's answer was lost or was a server error, so the page cannot know whether it was stored. */
  wasInDoubt?: boolean;
  /** The caller accepts nothing less than `stored`. */
  mustBeStored?: boolean;
  /** Some write went out. */
  wrote?: boolean;
  dryRun?: boolean | undefined;
  /** Why the gate withheld the action's write, or `leaked` if one went out that should not have. */
  gate?: WithheldFor | 'leaked' | undefined;
  navigating: boolean;
  writing: boolean;
  requesting: boolean;
  /** A dialog blocks the page, so nothing can be checked yet. */
  dialog: boolean;
  anythingHappened: boolean;
}

export function judge(findings: Findings): Verdict {
  const { write, mustBeStored, gate } = findings;
  if (gate === 'leaked' || sawTooLittle(findings)) return 'unknown';
  if (findings.dryRun) return findings.failed ? 'unmet' : findings.anythingHappened ? 'changed' : 'no-change';
  if (gate) return gate === 'read-only' ? 'blocked' : 'unmet';
  if (write === 'refused' || write === 'altered') return 'unmet';
  if (write === 'stored' && findings.wasInDoubt) return 'verified';
  const verdict = judgeByPage(findings);
  if (verdict === 'unmet' || verdict === 'unknown' || findings.dialog) return verdict;
  if (write === 'stored') return mustBeStored ? 'verified' : verdict;
  if (mustBeStored && !findings.wrote) return 'unmet';
  const isUnanswered = findings.wasInDoubt && verdict === 'verified';
  return write === 'doubted' || mustBeStored || isUnanswered ? 'unknown' : verdict;
}

/**
 * Whether an interruption left too little to judge by. Enough is known if the page had settled and there are goals or a
 * new document to go by, or if a write in doubt was found stored.
 */
function sawTooLittle({ interrupted, goals, hasLeft, write, wasInDoubt }: Findings): boolean {
  const wasDecided = interrupted === 'once-settled' && (goals.length > 0 || hasLeft);
  return interrupted !== undefined && !wasDecided && !(write === 'stored' && wasInDoubt);
}

function judgeByPage(findings: Findings): Verdict {
  const { goals, readBack } = findings;
  if (findings.writeLost) return 'unknown';
  if (findings.dialog) return 'changed';
  if (findings.navigating) return 'unknown';
  if (findings.writeFailed || findings.failed) return 'unmet';
  if (findings.unanswered) return 'unknown';
  if (goals.length === 0 && readBack === undefined) return findings.anythingHappened ? 'changed' : 'no-change';
  if (findings.writing) return 'unknown';
  if (readBack === false) return 'unmet';

  const proven =
    goals.length === 0 ||
    findings.write === 'stored' ||
    goals.some((goal) => goal.achieved) ||
    (readBack === true && findings.readBackSuffices);
  if (proven && goals.every((goal) => goal.holds)) return 'verified';
  const isOpen = goals.some((goal) => goal.unsure) && goals.every((goal) => goal.holds || goal.unsure);
  return findings.requesting || isOpen ? 'unknown' : 'unmet';
}
