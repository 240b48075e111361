// Which of an action's checks prove that it worked.
import type { Check, Outcome } from '../contracts/verdicts.ts';

/** The actions that load an address. */
export const LOADS = /^(open|reload|back|forward)$/;
const FIELD = /^(textbox|searchbox|combobox|listbox|option|checkbox|radio|switch|spinbutton|slider)\b/;

/** The caller's own expectations that came true, less those that the action would meet whatever the site did. */
export function proofsIn({ verdict, checks, action = '', effect, subject = '', mocked }: Outcome): Check[] {
  if (verdict !== 'verified' || mocked) return [];
  const setsField = FIELD.test(subject) || checks.some(({ readBack }) => readBack);
  const isReadBack = ({ kind }: Check) => setsField && (kind === 'value' || kind === 'state');
  const moves = effect === 'navigation' || LOADS.test(action);
  const isOwnAddress = ({ kind }: Check) => moves && kind === 'url';
  return checks.filter((check) => check.achieved && !isReadBack(check) && !isOwnAddress(check));
}
