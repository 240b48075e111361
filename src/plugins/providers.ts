// Plugins' context providers. They run where the page is, so the agent's loop reaches them as a tool.
import { z } from 'zod';
import { PLUGIN_CONTEXT } from '../agent/context/plugins.ts';
import { messageOf } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';
import { defineTool, type ToolContext } from '../tools/tool.ts';
import { indented } from './answer.ts';
import type { InstalledPlugin, Store } from './store.ts';
import { readPage } from './tools.ts';

const PROVIDE_MS = 3000;

export const contextTool = (store: Store) =>
  defineTool({
    id: PLUGIN_CONTEXT,
    description: "What plugins' providers have to say about the task and the page.",
    parameters: z.strictObject({ task: z.string(), url: z.string() }),
    pack: 'core',
    risk: 'read',
    permissions: ['browser'],
    commands: [],

    async execute(situation, context) {
      const lines = [];
      for (const plugin of store.state.usable) {
        for (const [at, { name }] of plugin.mounts.providers.entries()) {
          const said = await provide(plugin, { at, ...situation }, store, context).catch((error) => [messageOf(error)]);
          if (said.length > 0) lines.push(`From ${quote(name)} of ${plugin.manifest.name}:`, ...indented(said));
        }
      }
      return { exit: 0, lines, data: { provided: lines } };
    },
  });

async function provide(
  plugin: InstalledPlugin,
  job: { at: number; task: string; url: string },
  store: Store,
  context: ToolContext,
): Promise<string[]> {
  const deadline = context.deadline.within(PROVIDE_MS);
  const worker = await store.workerOf(plugin, deadline);
  const said = await worker.do({ do: 'provide', ...job }, deadline, (ask) => readPage(ask, { ...context, deadline }));
  return [said ?? []].flat().map(String);
}
