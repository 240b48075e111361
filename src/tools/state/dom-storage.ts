import { z } from 'zod';
import { type Advice, advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { type Area, DomStorage, type StorageItem } from '../../driver/state/dom-storage.ts';
import { currentOrigin } from '../../driver/state/site.ts';
import { nearest } from '../../text/nearest.ts';
import { plural, quote, shorten } from '../../text/text.ts';
import { worded } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result, type ToolContext } from '../tool.ts';
import { fitting, MAX_REPLY_CHARS } from './listing.ts';

const AREAS: Area[] = ['localStorage', 'sessionStorage'];
const MAX_LISTED_CHARS = 200;

const key = z.string().max(10_000);
const areas = {
  localStorage: z.boolean().optional().describe('in local storage'),
  sessionStorage: z.boolean().optional().describe('in session storage'),
};
const listing = z.strictObject({ do: z.literal('list'), ...areas });
const getting = z.strictObject({ do: z.literal('get'), key, ...areas });
const setting = z.strictObject({ do: z.literal('set'), key, value: z.string().max(10_000_000), ...areas });
const deleting = z.strictObject({ do: z.literal('delete'), key, ...areas });

export const pageStorage = defineTool({
  id: 'page_storage',
  description:
    "List, get, set or delete the page's localStorage and sessionStorage items. Not for emptying them: use browser_clear.",
  parameters: z.discriminatedUnion('do', [listing, getting, setting, deleting]),
  pack: 'state',
  risk: 'act',
  permissions: ['browser'],
  commands: [
    spell(listing, 'dom-storage', "List the page's local and session storage"),
    spell(getting, 'dom-storage get KEY', "Show an item's whole value"),
    { ...spell(setting, 'dom-storage set KEY VALUE', 'Set an item, by default in local storage'), readsStdin: true },
    spell(deleting, 'dom-storage delete KEY', 'Delete an item'),
  ],

  async execute(parameters, context) {
    const page = await context.page();
    const origin = currentOrigin(page);
    const named = AREAS.filter((area) => parameters[area]);
    const usual = parameters.do === 'set' ? AREAS.slice(0, 1) : AREAS;
    const storages = (named.length > 0 ? named : usual).map((area) => new DomStorage(page, origin, area));
    switch (parameters.do) {
      case 'list':
        return list(storages, origin);
      case 'get':
        return get(storages, parameters.key, context);
      case 'set':
        await context.permit({ action: 'dom-storage set', url: origin });
        return set(storages, { name: parameters.key, value: parameters.value });
      case 'delete': {
        const holders = (await find(storages, parameters.key)).map(({ storage }) => storage);
        await context.permit({ action: 'dom-storage delete', url: origin });
        return remove(holders, parameters.key);
      }
    }
  },
});

async function list(storages: DomStorage[], origin: string): Promise<Result> {
  const lines: Advice[] = [];
  const data: Result['data'] = { origin };
  for (const storage of storages) {
    const all = await storage.items();
    const shown = fitting(all, lineOf, MAX_REPLY_CHARS / storages.length);
    const rest = all.length - shown.length;
    lines.push(
      `${storage.area} of ${origin}: ${plural(all.length, 'item')}`,
      ...shown.map((item) => `  ${lineOf(item)}`),
      ...(rest > 0 ? [advise`  … and ${rest} more; ${command(`eval "Object.keys(${storage.area})"`)} names them`] : []),
    );
    const items = shown.map(({ name, value }) => ({
      key: shorten(name, MAX_LISTED_CHARS),
      value: shorten(value, MAX_LISTED_CHARS),
      length: value.length,
    }));
    data[storage.area] = { items, total: all.length };
  }
  return { exit: EXIT.ok, ...worded(lines), data };
}

async function get(storages: DomStorage[], key: string, { authority }: ToolContext): Promise<Result> {
  const [{ storage, value: whole }, other] = await find(storages, key);
  const value = authority.asker === 'user' ? whole : shorten(whole, MAX_REPLY_CHARS);
  return {
    exit: EXIT.ok,
    lines: [
      quote(value),
      ...(value === whole
        ? []
        : [`… cut at ${MAX_REPLY_CHARS} of ${whole.length} characters; eval can slice the rest`]),
      ...(other ? ['sessionStorage has this key too: give --session-storage for its value'] : []),
    ],
    data: { key, area: storage.area, value, length: whole.length, inBoth: other !== undefined },
  };
}

async function set(storages: DomStorage[], item: StorageItem): Promise<Result> {
  for (const storage of storages) {
    if ((await storage.set([item])).length === 0) continue;
    throw new SurefootError('failed', `${quote(item.name, 80)} did not read back from ${storage.area}`, {
      next: advise`It is full, at about 5 million characters, or the page has changed the item. Run ${command('dom-storage')}.`,
    });
  }
  return {
    exit: EXIT.ok,
    lines: storages.map(({ area }) => `set in ${area}: ${lineOf(item)}`),
    data: { key: item.name, areas: storages.map(({ area }) => area), length: item.value.length },
  };
}

async function remove(storages: DomStorage[], key: string): Promise<Result> {
  for (const storage of storages) {
    if (await storage.delete(key)) continue;
    throw new SurefootError('failed', `${quote(key, 80)} was deleted from ${storage.area}, and is back`, {
      next: 'The page keeps setting it. Open another page of the site, and delete it there.',
    });
  }
  return {
    exit: EXIT.ok,
    lines: storages.map(({ area }) => `deleted ${quote(key, 80)} from ${area}`),
    data: { key, areas: storages.map(({ area }) => area) },
  };
}

type Found = StorageItem & { storage: DomStorage };

async function find(storages: DomStorage[], key: string): Promise<[Found, ...Found[]]> {
  const items = (
    await Promise.all(storages.map(async (storage) => (await storage.items()).map((item) => ({ ...item, storage }))))
  ).flat();
  const [first, ...others] = items.filter(({ name }) => name === key);
  if (first) return [first, ...others];
  const where = storages.map(({ area }) => area).join(' or ');
  throw new SurefootError('refused', `there is no ${quote(key, 80)} in ${where}`, {
    details: nearest(key, items, ({ name }) => name).map(
      ({ name, storage }) => `${storage.area} has ${quote(name, 80)}`,
    ),
    next: advise`Run ${command('dom-storage')} for the list.`,
  });
}

function lineOf({ name, value }: StorageItem): string {
  const cut = value.length > MAX_LISTED_CHARS ? ` (${value.length} characters; \`dom-storage get\` shows all)` : '';
  return `${quote(name, MAX_LISTED_CHARS)} = ${quote(value, MAX_LISTED_CHARS)}${cut}`;
}
