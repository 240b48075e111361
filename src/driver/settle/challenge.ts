// Recognises a CAPTCHA or another bot challenge in a snapshot's lines.

import type { Fact } from '../../contracts/facts.ts';
import { formatLine, type Line } from '../../contracts/lines.ts';
import { saysOnly } from '../../lexicon/match.ts';

/** The whole name must match: "Press and hold to record" is no challenge. */
const isChallengeName = (name: string) => saysOnly(name, 'challenge');
/** The badge of a challenge that is never shown is named just "reCAPTCHA". */
const FRAME = /^(recaptcha challenge|.*(hcaptcha|cloudflare) (security )?challenge)/i;

/** A page that is all challenge says little. One that says more is an article with such a title. */
const MAX_INTERSTITIAL_CHARS = 1000;

export function isChallengeControl({ role, name }: { role: string; name: string }): boolean {
  if (role === 'iframe') return FRAME.test(name);
  return role === 'textbox'
    ? saysOnly(name, 'captchaField')
    : /^(checkbox|button|clickable|slider)$/.test(role) && isChallengeName(name);
}

/** The challenge that is yet to be answered, if these lines show one. `title` is given with a whole page. */
export function challengeIn(lines: Line[], title = ''): Fact[] {
  const all = [{ depth: 0, role: 'page', name: title, states: [] }, ...lines];
  const saysLittle = all.reduce((sum, line) => sum + formatLine(line).length, 0) <= MAX_INTERSTITIAL_CHARS;
  const sign = all.find(({ role, name, states, value }: Line) =>
    role === 'page' || role === 'heading'
      ? saysLittle && (isChallengeName(name) || (role === 'page' && saysOnly(name, 'challengeTitle')))
      : isChallengeControl({ role, name }) && !states.includes('checked') && value === undefined,
  );
  return sign ? [{ kind: 'challenge', line: formatLine({ ...sign, depth: 0 }) }] : [];
}
