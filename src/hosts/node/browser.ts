import { copyFile, mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { advise, command } from '../../contracts/advice.ts';
import { Deadline } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import type {
  BrowserPort,
  CdpPayload,
  CdpSession,
  DocumentScreen,
  Download,
  ExtensionsPort,
  TabHandle,
} from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { isDiskFull } from '../../system/disk.ts';
import type { CdpConnection } from '../connection.ts';
import { extensionsOf } from './extensions.ts';
import { writeTo } from './files.ts';
import { IdleConnections } from './idle-connections.ts';
import { pagesOfPdf } from './pdf.ts';
import { Screens } from './screens.ts';

const VISIBILITY_MS = 500;
const FIRST_TAB_MS = 2000;

// trap-ok deadline: the driver bounds its calls of a port, with `tabs.inTime`.
/** The browser port, over a connection to the browser's own DevTools target. */
export class NodeBrowser implements BrowserPort {
  readonly borrowed: boolean;
  readonly visible: boolean;
  readonly extensions: ExtensionsPort;
  readonly pagesOfPdf = pagesOfPdf;
  readonly #root: CdpConnection['root'];
  readonly #folder: string;
  readonly #tabs = new Map<string, TabHandle>();
  readonly #downloads = new Map<string, (whole: boolean, bytes?: number) => void>();
  #capturing = false;
  readonly #onPopup: ((popup: TabHandle) => boolean)[] = [];
  readonly #onDownload: ((download: Download) => boolean)[] = [];
  readonly #onSharedWorker: ((session: CdpSession, url: string) => boolean)[] = [];
  readonly #screens: Screens;
  readonly #idleConnections: IdleConnections;
  #onEmpty: () => void = () => undefined;

  /** Downloads are kept under `folder`. */
  constructor(
    { root }: CdpConnection,
    { borrowed, visible, folder }: { borrowed: boolean; visible: boolean; folder: string },
  ) {
    this.visible = visible;
    this.extensions = extensionsOf(root);
    this.borrowed = borrowed;
    this.#root = root;
    this.#screens = new Screens(root);
    this.#idleConnections = new IdleConnections(root);
    this.#folder = folder;
    root.on(
      'Target.attachedToTarget',
      ({ sessionId, targetInfo: { targetId: id, type, url, openerId, subtype }, waitingForDebugger }) => {
        if (type === 'shared_worker') return this.#sharedWorkerStarted(sessionId, url, waitingForDebugger);
        if (type === 'browser' || type === 'other') return;
        const tab = { id, url, openerId, session: root.child(sessionId) };
        // A prerendered page is no tab.
        if (!subtype) this.#tabs.set(id, tab);
        tab.session.onEnd(() => this.#tabs.delete(id) && this.#tabs.size === 0 && this.#onEmpty());
        if (waitingForDebugger && (subtype || !this.#onPopup.some((take) => take(tab))))
          unawaited(tab.session.send('Runtime.runIfWaitingForDebugger'));
      },
    );
    root.on('Browser.downloadWillBegin', (event) => this.#downloadBegan(event));
    root.on('Browser.downloadProgress', ({ guid, state, totalBytes, receivedBytes }) => {
      if (state === 'inProgress') return;
      this.#downloads.get(guid)?.(state === 'completed', Math.max(totalBytes, receivedBytes));
      this.#downloads.delete(guid);
    });
    root.onEnd(() => {
      for (const finish of this.#downloads.values()) finish(false);
    });
  }

  /** Attaches to every tab, and to each new one before its first script. No domain is turned on in any of them. */
  async start(): Promise<void> {
    await this.#root.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'page' }, { type: 'shared_worker' }],
    });
    if (!this.borrowed) await this.#routeDownloads(true);
  }

  get connected(): boolean {
    return !this.#root.ended;
  }

  async tabs(): Promise<(TabHandle & { title: string })[]> {
    const { targetInfos } = await this.#root.send('Target.getTargets', {});
    // An extension's popup becomes a page only after it was created, and is not attached by itself.
    const strays = targetInfos.filter(
      ({ type, subtype, targetId }) => type === 'page' && !subtype && !this.#tabs.has(targetId),
    );
    await Promise.allSettled(
      strays.map(({ targetId }) => this.#root.send('Target.attachToTarget', { targetId, flatten: true })),
    );
    const infos = new Map(targetInfos.map((info) => [info.targetId, info]));
    return [...this.#tabs.values()].flatMap((tab) => {
      const info = infos.get(tab.id);
      return info && !info.url.startsWith('devtools:') ? { ...tab, url: info.url, title: info.title } : [];
    });
  }

  async activeTab(): Promise<TabHandle | undefined> {
    if (!this.borrowed) await new Deadline(FIRST_TAB_MS).poll(async () => this.#tabs.size > 0, 10);
    const tabs = await this.tabs();
    if (tabs.length < 2) return tabs[0];
    const scores = await Promise.all(tabs.map(prominenceOf));
    return tabs[scores.indexOf(Math.max(...scores))];
  }

  async newTab({ background = false } = {}): Promise<TabHandle> {
    const { targetId } = await this.#root.send('Target.createTarget', { url: 'about:blank', background });
    const tab = await new Deadline(FIRST_TAB_MS).poll(async () => this.#tabs.get(targetId), 10);
    if (tab) return tab;
    throw new SurefootError('failed', 'the browser opened no tab', {
      next: advise`Run ${command('stop')}, and start again.`,
    });
  }

  async bringToFront(targetId: string): Promise<void> {
    await this.#root.send('Target.activateTarget', { targetId }).catch((error) => {
      throw isGone(error)
        ? new SurefootError('lost', 'the tab has closed', { next: advise`Run ${command('tab')}.` })
        : error;
    });
  }

  async closeTab(targetId: string): Promise<void> {
    await this.#root.send('Target.closeTarget', { targetId }).catch((error) => isGone(error) || Promise.reject(error));
  }

  onPopup(listener: (popup: TabHandle) => boolean): void {
    this.#onPopup.unshift(listener);
  }

  screenDocuments(screen: DocumentScreen, pattern: string | undefined): Promise<void> {
    return this.#screens.set(screen, pattern);
  }

  onDownload(listener: (download: Download) => boolean): void {
    this.#onDownload.unshift(listener);
  }

  closeIdleConnections(): Promise<void> {
    return this.#idleConnections.close();
  }

  onSharedWorker(listener: (session: CdpSession, url: string) => boolean): void {
    this.#onSharedWorker.push(listener);
  }

  /** The last tab has closed. */
  onEmpty(listener: () => void): void {
    this.#onEmpty = listener;
  }

  async captureDownloads(capture: boolean): Promise<void> {
    if (this.borrowed) await this.#routeDownloads(capture);
  }

  #sharedWorkerStarted(sessionId: string, url: string, isWaiting: boolean): void {
    const session = this.#root.child(sessionId);
    if (this.#onSharedWorker.some((take) => take(session, url))) return;
    if (isWaiting) unawaited(session.send('Runtime.runIfWaitingForDebugger'));
    // A worker that is attached is kept alive.
    unawaited(this.#root.send('Target.detachFromTarget', { sessionId }));
  }

  async #routeDownloads(capture: boolean): Promise<void> {
    this.#capturing = capture;
    const downloadPath = join(this.#folder, 'incoming');
    await this.#root.send(
      'Browser.setDownloadBehavior',
      capture ? { behavior: 'allowAndName', downloadPath, eventsEnabled: true } : { behavior: 'default' },
    );
  }

  #downloadBegan({ guid, suggestedFilename: name, url, frameId }: CdpPayload<'Browser.downloadWillBegin'>): void {
    if (!this.#capturing) return;
    const incoming = join(this.#folder, 'incoming', guid);
    let size: number | undefined;
    const finished = new Promise<boolean>((resolve) =>
      this.#downloads.set(guid, (whole, bytes) => {
        size = bytes;
        resolve(whole);
      }),
    );
    // The protocol does not say why a download broke off.
    const lackedRoom = () => isDiskFull(this.#folder, size);
    const keep = async (destination?: string) => {
      const downloads = join(this.#folder, 'downloads');
      if (!destination) await mkdir(downloads, { recursive: true });
      const path = await writeTo(destination ?? downloads, name, (file) => copyFile(incoming, file));
      await rm(incoming, { force: true });
      return { path, bytes: (await stat(path)).size };
    };
    this.#onDownload.some((take) => take({ name, url, frameId, finished, lackedRoom, keep }));
  }
}

/** A tab may close itself at any moment. */
const isGone = (error: unknown) => messageOf(error).includes('No target with given id');

/** The protocol does not say which tab is active, so each is asked. One that is stuck is not waited for. */
async function prominenceOf({ session }: TabHandle): Promise<number> {
  const expression = "(document.visibilityState === 'visible') * 2 + document.hasFocus()";
  const answer = session.send('Runtime.evaluate', { expression }).then(
    ({ result }) => Number(result.value) || 0,
    () => 0,
  );
  return (await new Deadline(VISIBILITY_MS).allows(answer)) ? answer : 0;
}
