// What in an action's outcome proves that it worked, and what leaves its write open.
import { type Fact, factsOfKind, type RequestFact } from '../../contracts/facts.ts';
import type { Check, Outcome } from '../../contracts/verdicts.ts';

const FIELD = /^(textbox|searchbox|combobox|listbox|option|checkbox|radio|switch|spinbutton|slider)$/;

export const isField = (role: string) => FIELD.test(role);

/** The caller's own expectations that came true, less those that the action would meet whatever the site did. */
export function proofsIn({ verdict, checks, effect, onField, mocked }: Outcome): Check[] {
  if (verdict !== 'verified' || mocked) return [];
  const setsField = onField || checks.some(({ readBack }) => readBack);
  const isReadBack = ({ kind }: Check) => setsField && (kind === 'value' || kind === 'state');
  const isOwnAddress = ({ kind }: Check) => effect === 'navigation' && kind === 'url';
  return checks.filter((check) => check.achieved && !isReadBack(check) && !isOwnAddress(check));
}

/** The server has shown the write. After a lost answer, the page may still show none of what was expected. */
export const isStored = ({ verdict, proof, mocked }: Outcome) =>
  verdict === 'verified' && proof === 'stored' && !mocked;

export const isProven = (outcome: Outcome) => isStored(outcome) || proofsIn(outcome).length > 0;

/** Its answer does not say whether it was stored: there was none, or it was an error that may have come after the commit. */
export function isUnsettled({ write, fate, status = 0, rule }: RequestFact): boolean {
  return write && rule?.did !== 'mocked' && (fate === 'lost' || status >= 500);
}

/** Whether a write was left open by its answer, and no second look has settled it. */
export function hasUnsettledWrite({ facts, proof }: Pick<Outcome, 'facts' | 'proof'>): boolean {
  return proof !== 'stored' && factsOfKind(facts, 'request').some(isUnsettled);
}

export const isSignInRefusal = (fact: Fact) => fact.kind === 'refusal' && fact.signIn === true;
