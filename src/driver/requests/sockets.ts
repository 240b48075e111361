// A tab's WebSockets. A message that the page sends stands for a request, and what comes next for its answer.
import { dropOldest } from '../../contracts/oldest.ts';
import type { Exchange } from './exchange.ts';
import type { Request } from './request.ts';

const MAX_SHAPES = 200;
const MAX_ANSWER_CHARS = 500_000;
/** An answer may come as several messages. */
const LULL_MS = 25;
/** A kind of message that went unanswered once is not waited for so long again. */
const ONE_WAY_MS = 150;
const HEARTBEAT = /^(\d?|\{\}|.{0,40}\b(ping|pong|heartbeat|keep-?alive)\b.{0,40})$/is;

const shapeOf = (text: string) => text.slice(0, 120).replace(/\d+/g, '0');

export class Sockets {
  /** By socket: the messages that were last sent on it, and that the next one received is an answer to. */
  readonly #awaiting = new Map<Exchange, Request[]>();
  /** How often each kind of message went or came while no action ran. */
  readonly #idleCounts = new Map<string, number>();
  readonly #oneWay = new Set<string>();

  get anyOpen(): boolean {
    return [...this.#awaiting.keys()].some(({ ended }) => !ended);
  }

  opened(socket: Exchange): void {
    this.#awaiting.set(socket, []);
  }

  /** `patienceMs` is how long its answer is waited for. It is missing while no action runs. */
  sent(socket: Exchange, text: string, patienceMs: number | undefined): Request {
    const key = `SEND ${shapeOf(text)}`;
    const { id, tab, document } = socket;
    // Its query says nothing about the message, and often holds the session's id.
    const url = socket.url.replace(/\?.*/s, '');
    const message: Request = {
      exchange: {
        ...{ id, tab, url, document, method: 'SEND', type: 'websocket', startedAt: Date.now(), ms: 0, bytes: 0 },
        request: { headers: [], body: { text } },
        response: { headers: [] },
        ended: false,
      },
      key,
      unsafe: true,
      thirdParty: false,
      beacon: false,
      onLoad: false,
      background: this.#isBackground(key, text, patienceMs === undefined),
      write: false,
      entered: [],
      endsAt: performance.now() + (this.#oneWay.has(key) ? ONE_WAY_MS : (patienceMs ?? 0)),
    };
    if (patienceMs !== undefined) this.#awaiting.get(socket)?.push(message);
    return message;
  }

  /** Returns false for background messages, such as a heartbeat or a ticker. */
  received(socket: Exchange, text: string, isIdle: boolean): boolean {
    if (this.#isBackground(shapeOf(text), text, isIdle)) return false;
    const awaiting = this.#awaiting.get(socket) ?? [];
    for (const message of awaiting) {
      const { exchange } = message;
      // Only the first few parts of an answer hold the action up: a socket may never fall silent.
      if (!exchange.ended || Date.now() - exchange.startedAt - exchange.ms < 10 * LULL_MS)
        message.endsAt = performance.now() + LULL_MS;
      if (exchange.ended) continue;
      Object.assign(exchange, { ended: true, ms: Date.now() - exchange.startedAt });
      exchange.response.body = { text: text.slice(0, MAX_ANSWER_CHARS) };
      this.#oneWay.delete(message.key);
    }
    return true;
  }

  closed(socket: Exchange, why: string): void {
    for (const message of this.#awaiting.get(socket) ?? []) {
      if (message.exchange.ended) continue;
      Object.assign(message.exchange, { ended: true, error: why });
      message.endsAt = performance.now();
    }
    this.#awaiting.delete(socket);
  }

  /** The action is over, and nothing that comes later is an answer to it. */
  endAction(): void {
    for (const messages of this.#awaiting.values())
      for (const { exchange, key } of messages.splice(0)) if (!exchange.ended) this.#oneWay.add(key);
    dropOldest(this.#oneWay, MAX_SHAPES);
  }

  #isBackground(shape: string, text: string, isIdle: boolean): boolean {
    const count = (this.#idleCounts.get(shape) ?? 0) + Number(isIdle);
    if (isIdle) dropOldest(this.#idleCounts.set(shape, count), MAX_SHAPES);
    return count >= 3 || (text.length < 100 && HEARTBEAT.test(text));
  }
}
