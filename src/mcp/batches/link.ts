// Batches run in the server's process, so that they end with it. They have a registry of their own, because in the
// session's queue a batch would block its own rows.
import type { CallListener } from '../../daemon/exchange.ts';
import type { Link } from '../../daemon/link.ts';
import type { SessionCall } from '../../hosts/node/session-call.ts';
import { ticketConfirm } from '../../tools/confirm.ts';
import type { Result, Tool } from '../../tools/tool.ts';
import { Remainders } from './remainders.ts';
import { type BatchHost, batchTool } from './tool.ts';

export class BatchLink implements Link {
  readonly tool: Tool;
  readonly #own: Link;
  readonly #remainders = new Remainders();
  readonly #tickets = new Set<unknown>();
  readonly #running = new Set<Promise<Result>>();
  readonly #closing = new AbortController();

  /** `register` gives a tool a registry in this process. */
  constructor(host: BatchHost, register: (tool: Tool) => Link) {
    this.tool = batchTool(host, this.#remainders);
    this.#own = register(this.tool);
  }

  takes({ tool, input }: SessionCall): boolean {
    const ticket = tool === ticketConfirm.id && (input as { ticket?: unknown } | undefined)?.ticket;
    return tool === this.tool.id || this.#tickets.has(ticket);
  }

  async call(call: SessionCall, { signal: cancelled, emit }: CallListener = {}): Promise<Result> {
    const signal = AbortSignal.any([this.#closing.signal, ...(cancelled ? [cancelled] : [])]);
    const running = this.#own.call(call, { signal, emit });
    this.#running.add(running);
    const result = await running;
    this.#running.delete(running);
    // Whoever cancels a batch takes back its approval.
    if (signal.aborted) this.#remainders.clear();
    if (result.data.ticket) this.#tickets.add(result.data.ticket);
    return result;
  }

  /** Waits for the rows that are on their way, so that none is left in doubt. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#running);
  }
}
