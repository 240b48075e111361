import type { Check, Outcome } from '../contracts/verdicts.ts';

/** The caller's own expectations that came true, less those that the action would meet whatever the site did. */
export function proofsIn({ verdict, checks, action, effect }: Outcome): Check[] {
  const isReadBack = ({ kind }: Check) => effect === 'field' && (kind === 'value' || kind === 'state');
  const isOwnAddress = ({ kind }: Check) => kind === 'url' && /^(open|back|forward|reload)$/.test(action ?? '');
  return verdict === 'verified'
    ? checks.filter((check) => check.achieved && !isReadBack(check) && !isOwnAddress(check))
    : [];
}
