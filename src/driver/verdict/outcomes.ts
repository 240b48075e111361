// Questions about a finished action's outcome: does it prove that the action worked, and is its write in doubt?
import { type Fact, factsOfKind, type RequestFact } from '../../contracts/facts.ts';
import type { Check, Outcome } from '../../contracts/verdicts.ts';

const FIELD = /^(textbox|searchbox|combobox|listbox|option|checkbox|radio|switch|spinbutton|slider)$/;

export const isField = (role: string) => FIELD.test(role);

/**
 * The caller's expectations that came true, except those that the input alone meets, such as a filled field's value.
 */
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
export function isUncertain({ write, fate, status = 0, rule }: RequestFact): boolean {
  return write && rule?.did !== 'mocked' && (fate === 'lost' || status >= 500);
}

/** Whether a write's answer left it uncertain, and no second look found it stored. */
export function hasUncertainWrite({ facts, proof }: Pick<Outcome, 'facts' | 'proof'>): boolean {
  return proof !== 'stored' && factsOfKind(facts, 'request').some(isUncertain);
}

export const isSignInRefusal = (fact: Fact) => fact.kind === 'refusal' && fact.signIn === true;
