import { TICKET_LIFE_MS } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { dropOldest } from '../contracts/oldest.ts';
import { hex } from '../text/digest.ts';
import { quote } from '../text/text.ts';

const MAX_WAITING = 100;

/** Calls that wait for approval. A ticket works once, for a few minutes, and only in its session's memory. */
export class Tickets<Call> {
  readonly #waiting = new Map<string, { call: Call; expiresAt: number }>();

  get isEmpty(): boolean {
    return [...this.#waiting.values()].every(({ expiresAt }) => expiresAt < Date.now());
  }

  issue(call: Call): string {
    for (const [ticket, { expiresAt }] of this.#waiting) if (expiresAt < Date.now()) this.#waiting.delete(ticket);
    dropOldest(this.#waiting, MAX_WAITING - 1);
    const ticket = `t${hex(crypto.getRandomValues(new Uint8Array(4)))}`;
    this.#waiting.set(ticket, { call, expiresAt: Date.now() + TICKET_LIFE_MS });
    return ticket;
  }

  redeem(ticket: string): Call {
    const call = this.peek(ticket);
    this.#waiting.delete(ticket);
    return call;
  }

  peek(ticket: string): Call {
    const entry = this.#waiting.get(ticket);
    if (entry && entry.expiresAt >= Date.now()) return entry.call;
    throw new SurefootError(
      'refused',
      `the ticket ${quote(ticket, 40)} ${entry ? 'has expired' : 'was used already, or is not from this session'}`,
      {
        next: 'If the action is still to be done, run it again for a new ticket.',
      },
    );
  }
}
