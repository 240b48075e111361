import type { Additions } from '../agent/toolbox.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { daemonLink, ownLink } from '../daemon/link.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { SavedTools } from '../hosts/node/tools/saved.ts';
import { keepHeapSmall } from '../system/heap.ts';
import { quote } from '../text/text.ts';
import { type Flag, PACKS, type Tool } from '../tools/tool.ts';
import { flagOf, type Given, listOf, type OwnCommand } from './own.ts';

const ALL = [...PACKS, 'saved'];

export const PACKS_FLAG: Flag = {
  name: 'packs',
  operands: ['LIST'],
  help: `more tools: ${ALL.slice(1).join(',')} or all of those; coding`,
  repeats: true,
};

function packsOf({ flags }: Given): string[] {
  const packs = ['core', ...listOf(flags, 'packs')].flatMap((pack) => (pack === 'all' ? ALL : pack));
  const stray = packs.find((pack) => ![...ALL, 'coding'].includes(pack));
  if (stray === undefined) return packs;
  throw new SurefootError('usage', `there is no pack ${quote(stray, 40)}`, {
    next: `The packs are ${ALL.join(', ')}, or all of those; and coding.`,
  });
}

/** Those of our own tools that a model is offered. */
export async function toolsOf(given: Given): Promise<Tool[]> {
  const packs = packsOf(given);
  const tools = packs.includes('coding') ? await new Catalogue(homeFolder(given.place.env)).all() : NODE_TOOLS;
  return tools.filter(({ pack }) => packs.includes(pack));
}

function savedOf(given: Given): SavedTools | undefined {
  const complain = (name: string, error: unknown) =>
    console.error(`note: the workflow ${name} is left out: ${messageOf(error)}`);
  return packsOf(given).includes('saved') ? new SavedTools(homeFolder(given.place.env), complain) : undefined;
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

export const MCP: OwnCommand = {
  name: 'mcp',
  help: 'Serve the tools over MCP, on stdio',
  operands: [],
  flags: [
    { name: 'http', operands: ['PORT'], help: 'over Streamable HTTP on 127.0.0.1 instead, with a token' },
    PACKS_FLAG,
    { name: 'no-elicitation', operands: [], help: 'give tickets to the model, for a client that shows no questions' },
  ],
  async run(given) {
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
      registerBatches: packsOf(given).includes('workflows') ? (tool) => ownLink('mcp', place, [tool]) : undefined,
    });
    return { exit: 0, lines: [], data: {} };
  },
};
