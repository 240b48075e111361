// Which browser a session is to have, as a caller says it.

import { resolve } from 'node:path';
import { type Advice, advise, command, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { nearest } from '../../text/nearest.ts';
import { quote } from '../../text/text.ts';
import type { Flag } from '../../tools/tool.ts';
import { BROWSER_NAMES, browserNamed, isPath } from './chrome/names.ts';
import { parseProxy } from './chrome/proxy.ts';
import { SESSION_NAME } from './home.ts';
import type { SessionRecord } from './session-file.ts';

/** Each field has the name of its flag. What is left out means: whatever the session has, or else the default. */
export interface BrowserChoice {
  cdp?: string | undefined;
  headed?: boolean | undefined;
  browser?: string | undefined;
  profile?: string | undefined;
  proxy?: string | undefined;
  'proxy-bypass'?: string | undefined;
}

export const BROWSER_FLAGS: Flag[] = [
  { name: 'cdp', operands: ['PORT|WS_URL|auto'], help: 'attach to a running Chrome instead of starting one' },
  { name: 'headed', operands: [], help: 'start the browser with a window' },
  { name: 'browser', operands: ['NAME|PATH'], help: 'start this one: chrome, chrome-beta, chromium, edge, cft …' },
  { name: 'profile', operands: ['NAME'], help: 'keep sign-ins under this name (default: none, or SUREFOOT_PROFILE)' },
  { name: 'proxy', operands: ['URL'], help: 'go through this http, https or socks5 proxy (or SUREFOOT_PROXY)' },
  { name: 'proxy-bypass', operands: ['LIST'], help: 'hosts to reach directly, as in localhost,*.example.com' },
];

/** What only a browser of our own can be given. */
const LAUNCH_FIELDS = ['browser', 'profile', 'proxy', 'proxy-bypass'] as const;

const usage = (message: string, next: Advice) => new SurefootError('usage', message, { next });

/** Throws a usage error for a choice that no machine could satisfy. */
export function checkChoice(choice: BrowserChoice): void {
  const { cdp, browser, profile, proxy } = choice;
  const isPort = /^\d{1,5}$/.test(cdp ?? '') && Number(cdp) > 0 && Number(cdp) < 65_536;
  if (cdp !== undefined && cdp !== 'auto' && !isPort && !(/^(wss?|http):\/\//.test(cdp) && URL.canParse(cdp)))
    throw usage(`--cdp cannot use ${quote(cdp, 80)}`, 'Give a port such as 9222, a ws:// address, or auto.');
  const unusable = cdp && LAUNCH_FIELDS.find((field) => choice[field] !== undefined);
  if (unusable)
    throw usage(`--cdp attaches to a browser that is running, so --${unusable} cannot apply`, 'Give one of them.');
  if (browser !== undefined && !isPath(browser) && !browserNamed(browser)) {
    const guess = nearest(browser, BROWSER_NAMES, String, 1).map((name) => `; did you mean ${name}?`);
    throw usage(
      `--browser does not know ${quote(browser, 80)}${guess.join('')}`,
      `Give a path, or one of ${BROWSER_NAMES.join(', ')}.`,
    );
  }
  if (profile !== undefined && !SESSION_NAME.test(profile)) {
    throw usage(
      `${quote(profile, 80)} cannot name a profile`,
      advise`Use up to 64 letters, digits, dots, dashes and underscores. For a Chrome profile of your own, use ${flag('cdp')}.`,
    );
  }
  if (proxy !== undefined) parseProxy(proxy);
}

/** A path is the caller's, and the daemon's current folder is another. */
export function choiceAt(cwd: string, choice: BrowserChoice): BrowserChoice {
  return choice.browser && isPath(choice.browser) ? { ...choice, browser: resolve(cwd, choice.browser) } : choice;
}

/** The browser to start: as asked, else as the session had it `before`, else as the environment says. */
export function completeChoice(
  asked: BrowserChoice,
  before: BrowserChoice | undefined,
  env: NodeJS.ProcessEnv,
): BrowserChoice {
  if (asked.cdp) return asked;
  if (before?.cdp && !asked.headed && LAUNCH_FIELDS.every((field) => asked[field] === undefined)) return before;
  const choice = {
    headed: asked.headed || before?.headed,
    browser: asked.browser ?? before?.browser,
    profile: asked.profile ?? before?.profile ?? (env.SUREFOOT_PROFILE || undefined),
    proxy: asked.proxy ?? before?.proxy ?? (env.SUREFOOT_PROXY || undefined),
    'proxy-bypass': asked['proxy-bypass'] ?? before?.['proxy-bypass'],
  };
  checkChoice(choice);
  if (choice['proxy-bypass'] !== undefined && !choice.proxy)
    throw usage('--proxy-bypass needs a proxy', advise`Give ${flag('proxy')} URL too.`);
  return choice;
}

/** A choice as it may be stored, which is without the proxy's password. */
export function recordOf(choice: BrowserChoice): Omit<SessionRecord, 'version' | 'lastRef'> {
  const { cdp, headed = false, browser, profile } = choice;
  const proxy = choice.proxy === undefined ? undefined : parseProxy(choice.proxy);
  return {
    cdp,
    headed,
    browser,
    profile,
    proxy: proxy && { server: proxy.server, bypass: choice['proxy-bypass'], needsPassword: !!proxy.credentials },
  };
}

/** The choice of a daemon that has ended. A session that had a proxy never goes on without it unasked. */
export function choiceOf(record: SessionRecord, asked: BrowserChoice, env: NodeJS.ProcessEnv): BrowserChoice {
  const { cdp, headed, browser, profile, proxy } = record;
  const choice = { cdp, headed, browser, profile, proxy: proxy?.server, 'proxy-bypass': proxy?.bypass };
  if (!proxy?.needsPassword || asked.proxy || asked.cdp) return choice;
  if (env.SUREFOOT_PROXY && parseProxy(env.SUREFOOT_PROXY).server === proxy.server)
    return { ...choice, proxy: env.SUREFOOT_PROXY };
  throw new SurefootError('failed', `this session's daemon had ended, and with it the password for ${proxy.server}`, {
    next: advise`Give ${flag('proxy')} again, or run ${command('stop')} to go on without it.`,
  });
}

/** Throws if a session whose browser is as it `has` it cannot be as `asked`. */
export function checkAgrees(has: BrowserChoice, asked: BrowserChoice): void {
  const conflict = conflictOf(has, asked);
  if (!conflict) return;
  throw usage(
    `this session ${conflict.state}, so --${conflict.flag} cannot apply`,
    advise`Run ${command('stop')} first, or use another ${flag('session')}.`,
  );
}

function conflictOf(has: BrowserChoice, asked: BrowserChoice): { flag: string; state: string } | undefined {
  const fields = ['cdp', ...(has.cdp || !asked.headed ? [] : ['headed' as const]), ...LAUNCH_FIELDS] as const;
  const flag = fields.find((field) => asked[field] !== undefined && asked[field] !== has[field]);
  if (!flag) return undefined;
  if (has.cdp) return { flag, state: 'is attached to another browser' };
  const own = `has a ${has.headed ? '' : 'headless '}browser of its own`;
  const proxied = has.proxy ? `goes through ${parseProxy(has.proxy).server} with other settings` : 'has no proxy';
  const states = {
    cdp: own,
    headed: own,
    browser: `runs ${has.browser}`,
    profile: has.profile ? `has the profile "${has.profile}"` : 'has a throwaway profile',
    proxy: proxied,
    'proxy-bypass': proxied,
  };
  return { flag, state: states[flag] };
}
