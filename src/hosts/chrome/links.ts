// The debugger's connections to the tabs of one task or batch, and Chrome's events about those tabs.
import type { SurefootError } from '../../contracts/errors.ts';
import type { CdpEvent, CdpPayload, CdpSession, TabHandle } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { CdpMessage } from '../connection.ts';
import { cancelled, DebuggerLink } from './debugger.ts';

interface Source<Listener> {
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;
}

export class Links {
  closed = false;
  wereCancelled = false;
  /** The tabs that Surefoot has opened, in this piece of work or an earlier one. */
  readonly opened: Set<number>;
  readonly #links = new Set<DebuggerLink>();
  /** The driver knows a tab by its target's id, which is also that of its top frame. */
  readonly #tabIds = new Map<string, number>();
  readonly #undo: (() => void)[] = [];

  constructor(opened: Set<number>, onCancelled: () => void) {
    this.opened = opened;
    this.listen(chrome.debugger.onEvent, ({ tabId, sessionId }, method, params) =>
      this.#attachedTo(tabId)?.receive({ sessionId, method, params }),
    );
    this.listen(chrome.debugger.onDetach, ({ tabId }, reason) => {
      if (reason !== 'canceled_by_user') return unawaited(this.#attachedTo(tabId)?.lose() ?? Promise.resolve());
      if (this.wereCancelled) return;
      this.wereCancelled = true;
      for (const link of this.#links) link.refuse(cancelled());
      onCancelled();
    });
    this.listen(chrome.tabs.onRemoved, (tabId) => {
      opened.delete(tabId);
      for (const link of this.#links) if (link.tabId === tabId) unawaited(link.close());
    });
  }

  /** A tab that refused us gets a new link, since it may show another page by now. */
  to(tabId: number): DebuggerLink {
    const known = [...this.#links].find((link) => link.tabId === tabId && !link.isSpent);
    if (known) return known;
    const link = new DebuggerLink(tabId);
    this.#links.add(link);
    link.session.onEnd(() => this.#links.delete(link));
    if (this.wereCancelled) link.refuse(cancelled());
    if (this.closed) unawaited(link.close());
    return link;
  }

  handleOf({ tabId, session, refused }: DebuggerLink, id: string, url: string): TabHandle {
    if (!this.#tabIds.has(id)) session.onEnd(() => this.#tabIds.delete(id));
    this.#tabIds.set(id, tabId);
    return { id, url, session, refused, runs: true, isOurs: this.opened.has(tabId) };
  }

  tabIdOf(id: string): number | undefined {
    return this.#tabIds.get(id);
  }

  idOf(tabId: number): string | undefined {
    return [...this.#tabIds].find(([, each]) => each === tabId)?.[0];
  }

  /** Listens until `close`. */
  listen<Listener>(source: Source<Listener>, listener: NoInfer<Listener>): void {
    source.addListener(listener);
    this.#undo.push(() => source.removeListener(listener));
  }

  /** Listens to every frame of every attached tab. */
  on<E extends CdpEvent>(event: E, listener: (payload: CdpPayload<E>, tabId: number) => void): void {
    this.listen(chrome.debugger.onEvent, ({ tabId }, method, params) => {
      const link = method === event && this.#attachedTo(tabId);
      if (link) listener(params as CdpPayload<E>, link.tabId);
    });
  }

  /** Hears every event of every attached tab, with that tab's own session. */
  onAny(listener: (event: CdpMessage, session: CdpSession) => void): void {
    this.listen(chrome.debugger.onEvent, ({ tabId, sessionId }, method, params) => {
      const link = this.#attachedTo(tabId);
      if (link) listener({ sessionId, method, params }, link.session);
    });
  }

  /** Lets go of one tab, and fails whatever is still asked of it. */
  refuse(tabId: number, why: SurefootError): void {
    for (const link of this.#links) if (link.tabId === tabId && !link.isSpent) link.refuse(why);
  }

  /** Lets go of every tab, which takes Chrome's bar away. */
  async close(): Promise<void> {
    this.closed = true;
    for (const undo of this.#undo) undo();
    await Promise.all([...this.#links].map((link) => link.close()));
  }

  /** Every page of the extension hears of every tab, also of those that another panel works in. */
  #attachedTo(tabId: number | undefined): DebuggerLink | undefined {
    return [...this.#links].find((link) => link.tabId === tabId && link.isAttached);
  }
}
