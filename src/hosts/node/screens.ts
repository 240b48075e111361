// Pauses the requests for documents in the whole browser, so that their addresses can be checked before they load.
import type { CdpSession, DocumentScreen } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';

export class Screens {
  readonly #root: CdpSession;
  readonly #patterns = new Map<DocumentScreen, string>();
  #session: Promise<CdpSession> | undefined;

  constructor(root: CdpSession) {
    this.#root = root;
  }

  // trap-ok deadline: the session races it.
  async set(screen: DocumentScreen, pattern: string | undefined): Promise<void> {
    if (pattern) this.#patterns.set(screen, pattern);
    else this.#patterns.delete(screen);
    this.#session ??= this.#attach();
    const session = await this.#session;
    const patterns = [...this.#patterns.values()].map((urlPattern) => ({
      urlPattern,
      resourceType: 'Document' as const,
    }));
    await (patterns.length > 0 ? session.send('Fetch.enable', { patterns }) : session.send('Fetch.disable'));
  }

  /** A session of its own, since signing in to a proxy takes the root's Fetch domain. */
  async #attach(): Promise<CdpSession> {
    const session = this.#root.child((await this.#root.send('Target.attachToBrowserTarget')).sessionId);
    session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
      const answers = [...this.#patterns.keys()].map((screen) => screen.mayLoad(frameId, request.url));
      unawaited(
        answers.includes(false)
          ? session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' })
          : session.send('Fetch.continueRequest', { requestId }),
      );
    });
    return session;
  }
}
