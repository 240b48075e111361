import type { Additions } from '../agent/toolbox.ts';
import { flagOf } from '../commands/options.ts';
import { packsOf } from '../commands/packs.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { daemonLink, ownLink } from '../daemon/link.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { SavedTools } from '../hosts/node/tools/saved.ts';
import { keepHeapSmall } from '../system/heap.ts';
import type { Result, Tool } from '../tools/tool.ts';
import { type Given } from './handler.ts';

/** Those of our own tools that a model is offered. */
export async function toolsOf(given: Given): Promise<Tool[]> {
  const packs = packsOf(given.flags);
  const tools = packs.includes('coding') ? await new Catalogue(homeFolder(given.place.env)).all() : NODE_TOOLS;
  return tools.filter(({ pack }) => packs.includes(pack));
}

function savedOf(given: Given): SavedTools | undefined {
  const complain = (name: string, error: unknown) =>
    console.error(`note: the workflow ${name} is left out: ${messageOf(error)}`);
  return packsOf(given.flags).includes('saved') ? new SavedTools(homeFolder(given.place.env), complain) : undefined;
}

/**
 * Gives what plugins and saved workflows add at the time. If the plugins' index cannot be read, that is said once, and
 * they add nothing.
 */
export function additionsOf(given: Given, saved = savedOf(given)): () => Promise<Additions> {
  const catalogue = new Catalogue(homeFolder(given.place.env));
  let hasComplained = false;
  return async () => {
    const { tools, hasProviders } = await catalogue.additions().catch((error): Additions => {
      if (!hasComplained) console.error(`note: the plugins are left out: ${messageOf(error)}`);
      hasComplained = true;
      return { tools: [], hasProviders: false };
    });
    return { tools: [...tools, ...((await saved?.all()) ?? [])], hasProviders };
  };
}

export async function mcp(given: Given): Promise<Result> {
  const { session, json, yes, ...defaults } = given.options;
  if (json) throw new SurefootError('usage', 'mcp takes no --json', { next: 'Its output is the protocol alone.' });
  keepHeapSmall();
  const { place } = given;
  const saved = savedOf(given);
  const [ours, additions] = [await toolsOf(given), additionsOf(given, saved)];
  const { serveMcp } = await import('../mcp/mcp.ts');
  await serveMcp({
    // Unless it shares a session of the command line's, the server has a browser of its own.
    link: session ? daemonLink(session, place) : ownLink('mcp', place),
    place,
    defaults,
    yes,
    elicits: !given.flags['no-elicitation'],
    http: flagOf(given.flags, 'http'),
    tools: async () => [...ours, ...(await additions()).tools],
    watch: (onChange) => saved?.watch(onChange),
    registerBatches: packsOf(given.flags).includes('workflows') ? (tool) => ownLink('mcp', place, [tool]) : undefined,
  });
  return { exit: 0, lines: [], data: {} };
}
