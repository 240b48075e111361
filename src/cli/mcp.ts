import type { Additions } from '../agent/toolbox.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import { daemonLink, ownLink } from '../daemon/link.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { keepHeapSmall } from '../system/heap.ts';
import { type Flag, PACKS, type Tool } from '../tools/tool.ts';
import { flagOf, type Given, listOf, type OwnCommand } from './own.ts';

export const PACKS_FLAG: Flag = {
  name: 'packs',
  operands: ['LIST'],
  help: `more tools: ${PACKS.slice(1).join(',')} or all of those; coding`,
  repeats: true,
};

/** Those of our own tools that a model is offered. */
export async function toolsOf({ flags, place }: Given): Promise<Tool[]> {
  const packs = ['core', ...listOf(flags, 'packs')].flatMap((pack) => (pack === 'all' ? PACKS : pack));
  const stray = packs.find((pack) => ![...PACKS, 'coding'].includes(pack));
  if (stray !== undefined) {
    throw new SurefootError('usage', `there is no pack ${quote(stray, 40)}`, {
      next: `The packs are ${PACKS.join(', ')}, or all of those; and coding.`,
    });
  }
  const tools = packs.includes('coding') ? await new Catalogue(homeFolder(place.env)).all() : NODE_TOOLS;
  return tools.filter(({ pack }) => packs.includes(pack));
}

/** Gives what plugins add at the time. If their index cannot be read, that is said once, and they add nothing. */
export function additionsOf({ place }: Given): () => Promise<Additions> {
  const catalogue = new Catalogue(homeFolder(place.env));
  let hasComplained = false;
  return () =>
    catalogue.additions().catch((error) => {
      if (!hasComplained) console.error(`note: the plugins are left out: ${messageOf(error)}`);
      hasComplained = true;
      return { tools: [], hasProviders: false };
    });
}

export const MCP: OwnCommand = {
  name: 'mcp',
  help: 'Serve the tools over MCP, on stdio',
  operands: [],
  flags: [
    { name: 'http', operands: ['PORT'], help: 'over Streamable HTTP on 127.0.0.1 instead, with a token' },
    PACKS_FLAG,
  ],
  async run(given) {
    const { session, json, ...defaults } = given.options;
    if (json) throw new SurefootError('usage', 'mcp takes no --json', { next: 'Its output is the protocol alone.' });
    keepHeapSmall();
    const [ours, additions] = [await toolsOf(given), additionsOf(given)];
    const tools = async () => [...ours, ...(await additions()).tools];
    const { serveMcp } = await import('../mcp/mcp.ts');
    // Unless it shares a session of the command line's, the server has a browser of its own.
    const link = session ? daemonLink(session, given.place) : ownLink('mcp', given.place);
    await serveMcp({ link, http: flagOf(given.flags, 'http'), tools, defaults }, given.place.env);
    return { exit: 0, lines: [], data: {} };
  },
};
