import { SurefootError } from '../../../contracts/errors.ts';
import type { BrowserPort, DocumentScreen, Download, ExtensionsPort, TabHandle } from '../../../contracts/ports.ts';
import { unawaited } from '../../../contracts/unawaited.ts';
import type { SentTab, ToGuest } from '../../bridge.ts';
import { CdpConnection, type CdpMessage, type Transport } from '../../connection.ts';
import { pagesOfPdf } from '../pdf.ts';
import { errorOf, type Line } from './line.ts';

type Kept = Awaited<ReturnType<Download['keep']>>;

/** One tab's DevTools session. */
class Channel {
  readonly connection: CdpConnection;
  readonly refused: Promise<SurefootError>;
  receive: (message: CdpMessage) => void = () => undefined;
  refuse: (why: SurefootError) => void = () => undefined;

  constructor(line: Line, channel: number) {
    const transport: Transport = {
      send: (message) => line.send({ kind: 'cdp', channel, message }),
      listen: (onMessage) => {
        this.receive = onMessage;
      },
      close: () => undefined,
    };
    this.connection = new CdpConnection(transport, () =>
      errorOf(line.isOpen ? { code: 'lost', message: 'the tab was closed', cause: 'tab-closed' } : line.loss),
    );
    this.refused = new Promise((resolve) => {
      this.refuse = resolve;
    });
  }
}

/** The browser port, over the bridge. The extension shows it only its own tab group. */
export class BridgedBrowser implements BrowserPort {
  readonly borrowed = true;
  readonly visible = true;
  readonly pagesOfPdf = pagesOfPdf;
  readonly #line: Line;
  readonly #channels = new Map<number, Channel>();
  readonly #onPopup: ((popup: TabHandle) => boolean)[] = [];
  readonly #onDownload: ((download: Download) => boolean)[] = [];
  readonly #screens = new Set<DocumentScreen>();
  readonly #downloads = new Map<number, (kept: Kept | undefined) => void>();

  constructor(line: Line) {
    this.#line = line;
    line.onMessage = (message) => this.#receive(message);
    const end = () => {
      for (const { connection } of this.#channels.values()) connection.close();
      for (const finish of this.#downloads.values()) finish(undefined);
    };
    unawaited(line.closed.then(end));
  }

  get connected(): boolean {
    return this.#line.isOpen;
  }

  get extensions(): ExtensionsPort {
    throw new SurefootError('failed', 'the extensions of your own Chrome cannot be managed from here');
  }

  async tabs(): Promise<(TabHandle & { title: string })[]> {
    return (await this.#line.call('tabs')).map((tab) => ({ ...this.#handleOf(tab), title: tab.title ?? '' }));
  }

  async activeTab(): Promise<TabHandle | undefined> {
    const tab = await this.#line.call('activeTab');
    return tab && this.#handleOf(tab);
  }

  async newTab(): Promise<TabHandle> {
    return this.#handleOf(await this.#line.call('newTab'));
  }

  /** The front is the user's. */
  async bringToFront(): Promise<void> {}

  closeTab(id: string): Promise<void> {
    return this.#line.call('closeTab', id);
  }

  onPopup(listener: (popup: TabHandle) => boolean): void {
    this.#onPopup.unshift(listener);
  }

  onDownload(listener: (download: Download) => boolean): void {
    this.#onDownload.unshift(listener);
  }

  async screenDocuments(screen: DocumentScreen, pattern: string | undefined): Promise<void> {
    if (pattern) this.#screens.add(screen);
    else this.#screens.delete(screen);
  }

  captureDownloads(capture: boolean): Promise<void> {
    return this.#line.call('captureDownloads', capture);
  }

  #handleOf({ channel, title, ...tab }: SentTab): TabHandle {
    const { connection, refused } = this.#channel(channel);
    return { ...tab, session: connection.root, refused };
  }

  #channel(number: number): Channel {
    const channel = this.#channels.get(number) ?? new Channel(this.#line, number);
    this.#channels.set(number, channel);
    return channel;
  }

  #receive(news: ToGuest): void {
    if (news.kind === 'cdp') {
      this.#channels.get(news.channel)?.receive({ ...news.message, error: news.failure && errorOf(news.failure) });
    } else if (news.kind === 'tab-refused') {
      this.#channel(news.channel).refuse(errorOf(news.why));
    } else if (news.kind === 'tab-ended') {
      this.#channel(news.channel).connection.close();
    } else if (news.kind === 'popup') {
      const popup = this.#handleOf(news.tab);
      if (this.#onPopup.some((take) => take(popup))) unawaited(this.#line.call('keepPopup', popup.id));
    } else if (news.kind === 'address') {
      for (const screen of this.#screens) screen.mayLoad(news.id, news.url);
    } else if (news.kind === 'download') {
      this.#downloadBegan(news);
    } else if (news.kind === 'downloaded') {
      this.#downloads.get(news.id)?.(news.kept);
      this.#downloads.delete(news.id);
    }
  }

  /** Chrome saves the file where its user has told it to. */
  #downloadBegan({ id, name, url, frameId }: ToGuest & { kind: 'download' }): void {
    const kept = new Promise<Kept | undefined>((resolve) => this.#downloads.set(id, resolve));
    const download = { name, url, frameId, finished: kept.then(Boolean), keep: () => kept as Promise<Kept> };
    this.#onDownload.some((take) => take(download));
  }
}
