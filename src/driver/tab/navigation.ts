import type { Protocol } from 'devtools-protocol';
import type { CdpSession } from '../../contracts/ports.ts';

/** A page may ask for a navigation that never starts: `mailto:`, or one that it intercepts itself. */
const START_GRACE_MS = 300;
const POPUP_START_MS = 1000;
const MAX_TRAIL = 5;
const STATUS = "performance.getEntriesByType('navigation')[0].responseStatus";

/** Where a tab's top frame is, and whether it is on its way elsewhere. */
export class Navigation {
  url: string;
  /** The addresses that it showed before this one, the latest last, less the answers to forms. */
  trail: string[] = [];
  /** When the document arrived, in milliseconds since the epoch. */
  arrivedAt = 0;
  /** Counts the documents that the tab has shown. */
  documents = 0;
  status: number | undefined;
  /** The method of the request that brought the document. */
  method = 'GET';
  /** The browser shows an error page of its own, for want of an answer or of a body. */
  showsOwnPage = false;
  /** Why there was no answer. */
  error: string | undefined;
  #leaving:
    | { url: string; until: number; requestId?: string; method?: string; status?: number; error?: string }
    | undefined;

  constructor(session: CdpSession, topFrameId: string, url: string) {
    this.url = url;
    const isTop = (frameId: string | undefined) => frameId === topFrameId;
    session.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (isTop(frameId) && disposition === 'currentTab' && !this.destination) this.expect(url);
    });
    session.on('Page.frameStartedNavigating', ({ frameId, url, navigationType, loaderId }) => {
      if (!isTop(frameId) || /sameDocument/i.test(navigationType)) return;
      this.#leaving = { url, until: Number.POSITIVE_INFINITY, requestId: loaderId };
    });
    session.on('Network.requestWillBeSent', ({ frameId, type, request, requestId }) => {
      if (isTop(frameId) && type === 'Document')
        this.#leaving = { url: request.url, until: Number.POSITIVE_INFINITY, requestId, method: request.method };
    });
    session.on('Network.responseReceived', ({ requestId, response }) => {
      if (this.#leaving?.requestId === requestId) this.#leaving.status = response.status;
    });
    session.on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
      if (this.#leaving?.requestId !== requestId) return;
      if (canceled) this.stay();
      else this.#leaving.error = errorText.replace('net::', '');
    });
    session.on('Page.frameNavigated', ({ frame }) => {
      if (isTop(frame.id)) this.#arrive(frame);
    });
    session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      if (!isTop(frameId)) return;
      this.#moveTo(url);
      if (!this.#leaving?.requestId) this.stay();
    });
    session.on('Page.frameStoppedLoading', ({ frameId }) => {
      if (isTop(frameId) && this.#leaving?.requestId) this.stay();
    });
  }

  /** The address of a navigation that has not committed. */
  get destination(): string | undefined {
    return this.#leaving && performance.now() < this.#leaving.until ? this.#leaving.url : undefined;
  }

  expect(url: string, withinMs = START_GRACE_MS): void {
    this.#leaving = { url, until: performance.now() + withinMs };
  }

  stay(): void {
    this.#leaving = undefined;
  }

  /** Reads the state of a tab that began loading before we attached. Chrome answers once any navigation has ended. */
  async catchUp(session: CdpSession): Promise<void> {
    // trap-ok deadline: no command waits for this method.
    const [{ frameTree }, { result }] = await Promise.all([
      session.send('Page.getFrameTree'),
      session.send('Runtime.evaluate', { expression: STATUS }),
    ]).finally(() => {
      if (this.#leaving && !this.#leaving.requestId) this.expect(this.#leaving.url, POPUP_START_MS);
    });
    const { frame } = frameTree;
    if (!frame.url && this.url !== 'about:blank') return;
    if (this.documents === 0) {
      const onward = (this.#leaving?.requestId ?? frame.loaderId) === frame.loaderId ? undefined : this.#leaving;
      this.#arrive(frame);
      this.#leaving = onward;
    }
    this.status ??= Number(result.value) || undefined;
  }

  #moveTo(url: string): void {
    if (url !== this.url && this.method === 'GET') this.trail = [...this.trail.slice(1 - MAX_TRAIL), this.url];
    this.url = url;
  }

  #arrive(frame: Protocol.Page.Frame): void {
    this.documents++;
    this.arrivedAt = Date.now();
    this.#moveTo(frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? ''));
    this.showsOwnPage = frame.unreachableUrl !== undefined;
    this.status = this.#leaving?.status;
    this.method = this.#leaving?.method ?? 'GET';
    this.error = frame.unreachableUrl && this.status === undefined ? (this.#leaving?.error ?? 'failed') : undefined;
    this.stay();
  }
}
