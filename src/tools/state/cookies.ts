import { z } from 'zod';
import { type Advice, advise, command, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import {
  allCookies,
  allowedCookies,
  belongsTo,
  type Cookie,
  deleteCookies,
  hostOf,
  SESSION,
  setCookies,
  whyRefused,
} from '../../driver/state/cookies.ts';
import { allowedOrigin, currentOrigin, webOriginOf } from '../../driver/state/site.ts';
import type { Page } from '../../driver/tab/page.ts';
import { nearest } from '../../text/nearest.ts';
import { plural, quote } from '../../text/text.ts';
import { worded } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result, type ToolContext } from '../tool.ts';
import { fitting } from './listing.ts';

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };
const SAME_SITE = { strict: 'Strict', lax: 'Lax', none: 'None' } as const;

const name = z.string().max(4096);
const url = z
  .string()
  .refine(webOriginOf, 'must start with http:// or https://')
  .optional()
  .describe('the site, if not the current one');
const domain = z
  .string()
  .regex(/^\.?[\w-]+(\.[\w-]+)*$/, 'must be a host name, such as example.com or .example.com')
  .optional();
const path = z.string().startsWith('/', 'must start with /').max(1024).optional();

const listing = z.strictObject({
  do: z.literal('list'),
  url,
  all: z.boolean().optional().describe('the cookies of all sites'),
});
const setting = z.strictObject({
  do: z.literal('set'),
  name: name.min(1),
  value: z.string().max(4096),
  url,
  domain: domain.describe('with a leading dot, subdomains too'),
  path: path.describe('default: /'),
  expires: z.string().optional().describe('as in 12h, 30d, 2030-01-31 or Unix seconds; default: with the browser'),
  secure: z.boolean().optional().describe('for https only; the default on an https page'),
  httpOnly: z.boolean().optional().describe('hide it from scripts'),
  sameSite: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['strict', 'lax', 'none']))
    .optional()
    .describe('strict, lax or none'),
});
const deleting = z.strictObject({
  do: z.literal('delete'),
  name,
  url,
  domain: domain.describe('only the one of this domain'),
  path: path.describe('only the one of this path'),
});

export const browserCookies = defineTool({
  id: 'browser_cookies',
  description:
    'List, set or delete cookies, HttpOnly ones too. Not for carrying a sign-in to another session: use browser_state.',
  parameters: z.discriminatedUnion('do', [listing, setting, deleting]),
  pack: 'state',
  risk: 'act',
  permissions: ['browser'],
  commands: [
    spell(listing, 'cookie', "List the current site's cookies"),
    spell(setting, 'cookie set NAME VALUE', 'Set a cookie', { expires: 'WHEN', sameSite: 'strict|lax|none' }),
    spell(deleting, 'cookie delete NAME', 'Delete a cookie'),
  ],

  execute(parameters, context) {
    if (parameters.do === 'list') return list(parameters, context);
    return parameters.do === 'set' ? set(parameters, context) : remove(parameters, context);
  },
});

async function list({ url, all }: z.infer<typeof listing>, context: ToolContext): Promise<Result> {
  if (all && url) throw new SurefootError('usage', '--all and --url exclude each other', { next: 'Give one of them.' });
  const page = await context.page();
  const origin = all ? undefined : originOf(page, { url }, advise`give ${flag('url')} or ${flag('all')}`);
  // A cookie is as good as a password, and a page could have talked a model into fetching another site's.
  if (origin === undefined || !page.tabs.origins.has(origin)) {
    const danger = { subject: 'listing cookies', does: 'reveal sign-ins to sites that this session has not shown' };
    await context.permit({ action: 'cookie list', url: origin, danger });
  }
  const found = origin
    ? (await allCookies(page)).filter((cookie) => belongsTo(cookie, origin))
    : await allowedCookies(page);
  const cookies = fitting(found, lineOf);
  const rest = found.length - cookies.length;
  return {
    exit: EXIT.ok,
    ...worded([
      `${plural(found.length, 'cookie')} for ${origin ?? 'all sites'}`,
      ...cookies.map(lineOf),
      ...(rest > 0 ? [advise`… and ${rest} more; ${command('state save FILE')} writes them to a file`] : []),
    ]),
    data: { origin, cookies, total: found.length },
  };
}

