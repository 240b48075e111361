// Where an action leaves the user's data. A verdict answers "did it go as expected?", and this "was it saved?".
import { factsOfKind, hasFact } from '../contracts/facts.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { hasUncertainWrite, isSignInRefusal } from '../driver/verdict/outcomes.ts';
import type { Tone } from './account.ts';

export const TONES = {
  // It was kept from the site.
  declined: 'plain',
  stopped: 'plain',
  unapproved: 'warn',
  'read-only': 'warn',
  'dry-run': 'info',
  'not-done': 'warn',
  invalid: 'bad',
  // It reached the site.
  saved: 'good',
  /** The site's answer was lost or an error, and the record is there all the same. */
  'saved-anyway': 'good',
  accepted: 'info',
  altered: 'bad',
  refused: 'bad',
  'signed-out': 'bad',
  /** It was accepted, and a fresh load does not show it. */
  'not-kept': 'bad',
  'site-failed': 'bad',
  unanswered: 'warn',
  /** It failed on its way, or for a reason that the site did not give. */
  unsaved: 'bad',
  unsure: 'warn',
  // It saved nothing, and was not meant to.
  done: 'good',
  'no-effect': 'plain',
  unmet: 'bad',
} satisfies Record<string, Tone>;

export type Standing = keyof typeof TONES;

export function standingOf(outcome: Outcome): Standing {
  return keptBack(outcome) ?? atTheSite(outcome) ?? onThePage(outcome);
}

function keptBack({ verdict, facts, ticket, declined, stopped, dryRun }: Outcome): Standing | undefined {
  if (declined) return 'declined';
  if (hasFact(facts, 'ungated')) return 'unsure';
  if (verdict === 'blocked' && stopped) return 'stopped';
  if (ticket) return 'unapproved';
  const withheld = factsOfKind(facts, 'withheld').filter(({ write }) => write);
  const isReadOnly = factsOfKind(facts, 'obstacle').some(({ cause }) => cause === 'read-only');
  if (isReadOnly || withheld.some(({ why }) => why === 'read-only')) return 'read-only';
  if (verdict === 'blocked') return 'not-done';
  if (dryRun) return withheld.length > 0 ? 'dry-run' : undefined;
  return withheld.length > 0 ? 'unapproved' : undefined;
}

function atTheSite(outcome: Outcome): Standing | undefined {
  const { verdict, facts, proof, mocked, wrote } = outcome;
  const writes = factsOfKind(facts, 'request').filter(({ write }) => write);
  if (mocked && proof) return 'unsaved';
  if (hasFact(facts, 'altered')) return 'altered';
  if (proof === 'stored') return factsOfKind(facts, 'proof')[0]?.despite ? 'saved-anyway' : 'saved';
  if (hasUncertainWrite(outcome)) return writes.some(({ status = 0 }) => status >= 500) ? 'site-failed' : 'unanswered';
  if (writes.some(({ fate }) => fate === 'open')) return 'unanswered';
  if (hasFact(facts, 'refusal')) return facts.some(isSignInRefusal) ? 'signed-out' : 'refused';
  if (hasFact(facts, 'old-state')) return 'not-kept';
  if (verdict === 'unknown') return 'unsure';
  if (writes.some(({ fate, excused }) => fate === 'failed' && !excused)) return wrote ? 'unsure' : 'unsaved';
  if (proof === 'accepted') return verdict === 'unmet' ? 'unsure' : 'accepted';
  return proof && writes.length > 0 ? 'unsure' : undefined;
}

function onThePage({ verdict, facts }: Outcome): Standing {
  if (hasFact(facts, 'invalid')) return 'invalid';
  return verdict === 'unmet' ? 'unmet' : verdict === 'no-change' ? 'no-effect' : 'done';
}
