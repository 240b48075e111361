// The browser as one guest has it: the panel's own port, kept to the guest's tab group, with its sessions on numbered channels.
import { adviceIn } from '../../../contracts/advice.ts';
import { messageOf, SurefootError } from '../../../contracts/errors.ts';
import type { CdpMethod, CdpSession, Download, TabHandle } from '../../../contracts/ports.ts';
import { unawaited } from '../../../contracts/unawaited.ts';
import type { Calls, Failure, SentTab, ToGuest } from '../../bridge.ts';
import type { CdpMessage } from '../../connection.ts';
import { ChromeBrowser } from '../browser.ts';
import { tabClosed } from '../debugger.ts';
import { Links } from '../links.ts';
import { TabGroup } from './group.ts';

/** The tabs that guests have opened, which a later guest of the same name may navigate. */
const opened = new Set<number>();

export function failureOf(error: unknown): Failure {
  if (!(error instanceof SurefootError)) return { code: 'failed', message: messageOf(error) };
  return { code: error.code, message: error.message, cause: error.advice.cause, next: adviceIn(error.advice) };
}

export class LentBrowser implements Omit<Calls, 'ask' | 'withdraw'> {
  readonly #say: (message: ToGuest) => void;
  readonly #links: Links;
  readonly #group: TabGroup;
  readonly #browser: ChromeBrowser;
  readonly #channels = new Map<CdpSession, number>();
  readonly #sessions = new Map<number, CdpSession>();
  #lastId = 0;

  constructor(title: string, say: (message: ToGuest) => void, onCancelled: () => void) {
    this.#say = say;
    this.#links = new Links(opened, onCancelled);
    this.#group = new TabGroup(title, this.#links);
    this.#browser = new ChromeBrowser(this.#links, this.#group);
    this.#links.onAny((message, session) => {
      const channel = this.#channels.get(session);
      if (channel) say({ kind: 'cdp', channel, message });
    });
    // Only the guest can tell whether it wants a popup, and it says so with `keepPopup`.
    this.#browser.onPopup((popup) => {
      say({ kind: 'popup', tab: this.#sent(popup) });
      return false;
    });
    this.#browser.onDownload((download) => {
      unawaited(this.#tellOf(download));
      return true;
    });
    const mayLoad = (id: string, url: string) => {
      say({ kind: 'address', id, url });
      return true;
    };
    unawaited(this.#browser.screenDocuments({ mayLoad }, '*'));
  }

  async tabs(): Promise<SentTab[]> {
    return (await this.#browser.tabs()).map((tab) => this.#sent(tab));
  }

  async activeTab(): Promise<SentTab | undefined> {
    const tab = await this.#browser.activeTab();
    return tab && this.#sent(tab);
  }

  async newTab(): Promise<SentTab> {
    return this.#sent(await this.#browser.newTab());
  }

  closeTab(id: string): Promise<void> {
    return this.#browser.closeTab(id);
  }

  async keepPopup(id: string): Promise<void> {
    const tabId = this.#links.tabIdOf(id);
    if (tabId === undefined) return;
    opened.add(tabId);
    await this.#group.addPopup(tabId);
  }

  captureDownloads(capture: boolean): Promise<void> {
    return this.#browser.captureDownloads(capture);
  }

  async forward(channel: number, { id, sessionId, method, params }: CdpMessage): Promise<void> {
    try {
      const tab = this.#sessions.get(channel);
      if (!tab) throw tabClosed();
      const result = await (sessionId ? tab.child(sessionId) : tab).send(method as CdpMethod, params as never);
      this.#say({ kind: 'cdp', channel, message: { id, sessionId, result } });
    } catch (error) {
      this.#say({ kind: 'cdp', channel, message: { id, sessionId }, failure: failureOf(error) });
    }
  }

  /** The tabs stay open. */
  giveBack(): Promise<void> {
    return this.#links.close();
  }

  #sent({ session, refused, ...tab }: TabHandle): SentTab {
    const known = this.#channels.get(session);
    if (known) return { ...tab, channel: known };
    const channel = ++this.#lastId;
    this.#channels.set(session, channel);
    this.#sessions.set(channel, session);
    session.onEnd(() => {
      this.#channels.delete(session);
      this.#sessions.delete(channel);
      this.#say({ kind: 'tab-ended', channel });
    });
    if (refused) unawaited(refused.then((why) => this.#say({ kind: 'tab-refused', channel, why: failureOf(why) })));
    return { ...tab, channel };
  }

  async #tellOf({ name, url, frameId, finished, keep }: Download): Promise<void> {
    const id = ++this.#lastId;
    this.#say({ kind: 'download', id, name, url, frameId });
    this.#say({ kind: 'downloaded', id, kept: (await finished) ? await keep() : undefined });
  }
}
