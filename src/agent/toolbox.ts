// The registry, as the loop reaches it.
import type { Question } from '../tools/approval.ts';
import { ticketConfirm } from '../tools/confirm.ts';
import { specOf, splitTimeout, type ToolSpec, textOf } from '../tools/for-models.ts';
import type { Result, Tool } from '../tools/tool.ts';

export interface ToolOptions {
  signal: AbortSignal;
  /** The person's answer to a ticket, with the call that confirms it. A model's call never has this. */
  approved?: 'once' | 'always';
}

/** Who a call is from, as a registry is told. */
export const asAgent = (approved: ToolOptions['approved']) =>
  ({ asker: 'agent', human: approved !== undefined, always: approved === 'always' }) as const;

/** Takes a call to a registry, as the agent's. Never throws: an error is a result too. */
export type Send = (
  call: { tool: string; input: unknown; timeoutMs?: number },
  options: ToolOptions,
) => Promise<Result>;

/** A mounted server's tool, with the server's own schema. */
export interface ForeignTool {
  tool: Tool;
  spec: ToolSpec;
}

/** What plugins add. */
export interface Additions {
  tools: Tool[];
  hasProviders: boolean;
}

interface Own {
  tools: Tool[];
  send: Send;
  /** It is asked before each step, since a plugin may be added during a run. */
  additions?(): Promise<Additions>;
}

/** Asks the user. `nobody` means that there is no way to. */
export type Approver = (question: Question, signal: AbortSignal) => Promise<'once' | 'always' | 'no' | 'nobody'>;

/** The operations that only read, whatever their tool can do. */
const READS: unknown[] = ['list', 'get', 'show', 'search'];

export class Toolbox {
  /** What the model is offered. The loop itself may call any tool. */
  specs: ToolSpec[] = [];
  hasProviders = false;
  readonly #own: Own;
  #tools: Tool[] = [];
  readonly #foreign: { tools: ForeignTool[]; send: Send };

  constructor(own: Own, foreign = { tools: [] as ForeignTool[], send: own.send }) {
    this.#own = own;
    this.#foreign = foreign;
    this.#stock([]);
  }

  async refresh(): Promise<void> {
    const additions = await this.#own.additions?.();
    if (!additions) return;
    this.hasProviders = additions.hasProviders;
    this.#stock(additions.tools);
  }

  /** Whether a call may change something, as any may that is not known to only read or move about. */
  acts(id: string, input: unknown): boolean {
    const own = this.#tools.find((tool) => tool.id === id);
    if (!own) return this.#foreignTool(id)?.risk === 'dangerous';
    const { do: operation, next } = (input ?? {}) as { do?: unknown; next?: unknown };
    if (id === 'page_extract') return next !== undefined;
    return own.risk !== 'read' && id !== 'browser_tabs' && !READS.includes(operation);
  }

  call(tool: string, input: unknown, options: ToolOptions): Promise<Result> {
    // A foreign tool's `timeout` is its own parameter.
    return this.#foreignTool(tool)
      ? this.#foreign.send({ tool, input }, options)
      : this.#own.send({ tool, ...splitTimeout(input) }, options);
  }

  /** Confirms a ticket that a call of `tool` gave. */
  confirm(tool: string, ticket: string, options: ToolOptions): Promise<Result> {
    const { send } = this.#foreignTool(tool) ? this.#foreign : this.#own;
    return send({ tool: ticketConfirm.id, input: { ticket } }, options);
  }

  /** A result, as the model gets it. */
  textOf(result: Result): string {
    return textOf(result, this.#tools);
  }

  #stock(added: Tool[]): void {
    this.#tools = [...this.#own.tools.filter(({ id }) => id !== ticketConfirm.id), ...added];
    this.specs = [...this.#tools.map(specOf), ...this.#foreign.tools.map(({ spec }) => spec)];
  }

  #foreignTool(id: string): Tool | undefined {
    return this.#foreign.tools.find(({ tool }) => tool.id === id)?.tool;
  }
}
