// A check that asks whether the visitor is a person. A model must not answer it; the user may.

import type { Intent } from '../driver/pipeline/order.ts';
import { isChallengeControl } from '../driver/settle/challenge.ts';

const PROVIDERS =
  /^https:\/\/([\w.-]*\.)?((google\.com|recaptcha\.net)\/recaptcha\/(api2|enterprise)|hcaptcha\.com\/captcha|challenges\.cloudflare\.com|arkoselabs\.com\/(fc|v2)|captcha-delivery\.com)\//;

export function answersChallenge({ url, facts, target }: Intent): boolean {
  return [facts, target].some((element) => element && (PROVIDERS.test(url) || isChallengeControl(element)));
}
