import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { type Flag, type FlagValues, PACKS, type Tool } from '../tools/tool.ts';
import { flagOf, listOf, type OwnCommand } from './own.ts';

export const PACKS_FLAG: Flag = {
  name: 'packs',
  operands: ['LIST'],
  help: `more tools: ${PACKS.slice(1).join(',')} or all`,
  repeats: true,
};

/** The tools that a model is offered. */
export function toolsOf(flags: FlagValues): Tool[] {
  const packs = ['core', ...listOf(flags, 'packs')];
  const stray = packs.find((pack) => pack !== 'all' && !PACKS.some((known) => known === pack));
  if (stray === undefined) return NODE_TOOLS.filter(({ pack }) => packs.includes(pack) || packs.includes('all'));
  throw new SurefootError('usage', `there is no pack ${quote(stray, 40)}`, {
    next: `The packs are ${PACKS.join(', ')}, or all.`,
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
  async run({ flags, options: { session, json, ...defaults }, place }) {
    if (json) throw new SurefootError('usage', 'mcp takes no --json', { next: 'Its output is the protocol alone.' });
    const tools = toolsOf(flags).map(({ id }) => id);
    const { serveMcp } = await import('../mcp/mcp.ts');
    await serveMcp({ session, http: flagOf(flags, 'http'), tools, defaults }, place);
    return { exit: 0, lines: [], data: {} };
  },
};
