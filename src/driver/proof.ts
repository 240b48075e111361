// Which of an action's checks prove that it worked.
import type { Check, Outcome } from '../contracts/verdicts.ts';

const FIELD = /^(textbox|searchbox|combobox|listbox|option|checkbox|radio|switch|spinbutton|slider)\b/;

/** The caller's own expectations that came true, less those that the action would meet whatever the site did. */
export function proofsIn({ verdict, checks, effect, subject = '', mocked }: Outcome): Check[] {
  if (verdict !== 'verified' || mocked) return [];
  const setsField = FIELD.test(subject) || checks.some(({ readBack }) => readBack);
  const isReadBack = ({ kind }: Check) => setsField && (kind === 'value' || kind === 'state');
  const isOwnAddress = ({ kind }: Check) => effect === 'navigation' && kind === 'url';
  return checks.filter((check) => check.achieved && !isReadBack(check) && !isOwnAddress(check));
}
