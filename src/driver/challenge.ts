// How a check looks that asks whether the visitor is a person.
import type { Fact } from '../contracts/facts.ts';
import { formatLine, type Line } from '../contracts/lines.ts';

const CLAIMS = [
  'i.?m (not a robot|(a )?human)',
  'i am (not a robot|(a )?human)',
  '(verify|confirm|prove)(ing)? (that )?you.{1,3}re (a human|human|not a (ro)?bot)',
  'are you (a )?(robot|human)',
  'press (&|and) hold( to confirm you.{1,3}re (a )?human)?',
  'slide to verify',
  '我不是机器人|(进行)?人机身份验证|请完成安全验证|确认您是真人|请?(按住|拖动)滑块.{0,12}',
].join('|');
/** A name that goes on, such as "Press and hold to record", is about something else. */
const CLAIM = new RegExp(`^(please )?(${CLAIMS})( to (continue|proceed)| by completing [^"]*)?[\\s\\p{P}]*$`, 'iu');
const TITLE = /^(just a moment|attention required! \| cloudflare|robot check)\W*$/i;
const ANSWER_FIELD =
  /^((please )?(enter|type|solve) )?(the )?(captcha( (code|text|answer))?( (above|below|here))?|characters you see.*)\W*$/i;
/** The badge of a challenge that is never shown is named just "reCAPTCHA". */
const FRAME = /^(recaptcha challenge|.*(hcaptcha|cloudflare) (security )?challenge)/i;

/** A page that is all challenge says little. One that says more is an article with such a title. */
const MAX_INTERSTITIAL_CHARS = 1000;

export function isChallengeControl({ role, name }: { role: string; name: string }): boolean {
  if (role === 'iframe') return FRAME.test(name);
  return role === 'textbox'
    ? ANSWER_FIELD.test(name)
    : /^(checkbox|button|clickable|slider)$/.test(role) && CLAIM.test(name);
}

/** The challenge that is yet to be answered, if these lines show one. `title` is given with a whole page. */
export function challengeIn(lines: Line[], title = ''): Fact[] {
  const all = [{ depth: 0, role: 'page', name: title, states: [] }, ...lines];
  const saysLittle = all.reduce((sum, line) => sum + formatLine(line).length, 0) <= MAX_INTERSTITIAL_CHARS;
  const sign = all.find(({ role, name, states, value }: Line) =>
    role === 'page' || role === 'heading'
      ? saysLittle && (CLAIM.test(name) || (role === 'page' && TITLE.test(name)))
      : isChallengeControl({ role, name }) && !states.includes('checked') && value === undefined,
  );
  return sign ? [{ kind: 'challenge', line: formatLine({ ...sign, depth: 0 }) }] : [];
}
