import type { z } from 'zod';
import type { AdvicePart } from '../contracts/advice.ts';
import type { Deadline } from '../contracts/deadline.ts';
import type { StudioPort } from '../contracts/film.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import type { ViewPort } from '../contracts/view.ts';
import type { Expectation } from '../driver/expectations/kind.ts';
import type { Plan } from '../driver/pipeline/plan.ts';
import type { WriteTrace } from '../driver/proof/trace.ts';
import type { Demands } from '../driver/proof/write-case.ts';
import type { Session } from '../driver/session.ts';
import type { Bounds } from '../driver/tab/fence.ts';
import type { Page } from '../driver/tab/page.ts';
import type { Authority } from '../guardrails/authority.ts';
import type { SideEffect } from '../guardrails/review.ts';
import type { Tier } from '../guardrails/risk.ts';
import type { Secrets } from '../guardrails/secrets.ts';
import type { GivenAction, Recorded } from './browser/action.ts';
import type { History } from './history/history.ts';

/** A tool's answer, once for a reader and once for a program. Both carry the same facts. */
export interface Result {
  exit: number;
  lines: string[];
  data: Record<string, unknown>;
  /**
   * The structured form of any line that names a command, so that each door can word it. Advice in `data` has its own.
   */
  hints?: AdvicePart[][];
  /** A document, such as CSV. The command line keeps it apart from `lines`, so that it can be piped. */
  body?: string;
  /** A PNG or a JPEG in base64, for an asker that can see it. */
  image?: string;
}

export interface Flag {
  name: string;
  operands: string[];
  help: string;
  repeats?: boolean;
  /** The operand that it stands in for. */
  replaces?: string;
  /** It works, but no help shows it. */
  unlisted?: boolean;
}

/** For each flag that was given, its operands each time. */
export type FlagValues = Record<string, string[][] | undefined>;

/** A spelling of a tool on the command line. `spell` derives one from the tool's parameters. */
export interface Command {
  /** One word or two. */
  name: string;
  help: string;
  /** `[X]` may be left out, and `X…` repeats. */
  operands: string[];
  flags: Flag[];
  /** An operand that is a lone `-` stands for standard input. */
  readsStdin?: boolean;
  parameters(operands: string[], flags: FlagValues): unknown;
}

interface Action {
  /** For the audit log. */
  name: string;
  plan: Plan;
  expectations?: Expectation[];
  demands?: Demands;
  /** The parameters that a ticket for this action would run. By default, the call's own. */
  rest?: unknown;
  /** A time of its own, within the call's. */
  timeoutMs?: number;
  /** As it was given, if a workflow may be made of it. */
  record?: GivenAction;
  /** Its first input is about to go out. */
  onInput?(): void;
  /** Gets how its write went, if it sent one. */
  onWrite?(trace: WriteTrace): void;
}

export interface ToolContext {
  deadline: Deadline;
  authority: Authority;
  files: FilesPort;
  secrets: Secrets;
  /** The session's latest actions that went through. */
  recorded: readonly Recorded[];
  history: History;
  /**
   * Why the guardrails refuse an address, if they do. Pages enforce this by themselves; a tool needs it to filter logs
   * and history.
   */
  objection: Bounds['objection'];
  /** The caller's environment variables, where it has any. */
  env: Record<string, string | undefined>;
  /** Starts or finds the browser, if need be. */
  session(): Promise<Session>;
  page(): Promise<Page>;
  /** Takes an action through the guardrails, the settle and the judge. */
  act(action: Action): Promise<Outcome>;
  /** For an effect that is no action on an element. Throws unless the guardrails let it pass, and then journals it. */
  permit(effect: SideEffect): Promise<void>;
  /**
   * Calls another tool as the same asker, in this call's turn and time. Never throws. If the result holds a ticket, its
   * confirmation runs that tool alone, and then `resume` in place of this one.
   */
  call(
    call: { tool: string; input: unknown; timeoutMs?: number },
    resume: (result: Result, context: ToolContext) => Promise<Result>,
  ): Promise<Result>;
  /** Sends a line ahead of the result. */
  emit(line: string): void;
  /** Runs the call that a ticket stands for. */
  redeem(ticket: string): Promise<Result>;
  /** Ends the session. Says whether it had a browser of its own. */
  stop(): Promise<boolean>;
  /** Starts the session's live view if need be, on a host that has one. */
  view?: ((port: number, deadline: Deadline) => Promise<ViewPort>) | undefined;
  /** Opens a studio for one video, on a host that has one. */
  studio?: ((deadline: Deadline) => Promise<StudioPort>) | undefined;
}

/** Models get `core`, and the other packs only on request. */
export const PACKS = [
  'core',
  'inspect',
  'debug',
  'state',
  'extensions',
  'workflows',
  'testing',
  'recording',
  'webmcp',
  'machine',
] as const;
/**
 * `saved` has a tool for each saved workflow. Only the extension has `browser-data`. `coding` changes files and runs
 * programs, so it must be asked for by name.
 */
type Pack = (typeof PACKS)[number] | 'saved' | 'browser-data' | 'coding';

export interface Tool<Parameters = unknown> {
  id: string;
  /** For a model: what it is for, and when not to use it. */
  description: string;
  /** A strict object, or a union of them that is discriminated by `do` or `type`. */
  parameters: z.ZodType<Parameters>;
  pack: Pack;
  /** The most that it can do. An `act` is judged again on each element. */
  risk: Tier;
  /** Its risk is `read`, and yet a parameter can make it save a file or clear a log. */
  alsoWrites?: boolean;
  /** What a host must grant for it to work. A `machine` tool needs no session, and runs in the caller's process. */
  permissions: ('browser' | 'files' | 'machine' | 'bookmarks' | 'downloads' | 'history')[];
  /** It does not wait for the command before it, and holds up none. */
  jumpsQueue?: boolean;
  /** The time that this call gets if the caller names none, where the usual is too short. */
  timeoutMs?(parameters: Parameters): number | undefined;
  commands: Command[];
  execute(parameters: Parameters, context: ToolContext): Promise<Result>;
}

export function defineTool<Parameters>(tool: Tool<Parameters>): Tool {
  return tool;
}
