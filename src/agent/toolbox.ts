import type { Question } from '../tools/approval.ts';
import type { ToolSpec } from '../tools/for-models.ts';
import type { Result } from '../tools/tool.ts';

export interface ToolOptions {
  signal: AbortSignal;
  /** The person's answer to a ticket, with the call that confirms it. A model's call never has this. */
  approved?: 'once' | 'always';
}

/** The registry, as the loop reaches it. */
export interface Toolbox {
  /** What the model is offered. The loop itself may call any tool. */
  specs: ToolSpec[];
  /** Never throws: an error is a result too. */
  call(tool: string, input: unknown, options: ToolOptions): Promise<Result>;
  /** Confirms a ticket that a call of `tool` gave. */
  confirm(tool: string, ticket: string, options: ToolOptions): Promise<Result>;
  /** A result, as the model gets it. */
  textOf(result: Result): string;
}

/** Asks the user. `nobody` means that there is no way to. */
export type Approver = (question: Question, signal: AbortSignal) => Promise<'once' | 'always' | 'no' | 'nobody'>;