async function set(given: z.infer<typeof setting>, context: ToolContext): Promise<Result> {
  const expires = given.expires === undefined ? SESSION : parseExpiry(given.expires);
  const page = await context.page();
  const origin = originOf(page, given, advise`give ${flag('url')} or ${flag('domain')}`);
  const wanted: Cookie = {
    name: given.name,
    value: given.value,
    domain: given.domain ?? new URL(origin).hostname,
    path: given.path ?? '/',
    expires,
    httpOnly: given.httpOnly ?? false,
    secure: given.secure ?? origin.startsWith('https:'),
    sameSite: given.sameSite && SAME_SITE[given.sameSite],
  };
  await context.permit({ action: 'cookie set', url: origin });
  const [cookie] = await setCookies(page, [wanted]);
  if (!cookie) {
    throw new SurefootError(
      'refused',
      `the browser refused the cookie ${quote(given.name, 80)}: ${whyRefused(wanted)}`,
      {
        next: advise`Run ${command('help cookie set')} for its flags.`,
      },
    );
  }
  const namesakes = (await allCookies(page)).filter(
    (other) => other.name === cookie.name && belongsTo(other, origin) && lineOf(other) !== lineOf(cookie),
  );
  return {
    exit: EXIT.ok,
    lines: [
      `set ${lineOf(cookie)}`,
      ...fitting(namesakes, lineOf).map((other) => `  the site also has ${lineOf(other)}`),
    ],
    data: { cookie, namesakes },
  };
}

async function remove(given: z.infer<typeof deleting>, context: ToolContext): Promise<Result> {
  const { name, domain, path } = given;
  const page = await context.page();
  const origin = originOf(page, given, advise`give ${flag('url')} or ${flag('domain')}`);
  const candidates = (await allCookies(page)).filter((cookie) =>
    domain ? hostOf(cookie) === hostOf({ domain }) : belongsTo(cookie, origin),
  );
  const doomed = candidates.filter((cookie) => cookie.name === name && (path ?? cookie.path) === cookie.path);
  if (doomed.length === 0) {
    const missing = `${domain ?? origin} has no cookie ${quote(name, 80)}${path ? ` at ${quote(path, 80)}` : ''}`;
    throw new SurefootError('refused', missing, {
      details: nearest(name, candidates, (cookie) => cookie.name).map((cookie) => `it has ${labelOf(cookie)}`),
      next: advise`Run ${command('cookie')} for the list.`,
    });
  }
  await context.permit({ action: 'cookie delete', url: origin });
  if ((await deleteCookies(page, doomed)).length > 0) {
    throw new SurefootError('failed', `the cookie ${quote(name, 80)} was deleted, and is back`, {
      next: advise`The page keeps setting it. Open about:blank, and delete it with ${flag('url')}.`,
    });
  }
  return {
    exit: EXIT.ok,
    lines: doomed.map((cookie) => `deleted ${labelOf(cookie)}`),
    data: { deleted: doomed.map(({ name, domain, path }) => ({ name, domain, path })) },
  };
}

function originOf(page: Page, { url, domain }: { url?: string; domain?: string }, otherwise: Advice): string {
  const given = url === undefined ? undefined : webOriginOf(url);
  if (domain === undefined) return given ? allowedOrigin(page, given) : currentOrigin(page, otherwise);
  const host = hostOf({ domain });
  const origin = given ?? webOriginOf(page.tab.navigation.url);
  if (origin && `.${new URL(origin).hostname}`.endsWith(`.${host}`)) return allowedOrigin(page, origin);
  const own = webOriginOf(`http://${host}`);
  if (own && !given) return allowedOrigin(page, own);
  throw new SurefootError('usage', given ? `${given} is not within ${domain}` : `${domain} is not a host`, {
    next: advise`Check ${flag('domain')}, or give ${flag('url')} alone.`,
  });
}

/** In seconds since 1970. */
function parseExpiry(text: string): number {
  const now = Date.now() / 1000;
  const [, amount, unit] = /^(\d+)([smhd])?$/.exec(text) ?? [];
  // Date.parse would guess at 01/02/2030, and roll 02-31 over into March.
  const day = /^\d{4}-\d\d-\d\d(?=$|[T ])/.exec(text)?.[0];
  const date = day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(text) / 1000 : Number.NaN;
  const moment = unit ? now + Number(amount) * (SECONDS[unit] ?? 0) : amount ? Number(amount) : date;
  if (moment > now) return moment;
  throw new SurefootError('usage', `${quote(text, 60)} is ${moment <= now ? 'in the past' : 'not a time of expiry'}`, {
    next: 'Give a time from now such as 30m, 12h or 7d, a date such as 2030-01-31, or Unix seconds.',
  });
}

export function labelOf({ name, domain, path }: Cookie): string {
  return `${quote(name, 80)} of ${quote(domain + path, 120)}`;
}

function lineOf({ name, value, domain, path, expires, httpOnly, secure, sameSite, partitionKey }: Cookie): string {
  return [
    `${quote(name)} = ${quote(value)}`,
    quote(domain + path),
    expires === SESSION ? 'session' : `expires ${new Date(expires * 1000).toISOString().slice(0, 19)}Z`,
    secure && 'Secure',
    httpOnly && 'HttpOnly',
    sameSite && `SameSite=${sameSite}`,
    partitionKey && `partitioned under ${partitionKey}`,
  ]
    .filter(Boolean)
    .join('; ');
}
