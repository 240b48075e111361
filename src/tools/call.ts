// A call as the registry keeps it, and how one stands to another that made it.

import type { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { Fact } from '../contracts/facts.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { Session } from '../driver/session.ts';
import type { Asker, Policy } from '../guardrails/policy.ts';
import type { AuditStep } from '../guardrails/review.ts';
import { ticketConfirm } from './confirm.ts';
import { parseParameters } from './parameters.ts';
import type { Result, Tool, ToolContext } from './tool.ts';

const MAX_DEPTH = 8;
/** For the outer call to answer in, once the inner has run out of time. */
const SPARE_MS = 300;

/** What a door brings to a call. */
export interface Caller extends Pick<ToolContext, 'asker' | 'files' | 'env' | 'emit' | 'stop'> {
  policy: Policy;
  /** A door has asked a person about the ticket that this call confirms. No parameter can say so. */
  human?: boolean | undefined;
  /** The user wants that approval remembered. */
  always?: boolean | undefined;
  /** The origins on which the approval of a batch covers this call. */
  approvedOn?: string[] | undefined;
  /** Calls in different lanes run side by side, in tabs of their own. */
  lane?: number | undefined;
  /** Approves in advance. */
  yes: boolean;
  /** `usualMs` applies if the caller named no time. */
  deadline(usualMs: number): Deadline;
  /** `notes` tells of a restart. */
  connect(deadline: Deadline): Promise<{ session: Session; notes: string[] }>;
  /** Says that input is about to be sent, after which a lost answer means `unknown`. */
  journal(): Promise<void>;
}

/** A call on its way, and what it leaves behind besides its result. */
export interface Visit {
  caller: Caller;
  deadline: Deadline;
  news: Fact[];
  steps: AuditStep[];
}

export interface Call {
  tool: Tool;
  parameters: unknown;
  asker: Asker;
  files: FilesPort;
  policy: Policy;
  /** Set when a ticket runs it: what its first step must still look like, and that in words. */
  ticketed?: { fingerprint: string; question: string[] };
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
  return outer.sparing(SPARE_MS).within(within?.timeoutMs ?? Number.POSITIVE_INFINITY);
}

/** What is left of an outer call, now that the inner has its result. */
export function restOf({ call, resume }: Outer, result: Result): Call {
  return { ...call, tool: { ...call.tool, execute: (_, context) => resume(result, context) }, ticketed: undefined };
}
