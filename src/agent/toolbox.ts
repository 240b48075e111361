// The registry, as the loop reaches it.
import type { PersonsDecision } from '../tools/approval.ts';
import type { ToolCall } from '../tools/call.ts';
import { ticketConfirm } from '../tools/confirm.ts';
import { specOf, splitTimeout, type ToolSpec, textOf } from '../tools/for-models.ts';
import type { Result, Tool } from '../tools/tool.ts';

/** Takes a call to a registry. Never throws: an error is a result too. */
export type Send = (call: ToolCall, signal: AbortSignal) => Promise<Result>;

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

export interface OwnTools {
  tools: Tool[];
  send: Send;
  /** It is asked before each step, since a plugin may be added during a run. */
  additions?(): Promise<Additions>;
}

/** The operations that only read, whatever their tool can do. */
const READS: unknown[] = ['list', 'get', 'show', 'search'];

export class Toolbox {
  /** What the model is offered. The loop itself may call any tool. */
  specs: ToolSpec[] = [];
  hasProviders = false;
  readonly #own: OwnTools;
  #tools: Tool[] = [];
  readonly #foreign: { tools: ForeignTool[]; send: Send };

  constructor(own: OwnTools, foreign = { tools: [] as ForeignTool[], send: own.send }) {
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
    const { do: operation, all, next } = (input ?? {}) as { do?: unknown; all?: unknown; next?: unknown };
    if (id === 'page_extract') return all === true || next !== undefined;
    return own.risk !== 'read' && id !== 'browser_tabs' && !READS.includes(operation);
  }

  call(tool: string, input: unknown, signal: AbortSignal): Promise<Result> {
    // A foreign tool's `timeout` is its own parameter.
    const given = this.#foreignTool(tool) ? { input } : splitTimeout(input);
    return this.#sendOf(tool)({ tool, ...given, authority: { asker: 'agent' } }, signal);
  }

  /** Answers a ticket that a call of `tool` gave. */
  confirm(tool: string, ticket: string, word: PersonsDecision, signal: AbortSignal): Promise<Result> {
    return this.#sendOf(tool)(
      { tool: ticketConfirm.id, input: { ticket }, authority: { asker: 'agent', ...word } },
      signal,
    );
  }

  /** A result, as the model gets it. */
  textOf(result: Result): string {
    return textOf(result, this.#tools);
  }

  #stock(added: Tool[]): void {
    this.#tools = [...this.#own.tools.filter(({ id }) => id !== ticketConfirm.id), ...added];
    this.specs = [...this.#tools.map(specOf), ...this.#foreign.tools.map(({ spec }) => spec)];
  }

  #sendOf(id: string): Send {
    return (this.#foreignTool(id) ? this.#foreign : this.#own).send;
  }

  #foreignTool(id: string): Tool | undefined {
    return this.#foreign.tools.find(({ tool }) => tool.id === id)?.tool;
  }
}
