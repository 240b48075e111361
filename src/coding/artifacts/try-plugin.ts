// One step from a plugin's source to its answer on a real page: build it, add it, and call a tool.
import { posix } from 'node:path';
import { z } from 'zod';
import { EXIT } from '../../contracts/verdicts.ts';
import { MANIFEST } from '../../plugins/manifest.ts';
import { splitTimeout } from '../../tools/for-models.ts';
import type { Result, ToolContext } from '../../tools/tool.ts';
import { BUILD_MS } from '../repository/build.ts';
import { runAll } from '../repository/commands.ts';
import { tsc } from '../repository/npm/projects.ts';
import { defineCodingTool, pathSchema, showPath } from '../tool.ts';

type Trial = Parameters<ToolContext['call']>[0];

/** Without it, a call that hangs would have all the time that is left from the build. */
const TRIAL_MS = 30_000;

export const tryPlugin = defineCodingTool({
  name: 'tryPlugin',
  description:
    'Build a plugin, add or replace it, and call a tool on the current page. The user must approve the plugin. ' +
    'To try an adapter, call page_act.',
  parameters: z
    .strictObject({
      path: pathSchema.describe('the folder with plugin.json'),
      tool: z.string().min(1).max(64).optional().describe('the id of the tool to call'),
      input: z.record(z.string(), z.unknown()).optional().describe("that tool's parameters"),
    })
    .refine(({ tool, input }) => tool || !input, 'takes "input" only with "tool"'),
  risk: 'dangerous',
  timeoutMs: () => BUILD_MS,
  runs: ({ path }) => `the build of ${path}`,
  async execute({ path, tool, input }, context) {
    const { workspace } = context;
    const folder = workspace.find(path, 'folder');
    const shown = workspace.gate.show(folder);
    workspace.find(posix.join(shown, MANIFEST), 'file');
    // A plugin in plain JavaScript has nothing to build.
    const project = posix.join(shown, 'tsconfig.json');
    if (workspace.has(project)) {
      const built = await runAll(`build of ${showPath(shown)}`, [tsc(workspace, project)], context);
      if (built.exit !== EXIT.ok) return built;
    }
    // Approval is left to plugin_add, so its rules hold here too. Its ticket carries on with the trial.
    const trial = tool ? { tool, timeoutMs: TRIAL_MS, ...splitTimeout(input) } : undefined;
    const resume = (added: Result, later: ToolContext) => afterAdding(added, trial, later);
    return resume(await context.call({ tool: 'plugin_add', input: { path: folder } }, resume), context);
  },
});

/** The trial's result comes first, since a reply's first line is its verdict. */
async function afterAdding(added: Result, trial: Trial | undefined, context: ToolContext): Promise<Result> {
  if (added.exit !== EXIT.ok || !trial) return added;
  const report = async (tried: Result) => ({
    ...tried,
    lines: [...tried.lines, ...added.lines],
    data: { ...added.data, ...tried.data },
  });
  return report(await context.call(trial, report));
}
