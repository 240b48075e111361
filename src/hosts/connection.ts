import { advise, command } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { CdpEvent, CdpMethod, CdpParams, CdpPayload, CdpResult, CdpSession } from '../contracts/ports.ts';

/** Carries whole messages. */
export interface Transport {
  send(message: CdpMessage & { method: string }): void;
  listen(onMessage: (message: CdpMessage) => void, onClose: () => void): void;
  close(): void;
}

export interface CdpMessage {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

const browserGone = () =>
  new SurefootError('lost', 'the browser has gone', { next: advise`Run ${command('open URL')} to start it again.` });
const pageGone = () =>
  new SurefootError('lost', 'the page closed or was replaced', {
    next: advise`Run ${command('snapshot')} to see what is there now.`,
  });

/** A DevTools connection to a browser or to one tab, with flattened sessions. */
export class CdpConnection {
  readonly root: Session;
  readonly #transport: Transport;
  readonly #sessions = new Map<string | undefined, Session>();
  readonly #whyEnded: () => SurefootError;
  #lastId = 0;

  constructor(transport: Transport, whyEnded = browserGone) {
    this.#whyEnded = whyEnded;
    this.#transport = transport;
    this.root = this.#open(undefined);
    transport.listen(
      (message) => this.#receive(message),
      () => this.root.end(),
    );
  }

  close(): void {
    this.#transport.close();
    this.root.end();
  }

  #open(sessionId: string | undefined): Session {
    const session = new Session(
      (method, params) => {
        this.#transport.send({ id: ++this.#lastId, sessionId, method, params });
        return this.#lastId;
      },
      (id) => this.#open(id),
      () => (this.root.ended ? this.#whyEnded() : pageGone()),
    );
    this.#sessions.set(sessionId, session);
    session.onEnd(() => this.#sessions.delete(sessionId));
    return session;
  }

  #receive(message: CdpMessage): void {
    this.#sessions.get(message.sessionId)?.receive(message);
  }
}

class Session implements CdpSession {
  ended = false;
  readonly #write: (method: string, params: unknown) => number;
  readonly #openChild: (sessionId: string) => Session;
  readonly #lost: () => SurefootError;
  readonly #calls = new Map<number, { method: string; resolve(result: never): void; reject(error: Error): void }>();
  readonly #listeners = new Map<string, Set<(payload: never) => void>>();
  readonly #children = new Map<string, Session>();
  readonly #onEnd: (() => void)[] = [];

  constructor(
    write: (method: string, params: unknown) => number,
    openChild: (sessionId: string) => Session,
    lost: () => SurefootError,
  ) {
    this.#write = write;
    this.#openChild = openChild;
    this.#lost = lost;
    // A call to a tab that closes itself gets no answer, so the session's end must answer it.
    this.on('Target.detachedFromTarget', ({ sessionId }) => {
      this.#children.get(sessionId)?.end();
      this.#children.delete(sessionId);
    });
  }

  send<M extends CdpMethod>(method: M, ...[params]: CdpParams<M>): Promise<CdpResult<M>> {
    if (this.ended) return Promise.reject(this.#lost());
    return new Promise((resolve, reject) => this.#calls.set(this.#write(method, params), { method, resolve, reject }));
  }

  on<E extends CdpEvent>(event: E, listener: (payload: CdpPayload<E>) => void): () => void {
    const listeners = this.#listeners.get(event) ?? new Set();
    this.#listeners.set(event, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  onEnd(listener: () => void): void {
    if (this.ended) queueMicrotask(listener);
    else this.#onEnd.push(listener);
  }

  child(sessionId: string): Session {
    const child = this.#children.get(sessionId) ?? this.#openChild(sessionId);
    this.#children.set(sessionId, child);
    return child;
  }

  receive({ id, method, params, result, error }: CdpMessage): void {
    if (method) for (const listener of this.#listeners.get(method) ?? []) listener(params as never);
    const call = this.#calls.get(id ?? 0);
    this.#calls.delete(id ?? 0);
    if (!call) return;
    if (!error) call.resolve(result as never);
    else if (error instanceof SurefootError) call.reject(error);
    else if (/closed|Session with given id not found|Not attached/i.test(error.message)) call.reject(this.#lost());
    else call.reject(new SurefootError('failed', `Chrome refused ${call.method}: ${error.message}`));
  }

  end(): void {
    if (this.ended) return;
    this.ended = true;
    for (const child of this.#children.values()) child.end();
    for (const listener of this.#onEnd) listener();
    for (const call of this.#calls.values()) call.reject(this.#lost());
    this.#calls.clear();
  }
}
