import { Deadline } from '../contracts/deadline.ts';

/** Reserved from the deadline for sending the reply, and for the client to exit. */
const REPLY_MS = 50;
/** MCP clients commonly give a call up after a minute. */
const PERSON_MS = 50_000;

interface Watcher {
  signal?: AbortSignal | undefined;
  /** Is told how long the call may take, from its start. */
  expect?(timeoutMs: number): void;
}

/** The time of one request, which starts at the door. It starts over when a person in the user's Chrome has answered. */
export class Clock {
  readonly #requestedAt: number;
  readonly #client: Watcher;
  #startedAt: number;

  constructor(startedAt: number, client: Watcher) {
    this.#requestedAt = this.#startedAt = startedAt;
    this.#client = client;
  }

  readonly deadline = (timeoutMs: number, isCallers = false): Deadline => {
    this.#client.expect?.(this.#startedAt - this.#requestedAt + timeoutMs);
    const left = timeoutMs - REPLY_MS - Math.max(0, Date.now() - this.#startedAt);
    return new Deadline(left, this.#client.signal, isCallers);
  };

  async forPerson<T>(wait: (patience: Deadline) => Promise<T>): Promise<T> {
    this.#startedAt = Date.now();
    try {
      return await wait(this.deadline(PERSON_MS));
    } finally {
      this.#startedAt = Date.now();
    }
  }
}
