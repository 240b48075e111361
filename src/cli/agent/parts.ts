// From a command line and the user's settings to the parts of an agent.
import { resolve } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Parts } from '../../agent/assemble.ts';
import { DEFAULT_LIMITS, type Limits, MIN_CONTEXT } from '../../agent/limits.ts';
import type { ModelPort } from '../../agent/model.ts';
import { createModel } from '../../agent/models/index.ts';
import { httpTransport } from '../../agent/mounts.ts';
import type { Send } from '../../agent/toolbox.ts';
import { choiceOf, countOf, flagOf, sessionOf } from '../../commands/options.ts';
import { parseDuration } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { daemonLink, type Link, ownLink } from '../../daemon/link.ts';
import type { Config, Mount } from '../../guardrails/settings.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { proxiedFetch } from '../../hosts/node/proxied-fetch.ts';
import { readPolicy, settingsIn } from '../../hosts/node/settings.ts';
import { readSkills } from '../../hosts/node/skills.ts';
import type { FlagValues } from '../../tools/tool.ts';
import type { CommandContext } from '../handler.ts';
import { additionsOf, toolsOf } from '../mcp.ts';
import { askAtTerminal } from '../terminal.ts';

/** Tells of a skill or an MCP server that has to be left out. */
const complain = (message: string) => console.error(`note: ${message}`);

export async function partsOf(context: CommandContext): Promise<Parts> {
  const { flags, options, callerProcess } = context;
  const home = homeFolder(callerProcess.env);
  const config = settingsIn(home).config.read();
  const policy = readPolicy(home, callerProcess.cwd, options.restrictions);
  const fetcher = proxiedFetch(callerProcess.env);
  const model = modelOf(context, config, fetcher);
  const limits = limitsOf(flags);
  const tools = await toolsOf(context);
  const codes = tools.some(({ pack }) => pack === 'coding');
  const workspace = codes ? resolve(callerProcess.cwd, callerProcess.env.SUREFOOT_WORKSPACE || '.') : undefined;
  const transports = Object.entries(config.mcpServers).map(([name, server]) => [
    name,
    () => transportTo(server, fetcher),
  ]);
  const { session, json, yes, ...defaults } = options;
  const through =
    (link: Link): Send =>
    (call, signal) =>
      link.call({ ...defaults, ...call, authority: { ...call.authority, yes } }, { signal });
  return {
    model,
    limits,
    policy,
    approver: askAtTerminal,
    pictures: !flags['no-screenshots'],
    skills: await readSkills({ home, workspace }, complain),
    own: {
      tools,
      additions: additionsOf(context),
      send: through(daemonLink(sessionOf(options, callerProcess.env), callerProcess)),
    },
    transports: Object.fromEntries(transports),
    register: (mounted) => through(ownLink('agent', callerProcess, mounted)),
    complain,
  };
}

function modelOf({ flags, callerProcess: { env } }: CommandContext, config: Config, fetcher: typeof fetch): ModelPort {
  const model = flagOf(flags, 'model') ?? (env.SUREFOOT_MODEL || config.model);
  if (!model) {
    throw new SurefootError('usage', 'no model is chosen', {
      next: 'Give one with --model PROVIDER/NAME, or keep it with `surefoot config set model PROVIDER/NAME`.',
    });
  }
  const toolCalls = choiceOf(flags, 'tool-calls', ['native', 'prompted']);
  const choice = { model, baseUrl: flagOf(flags, 'base-url'), toolCalls, vision: flags.vision && true } as const;
  return createModel(choice, { env, providers: config.providers, fetch: fetcher });
}

function limitsOf(flags: FlagValues): Limits {
  const time = flagOf(flags, 'max-time');
  return {
    steps: countOf(flags, 'max-steps') ?? DEFAULT_LIMITS.steps,
    ms: time === undefined ? DEFAULT_LIMITS.ms : parseDuration(time),
    tokens: countOf(flags, 'max-tokens') ?? DEFAULT_LIMITS.tokens,
    context: countOf(flags, 'context', { least: MIN_CONTEXT }) ?? DEFAULT_LIMITS.context,
  };
}

/** A program gets only the SDK's few harmless variables besides its own, and so none of our keys. */
function transportTo(server: Mount, fetcher: typeof fetch) {
  return 'url' in server ? httpTransport(server, fetcher) : new StdioClientTransport({ ...server, stderr: 'ignore' });
}
