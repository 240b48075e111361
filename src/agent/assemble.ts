// Builds an agent from the parts that the command line or the side panel supplies.
import type { Transport } from '@modelcontextprotocol/client';
import type { Policy } from '../guardrails/policy.ts';
import type { Tool } from '../tools/tool.ts';
import type { Briefing, Skill } from './context/provider.ts';
import type { RunEvent } from './events.ts';
import { type Agent, runTask } from './loop.ts';
import { mount } from './mounts.ts';
import { ChatSecrets, type SecretsListener } from './secrets.ts';
import { type OwnTools, type Send, Toolbox } from './toolbox.ts';

export interface Parts extends Omit<Agent, 'toolbox' | 'briefing' | 'onEvent'> {
  policy: Policy;
  skills: Skill[];
  remarks?: Briefing['remarks'];
  own: OwnTools;
  /** The MCP servers to mount, by name. */
  transports: Record<string, () => Transport>;
  /** Gives their tools a registry in this process. */
  register(mounted: Tool[]): Send;
  /** Is told of a server that has to be left out. */
  complain(message: string): void;
}

export async function assemble(
  { policy, skills, remarks, own, transports, register, complain, ...rest }: Parts,
  signal: AbortSignal,
) {
  const { secrets, allowedSites } = policy;
  const { tools: foreign, close } = await mount(transports, complain, signal);
  const toolbox = new Toolbox(
    { ...own, tools: own.tools.filter(({ id }) => rest.model.sees || id !== 'page_screenshot') },
    { tools: foreign, send: register(foreign.map(({ tool }) => tool)) },
  );
  const briefing = { skills, remarks, secrets: secrets.origins, allowedSites: allowedSites.at(-1) ?? [] };
  const typed = new ChatSecrets();
  return {
    async run(task: string, events: RunEvent[], listener: SecretsListener, signal: AbortSignal) {
      const agent = { ...rest, toolbox, briefing, onEvent: typed.shield(listener) };
      return typed.clearEnding(await runTask(agent, secrets.redact(task), events, signal));
    },
    close,
  };
}
