import { z } from 'zod';
import { advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { clear, KINDS, type StorageKind } from '../../driver/state/clear.ts';
import { currentOrigin } from '../../driver/state/site.ts';
import { capped, plural } from '../../text/text.ts';
import { kebab, spell } from '../spell.ts';
import { defineTool } from '../tool.ts';

const ALL_ORIGINS_MS = 30_000;
const NOUNS: Record<StorageKind, string> = {
  cookies: 'cookies',
  cache: 'the HTTP cache of all sites',
  localStorage: 'local storage',
  sessionStorage: 'session storage',
  indexeddb: 'IndexedDB',
  cacheStorage: 'Cache Storage',
  serviceWorkers: 'service workers',
};

const option = (help: string) => z.boolean().optional().describe(help);
const parameters = z.strictObject({
  cookies: option(NOUNS.cookies),
  cache: option(NOUNS.cache),
  localStorage: option(NOUNS.localStorage),
  sessionStorage: option(NOUNS.sessionStorage),
  indexeddb: option(NOUNS.indexeddb),
  cacheStorage: option(NOUNS.cacheStorage),
  serviceWorkers: option(NOUNS.serviceWorkers),
  all: option('all of these'),
  allOrigins: option('every cookie, and every origin that the session has shown'),
});

export const browserClear = defineTool({
  id: 'browser_clear',
  description:
    "Delete the current site's cookies, storage or caches, for good. Not for one cookie or item, nor for emptying a field.",
  parameters,
  pack: 'state',
  risk: 'dangerous',
  permissions: ['browser'],
  timeoutMs: ({ allOrigins }) => (allOrigins ? ALL_ORIGINS_MS : undefined),
  commands: [spell(parameters, 'clear', "Delete the current site's cookies, storage or caches")],

  async execute({ all, allOrigins: everywhere = false, ...named }, context) {
    const kinds = KINDS.filter((kind) => all || named[kind]);
    if (kinds.length === 0) {
      throw new SurefootError('usage', 'clear needs to know what to clear', {
        next: `Give one or more of ${Object.keys(NOUNS)
          .map((kind) => `--${kebab(kind)}`)
          .join(', ')}, or --all.`,
      });
    }
    const page = await context.page();
    const ofSites = kinds.some((kind) => kind !== 'cache');
    const origin = ofSites && !everywhere ? currentOrigin(page, advise`give ${flag('all-origins')}`) : undefined;
    const origins = origin ? [origin] : ofSites ? [...page.tabs.origins] : [];
    const nounOf = (kind: StorageKind) => (kind === 'cookies' && everywhere ? 'the cookies of all sites' : NOUNS[kind]);
    const subject = `clearing ${kinds.map(nounOf).join(', ')}${everywhere ? ' on every origin shown' : ''}`;
    await context.permit({ action: 'clear', url: origin, danger: { subject, does: 'delete data for good' } });

    const { left, skipped } = await clear(page, kinds, { origins, everywhere });
    const cleared = kinds.filter((kind) => !left.some((each) => each.kind === kind));
    const where = origin ?? (ofSites && plural(origins.length, 'origin'));
    const listed = (places: string[]) => capped(places, 5).join(', ');
    return {
      exit: left.length > 0 ? EXIT.failed : EXIT.ok,
      lines: [
        ...left.map(({ kind, at }) => `! ${NOUNS[kind]}: still there, or stored again, at ${listed(at)}`),
        ...(cleared.length > 0 ? [`cleared${where ? ` for ${where}` : ''}: ${cleared.map(nounOf).join(', ')}`] : []),
        ...(skipped.length > 0
          ? [`  no tab shows ${listed(skipped)}: session storage there goes only together with --local-storage`]
          : []),
      ],
      data: { cleared, origins, left, skipped },
    };
  },
});
