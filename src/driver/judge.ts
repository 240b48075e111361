import type { Verdict } from '../contracts/verdicts.ts';

/** All that a verdict depends on. */
export interface Findings {
  /** The caller's expectations. */
  goals: { holds: boolean; achieved: boolean }[];
  /** Whether the action's own read-back held, if it has one. */
  readBack?: boolean;
  /** Whether the read-back proves the whole action, as it does unless more input followed it. */
  readBackSuffices: boolean;
  /** The action found, after its input, that it cannot be done. */
  failed: boolean;
  writeFailed: boolean;
  writeLost: boolean;
  navigating: boolean;
  writing: boolean;
  requesting: boolean;
  /** A dialog holds the page, so nothing can be checked yet. */
  dialog: boolean;
  anythingHappened: boolean;
}

export function judge(findings: Findings): Verdict {
  const { goals, readBack } = findings;
  if (findings.writeLost) return 'unknown';
  if (findings.dialog) return 'changed';
  if (findings.navigating) return 'unknown';
  if (findings.writeFailed || findings.failed) return 'unmet';
  if (goals.length === 0 && readBack === undefined) return findings.anythingHappened ? 'changed' : 'no-change';
  if (findings.writing) return 'unknown';
  if (readBack === false) return 'unmet';

  const proven =
    goals.length === 0 || goals.some((goal) => goal.achieved) || (readBack === true && findings.readBackSuffices);
  if (proven && goals.every((goal) => goal.holds)) return 'verified';
  return findings.requesting ? 'unknown' : 'unmet';
}
