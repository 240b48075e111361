// The coding pack. Only a call of one of its tools loads it.
import { realpathSync } from 'node:fs';
import { explained } from '../system/files.ts';
import { quote } from '../text/text.ts';
import { resultOfError } from '../tools/reply.ts';
import type { Result, Tool, ToolContext } from '../tools/tool.ts';
import { CODING_TOOLS } from './index.ts';
import type { CodingTool } from './tool.ts';
import { TokenUsage } from './usage.ts';
import { type CodingHost, Workspace } from './workspace/workspace.ts';

/** One session's coding tools, and what they remember of each workspace. */
export class CodingPack {
  readonly tools: Tool[] = CODING_TOOLS.map((tool) => this.#adopt(tool));
  readonly #host: CodingHost;
  readonly #workspaces = new Map<string, Workspace>();
  readonly #usage = new TokenUsage();

  constructor(host: CodingHost) {
    this.#host = host;
  }

  /** Whether it holds state that would be lost with the session. */
  get isInUse(): boolean {
    return this.#workspaces.size > 0;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#workspaces.values()].map((workspace) => workspace.close()));
    this.#workspaces.clear();
  }

  #adopt(tool: CodingTool): Tool {
    const { name, description, parameters, risk, timeoutMs } = tool;
    const id = `coding_${name}`;
    return {
      id,
      description,
      parameters,
      pack: 'coding',
      risk,
      permissions: ['files'],
      timeoutMs,
      commands: [],
      execute: async (input, context) => {
        const result = await this.#execute(id, tool, input, context).catch((error) => resultOfError(explained(error)));
        this.#usage.add(id, input, result);
        return result;
      },
    };
  }

  async #execute(id: string, tool: CodingTool, input: unknown, context: ToolContext): Promise<Result> {
    // For a model, this also refuses a folder that the user has not allowed.
    const root = realpathSync.native(await context.files.folder(context.env.SUREFOOT_WORKSPACE || '.'));
    const workspace = this.#workspaces.get(root) ?? new Workspace(root, this.#host);
    this.#workspaces.set(root, workspace);

    const command = tool.runs?.(input);
    if (command !== undefined && !this.#host.settings().sandbox) {
      const details = [quote(command, 4000), `in ${quote(root)}`];
      const danger = { subject: 'a program with no sandbox', does: 'run with all your rights', details };
      await context.permit({ action: id, danger, stake: 'script' });
    } else if (tool.risk !== 'read') await context.permit({ action: id });
    return tool.execute(input, { ...context, workspace, usage: this.#usage });
  }
}
