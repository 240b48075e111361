import type { z } from 'zod';
import type { Deadline } from '../contracts/deadline.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { Page } from '../driver/page.ts';
import type { Session } from '../driver/session.ts';
import type { Intent } from '../driver/step.ts';
import type { Tier } from '../guardrails/risk.ts';

/** A tool's answer, once for a reader and once for a program. Both carry the same facts. */
export interface Result {
  exit: number;
  lines: string[];
  data: Record<string, unknown>;
}

export interface Flag {
  name: string;
  operands: string[];
  help: string;
  repeats?: boolean;
}

/** For each flag that was given, its operands each time. */
export type FlagValues = Record<string, string[][] | undefined>;

/** A spelling of a tool on the command line. */
export interface Command {
  name: string;
  help: string;
  /** `[X]` may be left out, and `X…` repeats. */
  operands: string[];
  flags: Flag[];
  parameters(operands: string[], flags: FlagValues): unknown;
}

export interface ToolContext {
  deadline: Deadline;
  files: FilesPort;
  /** Starts or finds the browser, if need be. */
  session(): Promise<Session>;
  page(): Promise<Page>;
  /** The guardrails. `rest` is the parameters that a ticket for this step would run. */
  review(step: { index: number; action: string; intent: Intent; rest: unknown }): Promise<boolean>;
  /** Says that input is about to be sent, after which a lost answer means `unknown`. */
  journal(): Promise<void>;
  /** Runs the call that a ticket stands for. */
  redeem(ticket: string): Promise<Result>;
  /** Ends the session. Says whether it had a browser of its own. */
  stop(): Promise<boolean>;
}

export interface Tool<Parameters = unknown> {
  id: string;
  /** The key of its name in a user interface's dictionary. */
  titleKey: string;
  /** For a model: what it is for, and when not to use it. */
  description: string;
  parameters: z.ZodType<Parameters>;
  /** The most that it can do. An `act` is judged again on each element. */
  risk: Tier;
  /** What a host must grant for it to work. */
  permissions: ('browser' | 'files')[];
  /** It does not wait for the command before it. */
  jumpsQueue?: boolean;
  commands: Command[];
  execute(parameters: Parameters, context: ToolContext): Promise<Result>;
}

export function defineTool<Parameters>(tool: Tool<Parameters>): Tool {
  return tool;
}
