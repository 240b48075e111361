// Which browser a session is to have, as a caller says it.

import { resolve } from 'node:path';
import { advise, command, flag } from '../../contracts/advice.ts';
import { SurefootError, usageError } from '../../contracts/errors.ts';
import { nearest } from '../../text/nearest.ts';
import { quote } from '../../text/text.ts';
import type { Flag } from '../../tools/tool.ts';
import { BROWSER_NAMES, browserNamed, isPath } from './chrome/names.ts';
import { parseProxy } from './chrome/proxy.ts';
import { SESSION_NAME } from './home.ts';
import type { SessionRecord } from './session-file.ts';
import { checkSurroundings, SURROUNDINGS_FLAGS, type SurroundingsChoice, surroundingsIn } from './surroundings.ts';

/** Each field has the name of its flag. What is left out means: whatever the session has, or else the default. */
export interface BrowserChoice extends SurroundingsChoice {
  extension?: boolean | undefined;
  cdp?: string | undefined;
  'cdp-header'?: string[] | undefined;
  headed?: boolean | undefined;
  browser?: string | undefined;
  profile?: string | undefined;
  proxy?: string | undefined;
  'proxy-bypass'?: string | undefined;
}

export const BROWSER_FLAGS: Flag[] = [
  { name: 'extension', operands: [], help: 'work in your own Chrome, once it is paired' },
  { name: 'cdp', operands: ['PORT|WS_URL|auto'], help: 'attach to a running Chrome instead of starting one' },
  { name: 'cdp-header', operands: ['"NAME: VALUE"'], help: 'send this when attaching', repeats: true },
  { name: 'headed', operands: [], help: 'start the browser with a window' },
  { name: 'browser', operands: ['NAME|PATH'], help: 'start this one: chrome, chrome-beta, chromium, edge, cft …' },
  { name: 'profile', operands: ['NAME'], help: 'keep sign-ins under this name (default: none, or SUREFOOT_PROFILE)' },
  { name: 'proxy', operands: ['URL'], help: 'go through this http, https or socks5 proxy (or SUREFOOT_PROXY)' },
  { name: 'proxy-bypass', operands: ['LIST'], help: 'hosts to reach directly, as in localhost,*.example.com' },
  ...SURROUNDINGS_FLAGS,
];

/** What only a browser of our own can be given: it applies at the start, or would reach the tabs of another's owner. */
const LAUNCH_FIELDS = [
  'browser',
  'profile',
  'proxy',
  'proxy-bypass',
  'browser-arg',
  'grant',
  'geolocation',
  'passkeys',
  'webmcp',
] as const;
const HEADER = /^[\w-]+:[ -~]+$/;

/** Whether the browser is one that somebody else has started. */
export const isBorrowed = ({ cdp, extension }: Pick<BrowserChoice, 'cdp' | 'extension'>): boolean =>
  cdp !== undefined || extension === true;

