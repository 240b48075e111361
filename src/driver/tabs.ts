import { advise, command, flag } from '../contracts/advice.ts';
import type { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import type { Fact } from '../contracts/facts.ts';
import { dropOldest } from '../contracts/oldest.ts';
import type { BrowserPort, Download, TabHandle } from '../contracts/ports.ts';
import { unawaited } from '../contracts/unawaited.ts';
import type { Fence } from './fence.ts';
import { Strays } from './strays.ts';
import { type Fitting, Tab } from './tab.ts';
import { originOf, showUrl } from './urls.ts';

const MAX_ORIGINS = 100;
/** A tab that is stuck never gets ready, and `open` must still be able to leave it. */
const READY_MS = 1500;
/** A tab may outlive the order to close, as when a new document commits meanwhile, and is then told again. */
const CLOSE_MS = 2000;
const BLANK = /^(about:blank|chrome:\/\/new-?tab(-page)?\/?|)$/;

function isBlank(tab: Tab): boolean {
  return BLANK.test(tab.navigation.url);
}

export interface ListedTab {
  /** It stays the same while the tab is open, and is not given to another. */
  id: number;
  title: string;
  url: string;
  current: boolean;
  handle: TabHandle;
}

/** The session's tabs, and which of them is current. */
export class Tabs {
  readonly browser: BrowserPort;
  readonly fence: Fence;
  readonly strays: Strays;
  /** Downloads that have begun and that no reply has told of. */
  readonly downloads: Download[] = [];
  /** The web origins that its tabs have shown, the latest last. */
  readonly origins = new Set<string>();
  /** The current tab is last. When it closes, the one before it is current again. */
  #stack: Tab[] = [];
  #events: (() => Fact)[] = [];
  /** A tab that was the user's before the session began, and that `open` therefore leaves as it is. */
  #usersTab: Tab | undefined;
  #followsPopupsUntil = 0;
  #started = false;
  #mayTakeActive: boolean;
  #lastNumber = 0;
  readonly #numbers = new Map<string, number>();
  readonly #fittings: Fitting[];

  constructor(browser: BrowserPort, fence: Fence, fittings: Fitting[], { isLane }: { isLane: boolean }) {
    // The active tab is the main lane's.
    this.#mayTakeActive = !isLane;
    this.fence = fence;
    this.strays = new Strays(browser, fence);
    this.#fittings = fittings;
    this.browser = browser;
    browser.onPopup((popup) => this.#popupOpened(popup));
    browser.onSharedWorker?.((session, url) => {
      const tab = this.#stack.findLast(({ navigation }) => originOf(navigation.url) === originOf(url));
      tab?.followWorker(session, 'shared_worker');
      return tab !== undefined;
    });
    browser.onDownload((download) => {
      const isOurs = !isLane || this.#stack.some(({ id }) => id === download.frameId);
      if (isOurs) this.downloads.push(download);
      return isOurs;
    });
  }

  get current(): Tab {
    const tab = this.#stack.at(-1);
    if (tab) return tab;
    const what = this.browser.connected ? 'the tab was closed' : 'the browser has gone';
    throw new SurefootError('lost', what, {
      next: advise`Run ${command('open URL')} to go on.`,
      cause: this.browser.connected ? 'tab-closed' : undefined,
    });
  }

  /** The tabs that are followed: those that have been the current one. */
  get all(): readonly Tab[] {
    return this.#stack;
  }

  get isEmpty(): boolean {
    return this.#stack.length === 0;
  }

  /** Whether there is only a blank tab, with nothing on its way. A blank popup may yet be written by its opener. */
  get showsNothing(): boolean {
    return this.#stack.length === 1 && isBlank(this.current) && !this.current.navigation.destination;
  }

  /** Makes sure that there is a current tab. */
  async ready(deadline: Deadline): Promise<void> {
    if (!this.isEmpty) return this.current.refusal && this.#tryAgain(this.current, deadline);
    const inFront = this.#mayTakeActive ? await this.inTime(this.browser.activeTab(), deadline) : undefined;
    // A lane may have begun meanwhile.
    const active = this.#mayTakeActive ? inFront : undefined;
    const tab = this.#adopt(active ?? (await this.inTime(this.browser.newTab(), deadline)));
    if (active && this.browser.borrowed && !active.isOurs) this.#usersTab = tab;
    if (this.#started) this.#events.push(() => ({ kind: 'tab-taken', why: 'none-left', tab: tab.number }));
    this.#started = true;
    this.#mayTakeActive = false;
    await deadline.within(READY_MS).allows(tab.ready);
  }

  /** Once there is another lane, the active tab may be that lane's. */
  leaveActiveTab(): void {
    this.#mayTakeActive = false;
  }

  /** The tab that `open` may navigate: a new one if the current one is the user's, out of reach, or `stuck`. */
  async forOpening(deadline: Deadline, stuck = false): Promise<Tab> {
    const old = this.current;
    const isUsers = old.refusal !== undefined || (old === this.#usersTab && !isBlank(old));
    this.#usersTab = undefined;
    if (!isUsers && !stuck) return old;
    const tab = this.#adopt(await this.inTime(this.browser.newTab(), deadline));
    this.#stack = this.#stack.filter((other) => other !== old);
    if (isUsers) old.release();
    else unawaited(this.browser.closeTab(old.id));
    this.#events.push(() => ({ kind: 'tab-taken', why: isUsers ? 'users' : 'stuck', tab: tab.number }));
    await deadline.allows(tab.ready);
    return tab;
  }

  /** Takes a new tab. The current one stays open behind it. */
  async openNew(deadline: Deadline): Promise<void> {
    const tab = this.#adopt(await this.inTime(this.browser.newTab(), deadline));
    this.#events.push(() => ({ kind: 'tab-taken', why: 'asked', tab: tab.number }));
    await deadline.allows(tab.ready);
  }

  /** Takes a new tab without bringing it to the front. */
  async openBehind(deadline: Deadline): Promise<Tab> {
    const opening = this.browser.newTab({ background: true });
    const handle = await this.inTime(opening, deadline).catch((error) => {
      unawaited(opening.then(({ id }) => this.browser.closeTab(id)));
      throw error;
    });
    return this.#adopt(handle);
  }

  /** All the browser's tabs, followed or not. */
  async list(deadline: Deadline): Promise<ListedTab[]> {
    const handles = await this.inTime(this.browser.tabs(), deadline);
    const current = this.#stack.at(-1)?.id;
    return handles
      .map((handle) => ({
        id: this.#numberOf(handle),
        ...(this.fence.bounds.objection(handle.url)
          ? { title: '', url: '(not allowed)' }
          : { title: handle.title, url: handle.url }),
        current: handle.id === current,
        handle,
      }))
      .sort((a, b) => a.id - b.id);
  }

  /** Makes a tab the current one, wherever it stands in the browser. */
  async follow({ handle }: ListedTab, deadline: Deadline): Promise<void> {
    const tab = this.#stack.find(({ id }) => id === handle.id) ?? this.#adopt(handle);
    this.#raise(tab);
    await deadline.within(READY_MS).allows(tab.ready);
  }

  /** The caller has chosen this tab, so it comes to the front, and `open` may navigate it. */
  async activate(tab: ListedTab, deadline: Deadline): Promise<void> {
    if (this.#usersTab?.id === tab.handle.id) this.#usersTab = undefined;
    await this.inTime(this.browser.bringToFront(tab.handle.id), deadline);
    await this.follow(tab, deadline);
  }

  /** Does some work in another tab, and comes back. */
  async visit<T>(tab: ListedTab, deadline: Deadline, work: () => Promise<T>): Promise<T> {
    const { current } = this;
    await this.follow(tab, deadline);
    try {
      return await work();
    } finally {
      // A dialog that the work raised must stay within reach of `dialog`.
      const waiting = this.#stack.at(-1);
      if (waiting?.dialog) this.#events.push(() => ({ kind: 'tab-current', tab: waiting.number }));
      else if (!current.closed) this.#raise(current);
    }
  }

  async close({ handle }: Pick<ListedTab, 'handle'>, deadline: Deadline): Promise<void> {
    const closed = new Promise<void>((resolve) => handle.session.onEnd(resolve));
    const told = this.#events.length;
    do {
      if (deadline.passed)
        throw new SurefootError('timeout', 'the tab has not closed yet', {
          next: advise`Run ${command('tab')} to look.`,
        });
      await this.inTime(this.browser.closeTab(handle.id), deadline);
    } while (!(await deadline.within(CLOSE_MS).allows(closed)));
    // The caller knows.
    this.#events.length = told;
  }

  /** In the user's own browser, a popup long after an action is the user's. */
  followPopupsFor(ms: number): void {
    this.#followsPopupsUntil = performance.now() + ms;
  }

  /** Changes of tab that no reply has told of. They are filled in late, when a popup has its address. */
  takeEvents(): Fact[] {
    return this.#events.splice(0).map((event) => event());
  }

  #popupOpened(popup: TabHandle): boolean {
    const opener = this.#stack.find((tab) => tab.id === popup.openerId);
    if (this.isEmpty || (this.browser.borrowed && performance.now() > this.#followsPopupsUntil)) return false;
    if (!opener) {
      // A tab that Surefoot or a person has asked for starts on a blank page, and a link's has no address yet.
      if (!popup.url || !BLANK.test(popup.url)) this.strays.add(popup, this.current);
      return false;
    }
    opener.popupDueBy = 0;
    if (popup.runs && !this.fence.allows(popup.url)) {
      this.strays.add({ ...popup, openerId: undefined }, opener);
      return false;
    }
    const tab = this.#adopt(popup);
    tab.begin('browse');
    tab.navigation.expect(popup.url || 'the new tab', popup.runs ? Number.POSITIVE_INFINITY : undefined);
    const address = () => showUrl(tab.navigation.destination ?? tab.navigation.url) || 'about:blank';
    this.#events.push(() => ({ kind: 'tab-opened', url: address(), current: !tab.closed }));
    return true;
  }

  /** A tab that we were kept out of may show another page by now. */
  async #tryAgain(old: Tab, deadline: Deadline): Promise<void> {
    const handle = (await this.inTime(this.browser.tabs(), deadline)).find(({ id }) => id === old.id);
    if (!handle) return;
    this.#stack = this.#stack.filter((other) => other !== old);
    const tab = this.#adopt(handle);
    if (this.#usersTab === old) this.#usersTab = tab;
    await deadline.within(READY_MS).allows(tab.ready);
  }

  #adopt(handle: TabHandle): Tab {
    const tab = new Tab(handle, this.#numberOf(handle), this.#fittings);
    handle.session.on('Page.frameNavigated', ({ frame }) => frame.parentId || this.noteOrigin(frame.url));
    this.noteOrigin(handle.url);
    this.strays.remove(handle.id);
    this.#stack.push(tab);
    handle.session.onEnd(() => {
      const wasCurrent = this.#stack.at(-1) === tab;
      this.#stack = this.#stack.filter((other) => other !== tab);
      const back = this.#stack.at(-1);
      if (!wasCurrent || !this.browser.connected) return;
      this.#events.push(() => ({ kind: 'tab-closed', backOn: back && showUrl(back.navigation.url) }));
    });
    return tab;
  }

  #raise(tab: Tab): void {
    this.#stack = [...this.#stack.filter((other) => other !== tab), tab];
  }

  #numberOf({ id, session }: TabHandle): number {
    if (!this.#numbers.has(id)) {
      this.#numbers.set(id, ++this.#lastNumber);
      session.onEnd(() => this.#numbers.delete(id));
    }
    return this.#numbers.get(id) as number;
  }

  noteOrigin(url: string): void {
    if (!/^https?:/.test(url)) return;
    const { origin } = new URL(url);
    this.origins.delete(origin);
    this.origins.add(origin);
    dropOldest(this.origins, MAX_ORIGINS);
  }

  /** Bounds a call to the browser itself. */
  inTime<T>(work: Promise<T>, deadline: Deadline): Promise<T> {
    return deadline.race(
      work,
      () =>
        new SurefootError('timeout', 'the browser is not responding', {
          next: advise`Give it longer with ${flag('timeout')}. If that does not help, run ${command('stop')}, and start again.`,
        }),
    );
  }
}
