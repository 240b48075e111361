import { type BrowserChoice, checkChoice } from '../hosts/node/choice.ts';
import type { Options } from './types.ts';

/** A program's options, as the flags that they stand for. */
export function browserChoiceOf(options: Options): BrowserChoice {
  const { extension, headed, browser, profile, proxy, locale, timezone, grant, throttle, passkeys } = options;
  const { cdpHeaders, geolocation } = options;
  const choice: BrowserChoice = {
    ...{ extension, headed, browser, profile, proxy, locale, timezone, grant, throttle, passkeys },
    webmcp: options.webmcp,
    cdp: options.cdp?.toString(),
    'cdp-header': cdpHeaders && Object.entries(cdpHeaders).map(([name, value]) => `${name}: ${value}`),
    'proxy-bypass': options.proxyBypass,
    geolocation: geolocation && `${geolocation.latitude},${geolocation.longitude}`,
    'user-agent': options.userAgent,
    'init-script': options.initScripts,
    'browser-arg': options.browserArgs,
    'ignore-https-errors': options.ignoreHttpsErrors,
  };
  checkChoice(choice);
  return choice;
}
