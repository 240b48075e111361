// A call as the registry keeps it, and how one stands to another that made it.
import type { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { Asker, Policy } from '../guardrails/policy.ts';
import { ticketConfirm } from './confirm.ts';
import { parseParameters } from './parameters.ts';
import type { Result, Tool, ToolContext } from './tool.ts';

const MAX_DEPTH = 8;
/** For the outer call to answer in, once the inner has run out of time. */
const SPARE_MS = 300;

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
