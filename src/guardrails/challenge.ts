// A check that asks whether the visitor is a person. A model must not answer it; the user may.
import type { Intent } from '../driver/step.ts';

const CLAIM = [
  'i.?m not a robot',
  'i am (not a robot|(a )?human)',
  '(verify|confirm|prove)(ing)? (that )?you.{1,3}re (a human|human|not a (ro)?bot)',
  'are you (a )?(robot|human)',
  'press (&|and) hold',
  '我不是机器人|人机身份验证|请完成安全验证|确认您是真人',
].join('|');
const IS_CLAIM = new RegExp(`^(please )?(${CLAIM})`, 'i');
const PROVIDERS =
  /^https:\/\/([\w.-]*\.)?(google\.com\/recaptcha|recaptcha\.net|hcaptcha\.com|challenges\.cloudflare\.com|arkoselabs\.com|captcha-delivery\.com)\//;

/** Lines of a snapshot. Text that only mentions a challenge is none, and neither is the badge of an unseen one. */
const SIGNS = [
  new RegExp(`^(checkbox|button|clickable|heading|page) "(please )?(${CLAIM})[^"]{0,40}"(?!.* checked)`, 'i'),
  /^page "(just a moment|attention required! \| cloudflare|robot check)\W*"/i,
  /^iframe "(recaptcha challenge|.*(hcaptcha|cloudflare) (security )?challenge)/i,
  /^textbox "[^"]{0,40}(\bcaptcha\b|characters you see)[^"]{0,40}"(?!.* value=)/i,
];

/** The line of a reply that shows a challenge, if any. */
export function challengeIn(lines: string[]): string | undefined {
  return lines.map((line) => line.replace(/^[+~]? */, '')).find((line) => SIGNS.some((sign) => sign.test(line)));
}

export function answersChallenge({ url, facts }: Intent): boolean {
  return (
    facts !== undefined &&
    (PROVIDERS.test(url) || IS_CLAIM.test(facts.name) || (facts.role === 'textbox' && /\bcaptcha\b/i.test(facts.name)))
  );
}
