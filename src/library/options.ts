// An option that is misspelt or misplaced is refused. If it were passed over, a `dryRun` or a `readOnly` would write.
import { SurefootError } from '../contracts/errors.ts';
import { nearest } from '../text/nearest.ts';
import { quote } from '../text/text.ts';
import type { CallOptions, Options } from './types.ts';

const CALL: Record<keyof CallOptions, true> = { timeoutMs: true, yes: true, signal: true };
const BROWSER: Record<keyof Options, true> = {
  ...CALL,
  session: true,
  extension: true,
  cdp: true,
  cdpHeaders: true,
  headed: true,
  profile: true,
  browser: true,
  proxy: true,
  proxyBypass: true,
  locale: true,
  timezone: true,
  geolocation: true,
  grant: true,
  userAgent: true,
  throttle: true,
  initScripts: true,
  browserArgs: true,
  ignoreHttpsErrors: true,
  passkeys: true,
  webmcp: true,
  allowedSites: true,
  blockedSites: true,
  strict: true,
  readOnly: true,
  readsByPost: true,
};
/** One object may serve an action and a read, which has no use for these. */
const HARMLESS = ['expect', 'lookAt'];

export const checkBrowserOptions = (options: Options): void => check(options, Object.keys(BROWSER));

export const checkCallOptions = (options: CallOptions): void => check(options, [...Object.keys(CALL), ...HARMLESS]);

function check(options: object, taken: string[]): void {
  const [stray] = Object.entries(options).find(([key, value]) => value && !taken.includes(key)) ?? [];
  if (stray === undefined) return;
  const [guess] = nearest(stray, [...Object.keys(BROWSER), 'dryRun', ...HARMLESS], (key) => key);
  const hint =
    stray === 'dryRun'
      ? 'Give it to each action.'
      : guess === stray
        ? 'Give it to `new Surefoot`.'
        : guess && `Did you mean ${guess}?`;
  throw new SurefootError('usage', `there is no option ${quote(stray, 60)} here; nothing was sent`, { next: hint });
}
