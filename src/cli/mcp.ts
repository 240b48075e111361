import { resolve } from 'node:path';
import type { Additions } from '../agent/toolbox.ts';
import { flagOf } from '../commands/options.ts';
import { packsOf } from '../commands/packs.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { daemonLink, ownLink } from '../daemon/link.ts';
import { choiceAt } from '../hosts/node/choice.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { SavedTools } from '../hosts/node/tools/saved.ts';
import { keepHeapSmall } from '../system/heap.ts';
import type { Result, Tool } from '../tools/tool.ts';
import type { CommandContext } from './handler.ts';

/** Those of our own tools that a model is offered. */
export async function toolsOf(context: CommandContext): Promise<Tool[]> {
  const packs = packsOf(context.flags);
  const tools = packs.includes('coding')
    ? await new Catalogue(homeFolder(context.callerProcess.env)).all()
    : NODE_TOOLS;
  return tools.filter(({ pack }) => packs.includes(pack));
}

function savedOf(context: CommandContext): SavedTools | undefined {
  const complain = (name: string, error: unknown) =>
    console.error(`note: the workflow ${name} is left out: ${messageOf(error)}`);
  return packsOf(context.flags).includes('saved')
    ? new SavedTools(homeFolder(context.callerProcess.env), complain)
    : undefined;
}

/**
 * Gives what plugins and saved workflows add at the time. If the plugins' index cannot be read, that is said once, and
 * they add nothing.
 */
export function additionsOf(context: CommandContext, saved = savedOf(context)): () => Promise<Additions> {
  const catalogue = new Catalogue(homeFolder(context.callerProcess.env));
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

export async function mcp(context: CommandContext): Promise<Result> {
  const { session, json, yes, timeoutMs, browser, restrictions } = context.options;
  if (json) throw new SurefootError('usage', 'mcp takes no --json', { next: 'Its output is the protocol alone.' });
  keepHeapSmall();
  const { callerProcess } = context;
  // The paths in flags start at the current folder, and the calls may come to have another.
  const allowedFolders = restrictions?.allowedFolders?.map((folder) => resolve(callerProcess.cwd, folder));
  const defaults = {
    timeoutMs,
    browser: choiceAt(callerProcess.cwd, browser),
    restrictions: { ...restrictions, allowedFolders },
  };
  const saved = savedOf(context);
  const [ours, additions] = [await toolsOf(context), additionsOf(context, saved)];
  const { serveMcp } = await import('../mcp/mcp.ts');
  await serveMcp({
    // Unless it shares a session of the command line's, the server has a browser of its own.
    link: session ? daemonLink(session, callerProcess) : ownLink('mcp', callerProcess),
    callerProcess,
    defaults,
    yes,
    elicits: !context.flags['no-elicitation'],
    http: flagOf(context.flags, 'http'),
    tools: async () => [...ours, ...(await additions()).tools],
    watch: (onChange) => saved?.watch(onChange),
    registerBatches: packsOf(context.flags).includes('workflows')
      ? (tool) => ownLink('mcp', callerProcess, [tool])
      : undefined,
  });
  return { exit: 0, lines: [], data: {} };
}
