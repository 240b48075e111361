// A call as the registry keeps it, and the calls that one tool makes to another.

import type { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { Fact } from '../contracts/facts.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { Session } from '../driver/session.ts';
import type { TabChoice } from '../driver/tab/tab-stacks.ts';
import type { Authority } from '../guardrails/authority.ts';
import type { Policy } from '../guardrails/policy.ts';
import type { AuditStep, Ticketed } from '../guardrails/review.ts';
import { ticketConfirm } from './confirm.ts';
import { parseParameters } from './parameters.ts';
import type { Result, Tool, ToolContext } from './tool.ts';

const MAX_DEPTH = 8;
/** For the outer call to answer in, once the inner has run out of time. */
const SPARE_MS = 300;

/** A call, as every door makes it. */
export interface ToolCall {
  tool: string;
  input: unknown;
  authority: Authority;
  timeoutMs?: number | undefined;
  /** Calls in different lanes run side by side, in tabs of their own. */
  lane?: number | undefined;
}

/** What the host lends to one call. */
export interface Host extends Pick<ToolContext, 'env' | 'stop' | 'view' | 'studio'> {
  policy: Policy;
  /** Whose tabs the call works in, where callers keep theirs apart. */
  tabs?: TabChoice | undefined;
  /** All that the user can reach, and the part of it that a model can. */
  files: { user: FilesPort; model: FilesPort };
  /** Starts the call's clock. */
  deadline(timeoutMs: number, isCallers: boolean): Deadline;
  /** `notes` tells of a restart. */
  connect(deadline: Deadline): Promise<{ session: Session; notes: string[] }>;
  /** Says that input is about to be sent, after which a lost answer means `unknown`. */
  journal?(): Promise<void>;
  emit?(line: string): void;
}

/** A call on its way, and what it leaves behind besides its result. */
export interface CallScope {
  /** Its place among the session's calls. */
  number: number;
  host: Host;
  lane: number;
  deadline: Deadline;
  news: Fact[];
  steps: AuditStep[];
}

/** A call that has been parsed, which is also what a ticket keeps. */
export interface Call extends Pick<ToolCall, 'authority' | 'timeoutMs'>, Pick<Host, 'tabs'> {
  tool: Tool;
  parameters: unknown;
  files: FilesPort;
  policy: Policy;
  /** Set when a ticket runs it, for its first step. */
  ticketed?: Ticketed | undefined;
  /** Set if another tool made it. */
  within?: Outer;
}

interface Outer {
  call: Call;
  resume: Parameters<ToolContext['call']>[1];
  /** What it gives the inner call, if not all of its own time. */
  timeoutMs: number | undefined;
}

const chainOf = (call: Call): Call[] => (call.within ? [...chainOf(call.within.call), call] : [call]);

export const outermost = (call: Call) => chainOf(call)[0] as Call;

export function innerCall(tool: Tool, input: unknown, within: Outer): Call {
  const { id, risk } = within.call.tool;
  const refuse = (why: string) => new SurefootError('usage', `${id} cannot call ${tool.id}: ${why}`);
  if (tool === ticketConfirm) throw refuse('no tool approves anything');
  if (risk === 'read' && tool.risk !== 'read') throw refuse('its risk is "read", and that tool can do more');
  if (chainOf(within.call).length >= MAX_DEPTH) throw refuse(`calls go at most ${MAX_DEPTH} deep`);
  return { ...within.call, tool, parameters: parseParameters(tool, input), ticketed: undefined, within };
}

export function timeOf({ within }: Call, outer: Deadline): Deadline {
  return outer.reserving(SPARE_MS).within(within?.timeoutMs ?? Number.POSITIVE_INFINITY);
}

/** What is left of an outer call, now that the inner has its result. */
export function restOf({ call, resume }: Outer, result: Result): Call {
  return { ...call, tool: { ...call.tool, execute: (_, context) => resume(result, context) }, ticketed: undefined };
}