/** Throws a usage error for a choice that no machine could satisfy. */
export function checkChoice(choice: BrowserChoice): void {
  const { extension, cdp, browser, profile, proxy } = choice;
  const isPort = /^\d{1,5}$/.test(cdp ?? '') && Number(cdp) > 0 && Number(cdp) < 65_536;
  if (cdp !== undefined && cdp !== 'auto' && !isPort && !(/^(wss?|https?):\/\//.test(cdp) && URL.canParse(cdp)))
    throw usageError(`--cdp cannot use ${quote(cdp, 80)}`, 'Give a port such as 9222, a ws:// address, or auto.');
  // No error repeats a header, which holds a key.
  if (choice['cdp-header']?.some((header) => !cdp || !HEADER.test(header)))
    throw usageError('--cdp-header cannot be used so', 'Write it as --cdp ADDRESS --cdp-header "Name: value".');
  const excluded = [...LAUNCH_FIELDS, ...(extension ? (['cdp', 'ignore-https-errors'] as const) : [])];
  const unusable = isBorrowed(choice) && excluded.find((field) => choice[field]);
  if (unusable) {
    throw usageError(
      `--${extension ? 'extension' : 'cdp'} attaches to a browser that is running, so --${unusable} cannot apply`,
      'Give one of them.',
    );
  }
  if (browser !== undefined && !isPath(browser) && !browserNamed(browser)) {
    const guess = nearest(browser, BROWSER_NAMES, String, 1).map((name) => `; did you mean ${name}?`);
    throw usageError(
      `--browser does not know ${quote(browser, 80)}${guess.join('')}`,
      `Give a path, or one of ${BROWSER_NAMES.join(', ')}.`,
    );
  }
  if (profile !== undefined && !SESSION_NAME.test(profile)) {
    throw usageError(
      `${quote(profile, 80)} cannot name a profile`,
      advise`Use up to 64 letters, digits, dots, dashes and underscores. For a Chrome profile of your own, use ${flag('extension')}.`,
    );
  }
  if (proxy !== undefined) parseProxy(proxy);
  checkSurroundings(choice);
}

/** A path is the caller's, and the daemon's current folder is another. */
export function choiceAt(cwd: string, choice: BrowserChoice): BrowserChoice {
  const { browser, 'init-script': scripts } = choice;
  return {
    ...choice,
    browser: browser && isPath(browser) ? resolve(cwd, browser) : browser,
    'init-script': scripts?.map((path) => resolve(cwd, path)),
  };
}

/** The browser to start: as asked, else as the session had it `before`, else as the environment says. */
export function completeChoice(
  asked: BrowserChoice,
  before: BrowserChoice | undefined,
  env: NodeJS.ProcessEnv,
): BrowserChoice {
  const borrowed = before && isBorrowed(before) ? before : undefined;
  if (isBorrowed(asked)) return { ...asked, ...surroundingsIn(borrowed), ...surroundingsIn(asked) };
  if (borrowed && !asked.headed && LAUNCH_FIELDS.every((field) => !asked[field]))
    return { ...borrowed, ...surroundingsIn(asked) };
  const choice = {
    ...surroundingsIn(before),
    ...surroundingsIn(asked),
    headed: asked.headed || before?.headed,
    browser: asked.browser ?? before?.browser,
    profile: asked.profile ?? before?.profile ?? (env.SUREFOOT_PROFILE || undefined),
    proxy: asked.proxy ?? before?.proxy ?? (env.SUREFOOT_PROXY || undefined),
    'proxy-bypass': asked['proxy-bypass'] ?? before?.['proxy-bypass'],
  };
  checkChoice(choice);
  if (choice['proxy-bypass'] !== undefined && !choice.proxy)
    throw usageError('--proxy-bypass needs a proxy', advise`Give ${flag('proxy')} URL too.`);
  return choice;
}

/** A choice as it may be stored, which is without the proxy's password and the headers. */
export function recordOf(choice: BrowserChoice): Omit<SessionRecord, 'version' | 'lastRef'> {
  const { extension, cdp, headed = false, browser, profile } = choice;
  const proxy = choice.proxy === undefined ? undefined : parseProxy(choice.proxy);
  return {
    extension,
    cdp,
    headed,
    browser,
    profile,
    proxy: proxy && { server: proxy.server, bypass: choice['proxy-bypass'], needsPassword: !!proxy.credentials },
    surroundings: surroundingsIn(choice),
  };
}

/** The choice of a daemon that has ended. A session that had a proxy never goes on without it unasked. */
export function choiceOf(record: SessionRecord, asked: BrowserChoice, env: NodeJS.ProcessEnv): BrowserChoice {
  const { extension, cdp, headed, browser, profile, proxy, surroundings } = record;
  const route = { proxy: proxy?.server, 'proxy-bypass': proxy?.bypass };
  const choice = { extension, cdp, headed, browser, profile, ...route, ...surroundings };
  if (!proxy?.needsPassword || asked.proxy || isBorrowed(asked)) return choice;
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
  throw usageError(
    `this session ${conflict.state}, so --${conflict.flag} cannot apply`,
    advise`Run ${command('stop')} first, or use another ${flag('session')}.`,
  );
}

function conflictOf(has: BrowserChoice, asked: BrowserChoice): { flag: string; state: string } | undefined {
  const differs = (field: keyof BrowserChoice) => asked[field] && String(asked[field]) !== String(has[field]);
  const setting = SURROUNDINGS_FLAGS.find(({ name }) => differs(name))?.name;
  if (setting) return { flag: setting, state: `was started ${has[setting] ? 'with another' : 'without it'}` };
  const fields = ['extension', 'cdp', 'headed', 'browser', 'profile', 'proxy', 'proxy-bypass'] as const;
  const flag = fields.find((field) => differs(field) && !(field === 'headed' && isBorrowed(has)));
  if (!flag) return undefined;
  if (has.extension) return { flag, state: 'works in your own Chrome' };
  if (has.cdp) return { flag, state: 'is attached to another browser' };
  const own = `has a ${has.headed ? '' : 'headless '}browser of its own`;
  const proxied = has.proxy ? `goes through ${parseProxy(has.proxy).server} with other settings` : 'has no proxy';
  const states = {
    extension: own,
    cdp: own,
    headed: own,
    browser: `runs ${has.browser}`,
    profile: has.profile ? `has the profile "${has.profile}"` : 'has a throwaway profile',
    proxy: proxied,
    'proxy-bypass': proxied,
  };
  return { flag, state: states[flag] };
}
