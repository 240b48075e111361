// A check that asks whether the visitor is a person. A model must not answer it; the user may.
import type { Intent } from '../driver/step.ts';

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
const PROVIDERS =
  /^https:\/\/([\w.-]*\.)?((google\.com|recaptcha\.net)\/recaptcha\/(api2|enterprise)|hcaptcha\.com\/captcha|challenges\.cloudflare\.com|arkoselabs\.com\/(fc|v2)|captcha-delivery\.com)\//;

/** A page that is all challenge says little. One that says more is an article with such a title. */
const MAX_INTERSTITIAL_CHARS = 1000;
const LINE = /^[+~]? *(?<line>(?<role>\w+) "(?<name>(?:\\.|[^"\\])*)"(?<rest>.*))$/;

function isChallengeControl({ role, name }: { role: string; name: string }): boolean {
  if (role === 'iframe') return FRAME.test(name);
  return role === 'textbox'
    ? ANSWER_FIELD.test(name)
    : /^(checkbox|button|clickable|slider)$/.test(role) && CLAIM.test(name);
}

/** The line of a reply that shows a challenge which is yet to be answered, if any. */
export function challengeIn(lines: string[]): string | undefined {
  const saysLittle = lines.reduce((sum, line) => sum + line.length, 0) <= MAX_INTERSTITIAL_CHARS;
  const isSign = ({ role = '', name = '', rest = '' }: Record<string, string> = {}) =>
    /^(page|heading)$/.test(role)
      ? saysLittle && (CLAIM.test(name) || (role === 'page' && TITLE.test(name)))
      : isChallengeControl({ role, name }) && !/ (checked|value=)/.test(rest);
  return lines.map((line) => LINE.exec(line)?.groups).find(isSign)?.line;
}

export function answersChallenge({ url, facts, target }: Intent): boolean {
  return [facts, target].some((element) => element && (PROVIDERS.test(url) || isChallengeControl(element)));
}
