import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { type Cookie, whyRefused } from '../../driver/state/cookies.ts';
import { putState, type State, takeState } from '../../driver/state/transfer.ts';
import { capped, plural, quote } from '../../text/text.ts';
import { worded } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result, type ToolContext } from '../tool.ts';
import { labelOf } from './cookies.ts';
import { formatState, parseState } from './state-file.ts';

const MAX_FILE_BYTES = 32 * 1024 * 1024;
const MAX_NAMED = 10;
const TIMEOUT_MS = 30_000;

const file = z.string().min(1);
const saving = z.strictObject({ do: z.literal('save'), file });
const loading = z.strictObject({ do: z.literal('load'), file });

export const browserState = defineTool({
  id: 'browser_state',
  description:
    'Save cookies and localStorage to a file, or load them, to carry sign-ins to another session. Not needed within one.',
  parameters: z.discriminatedUnion('do', [saving, loading]),
  pack: 'state',
  risk: 'dangerous',
  permissions: ['browser', 'files'],
  timeoutMs: () => TIMEOUT_MS,
  commands: [
    spell(saving, 'state save FILE', 'Save cookies and local storage to a file that only you can read'),
    spell(loading, 'state load FILE', "Load such a file, or Playwright's storageState"),
  ],
  execute: (parameters, context) => (parameters.do === 'save' ? save : load)(parameters.file, context),
});

async function save(file: string, context: ToolContext): Promise<Result> {
  const place = await context.files.writable(file);
  const page = await context.page();
  const danger = { subject: `saving to ${quote(file, 200)}`, does: "write this browser's sign-ins to a file" };
  await context.permit({ action: 'state save', danger });
  const { state, unreached } = await takeState(page);
  const path = await context.files.save(formatState(state), 'state.json', place, { secret: true });
  const counts = countsOf(state);
  const onlyShown = page.tabs.browser.borrowed;
  return {
    exit: unreached.length > 0 ? EXIT.failed : EXIT.ok,
    lines: [
      `saved ${summaryOf(counts)} to ${path}`,
      ...named(unreached, (origin) => `! could not read the local storage of ${origin}`),
      ...(onlyShown ? ['  only of the sites that this session has shown, since the browser is yours'] : []),
      'The file is as good as a password. Keep it out of version control.',
    ],
    data: { path, ...counts, unreached, onlyShown },
  };
}

async function load(file: string, context: ToolContext): Promise<Result> {
  const path = await context.files.readable(file);
  const { state, withIndexedDb } = parseState(await context.files.readText(path, MAX_FILE_BYTES), path);
  const page = await context.page();
  const danger = { subject: `loading ${quote(path, 200)}`, does: 'sign this browser in with what it holds' };
  await context.permit({ action: 'state load', danger });
  const { expired, refused, unstored } = await putState(page, state);

  const given = countsOf(state);
  const lost = (origin: string) => unstored.filter((item) => item.origin === origin).length;
  const counts = {
    cookies: given.cookies - expired.length - refused.length,
    items: given.items - unstored.length,
    origins: state.origins.filter(({ origin, localStorage }) => localStorage.length > lost(origin)).length,
  };
  const identify = ({ name, domain, path }: Cookie) => ({ name, domain, path });
  // Some cookie or other has expired in nearly every file. That is a failure only if nothing else is left.
  const failed = refused.length + unstored.length > 0 || (expired.length > 0 && counts.cookies + counts.items === 0);
  return {
    exit: failed ? EXIT.failed : EXIT.ok,
    ...worded([
      `loaded ${summaryOf(counts)}`,
      ...named(refused, (cookie) => `! the browser refused the cookie ${labelOf(cookie)}: ${whyRefused(cookie)}`),
      ...named(unstored, ({ origin, name }) => `! ${quote(name, 80)} did not read back from the storage of ${origin}`),
      ...named(expired, (cookie) => `! the cookie ${labelOf(cookie)} has expired`),
      ...named(withIndexedDb, (origin) => `! the IndexedDB of ${origin} is not loaded`),
      ...(page.tabs.showsNothing ? [] : [advise`The open page may notice only after ${command('reload')}.`]),
    ]),
    data: {
      path,
      ...counts,
      expired: expired.map(identify),
      refused: refused.map((cookie) => ({ ...identify(cookie), reason: whyRefused(cookie) })),
      unstored,
      skippedIndexedDb: withIndexedDb,
    },
  };
}

function countsOf({ cookies, origins }: State) {
  const items = origins.reduce((sum, { localStorage }) => sum + localStorage.length, 0);
  return { cookies: cookies.length, items, origins: origins.length };
}

function summaryOf({ cookies, items, origins }: ReturnType<typeof countsOf>): string {
  return `${plural(cookies, 'cookie')} and ${plural(items, 'local storage item')} of ${plural(origins, 'origin')}`;
}

function named<T>(entries: T[], lineOf: (entry: T) => string): string[] {
  return capped(entries.map(lineOf), MAX_NAMED);
}
