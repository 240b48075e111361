// No setting that is here is replaced. The file's limits are added, and what would widen Surefoot's reach waits for a yes.
import type { Config } from '../../../guardrails/settings.ts';
import { originOf } from '../../../values/urls.ts';
import { approvals, chosenColumns, config, preferences, secrets, switches } from '../settings.ts';
import type { Stored } from '../stored.ts';
import { damaged, type Export } from './file.ts';

/** What an export without keys has in their place. */
const HIDDEN = '…';

/** One thing that the file would let a task do or reach. `site` is where. */
export interface Widening {
  kind: 'model' | 'server' | 'secret' | 'approval' | 'reads';
  name: string;
  site: string;
}

export type GivenSettings = ReturnType<typeof settingsIn>;

function valueIn<T extends object>(stored: Stored<T>, given: unknown): T {
  const { value, flaw } = stored.read(given);
  if (flaw) throw damaged(flaw.message);
  return value;
}

const only = <T>(record: Record<string, T>, keeps: (value: T, name: string) => boolean) =>
  Object.fromEntries(Object.entries(record).filter(([name, value]) => keeps(value, name)));

const isWhole = (value: unknown) => !JSON.stringify(value).includes(HIDDEN);

/** A pairing is not among them: it is between one browser and one computer. */
export function settingsIn({ storage }: Export) {
  const own = valueIn(config, storage.config);
  const givenSecrets: Record<string, { value?: unknown } | null> = Object(storage.secrets?.secrets);
  const shownSecrets = only(givenSecrets, (secret) => secret?.value !== HIDDEN);
  const all = [...Object.values(own.providers), ...Object.values(own.mcpServers)];
  return {
    config: { ...own, providers: only(own.providers, isWhole), mcpServers: only(own.mcpServers, isWhole) },
    ...valueIn(secrets, { ...storage.secrets, secrets: shownSecrets }),
    ...valueIn(approvals, storage.approvals),
    preferences: storage.preferences && valueIn(preferences, storage.preferences),
    ...valueIn(switches, storage.switches),
    ...valueIn(chosenColumns, storage.columns),
    lacksKeys: !all.every(isWhole) || Object.keys(shownSecrets).length < Object.keys(givenSecrets).length,
  };
}

/** A provider or a server comes whole or not at all, so no key of this browser's ever meets an address of the file's. */
function newsIn(given: GivenSettings) {
  const here = config.get();
  const isNewTo = (record: object) => (_: unknown, name: string) => !Object.hasOwn(record, name);
  return {
    providers: only(given.config.providers, isNewTo(here.providers)),
    mcpServers: only(
      given.config.mcpServers,
      (server, name) => 'url' in server && isNewTo(here.mcpServers)(server, name),
    ),
    readsByPost: given.config.readsByPost.filter((address) => !here.readsByPost.includes(address)),
    secrets: only(given.secrets, isNewTo(secrets.get().secrets)),
    approvals: given.approvals.filter(({ id }) => !approvals.get().approvals.some((each) => each.id === id)),
  };
}

export function wideningsIn(given: GivenSettings): Widening[] {
  const news = newsIn(given);
  const of = (kind: Widening['kind'], name: string, site = ''): Widening => ({ kind, name, site });
  return [
    ...Object.entries(news.providers).map(([name, { baseUrl = '' }]) => of('model', name, originOf(baseUrl) || name)),
    ...Object.entries(news.mcpServers).map(([name, server]) =>
      of('server', name, 'url' in server ? originOf(server.url) : ''),
    ),
    ...Object.entries(news.secrets).map(([name, { origins }]) => of('secret', name, origins.join(', '))),
    ...news.approvals.map(({ subject, origin }) => of('approval', subject, origin)),
    ...news.readsByPost.map((address) => of('reads', address)),
  ];
}

/** A second list of allowed sites would allow more, so it is taken only where every site is allowed. */
function tightened(here: Config, given: Config): Config {
  return {
    ...here,
    allowedSites: here.allowedSites.length > 0 ? here.allowedSites : given.allowedSites,
    blockedSites: [...new Set([...here.blockedSites, ...given.blockedSites])],
    strict: here.strict || given.strict,
    readOnly: here.readOnly || given.readOnly,
    approval: given.approval === 'human' ? 'human' : here.approval,
  };
}

export const tightens = (given: GivenSettings): boolean =>
  JSON.stringify(tightened(config.get(), given.config)) !== JSON.stringify(config.get());

export async function mergeSettings(given: GivenSettings, { widens }: { widens: boolean }): Promise<void> {
  await config.update((here) => tightened(here, given.config));
  await switches.update(({ restraint = given.restraint }) => ({ restraint }));
  const hasPreferences = preferences.key in (await chrome.storage.local.get(preferences.key));
  if (!hasPreferences) await preferences.update((here) => given.preferences ?? here);
  if (!widens) return;

  const news = newsIn(given);
  const { model } = given.config;
  await config.update((here) => ({
    ...here,
    model: here.model ?? (Object.hasOwn(news.providers, model?.split('/')[0] ?? '') ? model : undefined),
    providers: { ...news.providers, ...here.providers },
    mcpServers: { ...news.mcpServers, ...here.mcpServers },
    readsByPost: [...here.readsByPost, ...news.readsByPost],
  }));
  await secrets.update((here) => ({ secrets: { ...news.secrets, ...here.secrets } }));
  await approvals.update((here) => ({ approvals: [...here.approvals, ...news.approvals] }));
}

/** `workflows` has the name here of each workflow in the file. */
export function mergeColumns({ chosen }: GivenSettings, workflows: Map<string, string>): Promise<void> {
  const given = chosen.map((each) => ({ ...each, workflow: workflows.get(each.workflow) ?? each.workflow }));
  const markOf = ({ workflow, columns }: (typeof given)[number]) =>
    JSON.stringify([workflow, Object.entries(columns).sort()]);
  return chosenColumns.update((here) => ({
    chosen: [...new Map([...here.chosen, ...given].map((each) => [markOf(each), each])).values()],
  }));
}
