import { z } from 'zod';
import { quote } from '../text/text.ts';
import type { Result, Tool, ToolContext } from '../tools/tool.ts';
import type { TokenUsage } from './usage.ts';
import type { Workspace } from './workspace/workspace.ts';

export interface CodingContext extends ToolContext {
  workspace: Workspace;
  usage: TokenUsage;
}

/** A tool of the coding pack. Its id is `coding_` and its name. Unless it only reads, it is audited before it runs. */
export interface CodingTool<Parameters = unknown>
  extends Pick<Tool<Parameters>, 'description' | 'parameters' | 'risk' | 'timeoutMs'> {
  name: string;
  /** Set if the tool starts programs. Returns what a person is asked to approve when there is no sandbox. */
  runs?(parameters: Parameters): string | undefined;
  execute(parameters: Parameters, context: CodingContext): Promise<Result> | Result;
}

export function defineCodingTool<Parameters>(tool: CodingTool<Parameters>): CodingTool {
  return tool;
}

export const pathSchema = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => !path.includes('\0'), 'must hold no zero character');

/** Quotes a path with unusual characters, so that it cannot forge a line of a reply. */
export const showPath = (path: string) => (/^[\p{L}\p{N}_ .,@+()[\]/-]+$/u.test(path) ? path : quote(path));

export const done = (line: string, data: Result['data']): Result => ({ exit: 0, lines: [line], data });
