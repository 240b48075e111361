// Chrome saves a download where the user has told it to. A tab tells of its own downloads; one that starts in a new
// tab is seen only through `chrome.downloads`, which needs the user's permission.
import { Deadline } from '../../contracts/deadline.ts';
import type { Download } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { inDownloads, nameOfPath } from './files.ts';
import type { Links } from './links.ts';

/** How long to wait for a tab to report a download as its own. */
const OWN_MS = 300;
const POLL_MS = 100;
const MAX_TOLD = 20;

export class Downloads {
  readonly listeners: ((download: Download) => boolean)[] = [];
  readonly #links: Links;
  readonly #openerId: () => string | undefined;
  /** By id. Each gets the size of the file, if it came whole. */
  readonly #running = new Map<string, (bytes: number | undefined) => void>();
  /** Those that a tab has told of, and `chrome.downloads` has not. */
  #told: { guid: string; url: string }[] = [];
  #captures = 0;
  #listens = false;

  constructor(links: Links, openerId: () => string | undefined) {
    this.#links = links;
    this.#openerId = openerId;
    links.on('Page.downloadWillBegin', ({ guid, url, suggestedFilename }, tabId) => {
      if (this.#running.has(guid)) return;
      if (this.#captures > 0) this.#told = [...this.#told.slice(1 - MAX_TOLD), { guid, url }];
      const size = new Promise<number | undefined>((resolve) => this.#running.set(guid, resolve));
      this.#offer({ name: suggestedFilename, url, frameId: links.idOf(tabId) ?? '' }, size);
    });
    links.on('Page.downloadProgress', ({ guid, state, receivedBytes }) => {
      if (state !== 'inProgress') this.#end(guid, state === 'completed' ? receivedBytes : undefined);
    });
  }

  /** Lanes capture side by side. */
  capture(capture: boolean): void {
    this.#captures += capture ? 1 : -1;
    if (this.#listens || !chrome.downloads) return;
    this.#listens = true;
    this.#links.listen(chrome.downloads.onCreated, (item) => this.#captures > 0 && unawaited(this.#created(item)));
  }

  async #created({ id, finalUrl: url, state }: chrome.downloads.DownloadItem): Promise<void> {
    // Chrome also announces the old ones, when it first reads its history.
    if (state !== 'in_progress') return;
    const told = await new Deadline(OWN_MS).poll(async () => this.#told.find((each) => each.url === url));
    if (told) {
      this.#told = this.#told.filter((each) => each !== told);
      // A tab that closes, as one opened for a download does, never tells of its end.
      return this.#end(told.guid, await this.#sizeOf(id));
    }
    // If the page has opened no new tab, the user started this download.
    const frameId = this.#openerId();
    if (!frameId) return;
    const [{ filename = '' } = {}] = await chrome.downloads.search({ id });
    this.#offer({ name: nameOfPath(filename) || 'the file', url, frameId }, this.#sizeOf(id));
  }

  #end(guid: string, bytes: number | undefined): void {
    this.#running.get(guid)?.(bytes);
    this.#running.delete(guid);
  }

  async #sizeOf(id: number): Promise<number | undefined> {
    while (!this.#links.closed) {
      const [item] = await chrome.downloads.search({ id });
      if (item?.state !== 'in_progress') return item?.state === 'complete' ? item.fileSize : undefined;
      await new Deadline(POLL_MS).sleep(POLL_MS);
    }
    return undefined;
  }

  #offer(file: Pick<Download, 'name' | 'url' | 'frameId'>, size: Promise<number | undefined>): void {
    const keep = async () => {
      // Chrome gives it another name if its own is taken.
      const latest = await chrome.downloads?.search({ orderBy: ['-startTime'], limit: MAX_TOLD });
      const { filename = file.name } = latest?.find(({ finalUrl }) => finalUrl === file.url) ?? {};
      return { path: inDownloads(nameOfPath(filename) || file.name), bytes: (await size) ?? 0 };
    };
    const download = { ...file, finished: size.then((bytes) => bytes !== undefined), keep };
    this.listeners.some((take) => take(download));
  }
}
