// A tab's DevTools session over `chrome.debugger`. It attaches at the first call, since Chrome shows a bar meanwhile.
import { type Cause, messageOf, SurefootError } from '../../contracts/errors.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { CdpConnection, type CdpMessage } from '../connection.ts';
import { handOver } from './attachments.ts';
import { claim, detach } from './claims.ts';

const refusal = (message: string, cause: Cause, next = 'Open another page.') =>
  new SurefootError('refused', message, { cause, next });

export const cancelled = () =>
  refusal('the user cancelled the debugging', 'debugging-cancelled', 'Do not try another way.');
export const tabClosed = () => new SurefootError('lost', 'the tab was closed', { cause: 'tab-closed' });

export const exists = (tabId: number) => tabOf(tabId).then(Boolean);

/** Nothing, if it has closed. */
export const tabOf = async (tabId: number | undefined): Promise<chrome.tabs.Tab | undefined> =>
  tabId === undefined ? undefined : chrome.tabs.get(tabId).catch(() => undefined);

function command(target: chrome.debugger.DebuggerSession, method: string, params?: Record<string, unknown>) {
  const handed = handOver(method, params, (...call) => chrome.debugger.sendCommand(target, ...call));
  if (handed) return handed;
  const url = String(params?.url);
  // A blank page takes on the origin of whoever asks for it, which must not be the extension's.
  return method === 'Page.navigate' && /^about:blank\b/i.test(url)
    ? chrome.debugger.sendCommand(target, 'Runtime.evaluate', { expression: `location.assign(${JSON.stringify(url)})` })
    : chrome.debugger.sendCommand(target, method, params);
}

export class DebuggerLink {
  readonly tabId: number;
  readonly session: CdpSession;
  /** Settles if Chrome keeps us out of a tab that is still open. The link is of no more use then. */
  readonly refused: Promise<SurefootError>;
  isAttached = false;
  readonly #connection: CdpConnection;
  #refusal: SurefootError | undefined;
  #onRefusal: (why: SurefootError) => void = () => undefined;
  #receive: (message: CdpMessage) => void = () => undefined;
  #attaching: Promise<void> | undefined;
  #claim: ReturnType<typeof claim> | undefined;
  #leaving: Promise<void> | undefined;

  constructor(tabId: number) {
    this.tabId = tabId;
    this.refused = new Promise((resolve) => {
      this.#onRefusal = resolve;
    });
    const listen = (onMessage: (message: CdpMessage) => void) => {
      this.#receive = onMessage;
    };
    const send = (call: CdpMessage & { method: string }) => unawaited(this.#send(call));
    this.#connection = new CdpConnection({ send, listen, close: () => undefined }, tabClosed);
    this.session = this.#connection.root;
  }

  get isSpent(): boolean {
    return this.#leaving !== undefined;
  }

  receive(event: CdpMessage): void {
    this.#receive(event);
  }

  refuse(why: SurefootError): void {
    this.#refusal ??= why;
    this.#onRefusal(why);
    unawaited(this.#leave());
  }

  /** Chrome gives the same reason for a tab that has closed, and for one that has gone where we may not follow. */
  async lose(): Promise<void> {
    if (await exists(this.tabId))
      this.refuse(refusal('Chrome does not let extensions work on this page', 'off-limits'));
    else await this.close();
  }

  close(): Promise<void> {
    const leaving = this.#leave();
    this.#connection.close();
    return leaving;
  }

  async #send({ id, sessionId, method, params }: CdpMessage & { method: string }): Promise<void> {
    try {
      this.#attaching ??= this.#attach();
      await this.#attaching;
      if (this.isSpent) throw this.#refusal;
      const result = await command({ tabId: this.tabId, sessionId }, method, params as Record<string, unknown>);
      this.#receive({ id, sessionId, result: result ?? {} });
    } catch (error) {
      // The protocol's errors come as JSON. Any other is the extension API's, which has lost the tab.
      const text = messageOf(error);
      const isProtocols = text.startsWith('{');
      if (!isProtocols && !this.isSpent) await this.lose();
      this.#receive({ id, sessionId, error: isProtocols ? JSON.parse(text) : this.#refusal });
    }
  }

  async #attach(): Promise<void> {
    if (this.isSpent) return;
    this.#claim = claim(this.tabId);
    if (!(await this.#claim))
      return this.refuse(refusal('Surefoot is working in this tab from another window', 'tab-in-use'));
    const attach = () => chrome.debugger.attach({ tabId: this.tabId }, '1.3');
    // A panel that crashed may have left the extension attached.
    await attach().catch(() => detach(this.tabId).then(attach));
    this.isAttached = !this.isSpent;
  }

  #leave(): Promise<void> {
    this.isAttached = false;
    this.#leaving ??= Promise.allSettled([this.#attaching]).then(async () => {
      const giveUp = await this.#claim;
      if (giveUp) await detach(this.tabId);
      giveUp?.();
    });
    return this.#leaving;
  }
}
