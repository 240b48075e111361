// The protocol has no call that closes idle connections. Chrome's own network page has, so it is kept open, hidden.
import { Deadline } from '../../contracts/deadline.ts';
import type { CdpSession } from '../../contracts/ports.ts';

const LOAD_MS = 5000;
/**
 * The command that closes them has no reply. The query after it uses the same channel, so its reply shows that they are
 * closed.
 */
const CLOSE = `import('chrome://resources/js/cr.js').then(({ sendWithPromise }) => {
  chrome.send('closeIdleSockets');
  return sendWithPromise('hstsQuery', 'localhost');
})`;

export class IdleConnections {
  readonly #root: CdpSession;
  #page: Promise<CdpSession> | undefined;

  constructor(root: CdpSession) {
    this.#root = root;
  }

  async close(): Promise<void> {
    this.#page ??= this.#open();
    await (await this.#page).send('Runtime.evaluate', { expression: CLOSE, awaitPromise: true });
  }

  async #open(): Promise<CdpSession> {
    const url = 'chrome://net-internals/';
    const { targetId } = await this.#root.send('Target.createTarget', { url, hidden: true, background: true });
    const { sessionId } = await this.#root.send('Target.attachToTarget', { targetId, flatten: true });
    const page = this.#root.child(sessionId);
    page.onEnd(() => {
      this.#page = undefined;
    });
    const expression = "document.readyState !== 'loading' && location.href !== 'about:blank'";
    const isLoaded = () =>
      page.send('Runtime.evaluate', { expression }).then(
        ({ result }) => result.value === true,
        () => false,
      );
    await new Deadline(LOAD_MS).poll(isLoaded, 10);
    return page;
  }
}
