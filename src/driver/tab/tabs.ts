import { advise, command, flag } from '../../contracts/advice.ts';
import type { Deadline } from '../../contracts/deadline.ts';
import { orNothing, SurefootError } from '../../contracts/errors.ts';
import type { Fact } from '../../contracts/facts.ts';
import { dropOldest } from '../../contracts/oldest.ts';
import type { BrowserPort, CdpSession, Download, TabHandle } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { originOf, showUrl } from '../../values/urls.ts';
import type { Fence } from './fence.ts';
import { Tab, type TabInstrument } from './tab.ts';
import { type TabChoice, type TabStack, TabStacks } from './tab-stacks.ts';
import { UnfollowedTabs } from './unfollowed.ts';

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
  readonly unfollowed: UnfollowedTabs;
  /** The web origins that its tabs have shown, the latest last. */
  readonly origins = new Set<string>();
  readonly #stacks = new TabStacks();
  /** A tab that was the user's before the session began, and that `open` therefore leaves as it is. */
  #usersTab: Tab | undefined;
  #followsPopupsUntil = 0;
  #mayTakeActive: boolean;
  #lastNumber = 0;
  readonly #numbers = new Map<string, number>();
  readonly #instruments: TabInstrument[];

  constructor(browser: BrowserPort, fence: Fence, instruments: TabInstrument[], { isLane }: { isLane: boolean }) {
    // The active tab is the main lane's.
    this.#mayTakeActive = !isLane;
    this.fence = fence;
    this.unfollowed = new UnfollowedTabs(browser, fence);
    this.#instruments = instruments;
    this.browser = browser;
    browser.onPopup((popup) => this.#popupOpened(popup));
    browser.onSharedWorker?.((session, url) => {
      const tab = this.everyones.findLast(({ navigation }) => originOf(navigation.url) === originOf(url));
      tab?.followWorker(session, 'shared_worker');
      return tab !== undefined;
    });
    browser.onDownload((download) => {
      const stack = this.#stacks.holding(({ id }) => id === download.frameId) ?? (isLane ? undefined : this.stack);
      stack?.downloads.push(download);
      return stack !== undefined;
    });
  }

  /** The tabs of the caller whose turn it is. */
  get stack(): TabStack {
    return this.#stacks.active;
  }

  /** Downloads that have begun and that no reply has told of. */
  get downloads(): Download[] {
    return this.stack.downloads;
  }

  /** A download that outlasts its command goes to the session's folder, and the next reply says where. */
  keepLater(download: Download): void {
    const { events } = this.stack;
    const keep = async () => {
      const kept = (await download.finished) ? await download.keep() : undefined;
      events.push(() =>
        kept ? { kind: 'download', fate: 'done', ...kept } : { kind: 'download', fate: 'failed', name: download.name },
      );
    };
    unawaited(keep());
  }

  /** Gives a caller its turn. */
  async select(choice: TabChoice, deadline: Deadline): Promise<void> {
    const wanted = choice.tab === undefined ? undefined : await this.#numbered(choice.tab, deadline);
    const before = this.stack.tabs.at(-1);
    this.#stacks.select(choice);
    if (wanted) await this.follow(wanted, deadline);
    const now = this.stack.tabs.at(-1);
    // Chrome draws no picture of a tab that is behind another.
    if (now && now !== before) await this.inTime(this.browser.bringToFront(now.id), deadline).catch(orNothing);
  }

  get current(): Tab {
    const tab = this.all.at(-1);
    if (tab) return tab;
    const what = this.browser.connected ? 'the tab was closed' : 'the browser has gone';
    throw new SurefootError('lost', what, {
      next: advise`Run ${command('open URL')} to go on.`,
      cause: this.browser.connected ? 'tab-closed' : undefined,
    });
  }

  /** The caller's tabs that are followed: those that have been its current one. */
  get all(): readonly Tab[] {
    return this.stack.tabs;
  }

  /** The followed tabs of all callers, the current caller's last. */
  get everyones(): Tab[] {
    const others = this.#stacks.all.flatMap(({ tabs }) => tabs).filter((tab) => !this.all.includes(tab));
    return [...new Set(others), ...this.all];
  }

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  /** Whether there is only a blank tab, with nothing on its way. A blank popup may yet be written by its opener. */
  get showsNothing(): boolean {
    return this.all.length === 1 && isBlank(this.current) && !this.current.navigation.destination;
  }

  /** Makes sure that there is a current tab. */
  async ready(deadline: Deadline): Promise<void> {
    if (!this.isEmpty) return this.current.refusal && this.#tryAgain(this.current, deadline);
    // Another caller's tabs have all closed.
    this.#stacks.claim();
    const { hasHadTab } = this.stack;
    const inFront = this.#mayTakeActive ? await this.inTime(this.browser.activeTab(), deadline) : undefined;
    // A lane may have begun meanwhile.
    const active = this.#mayTakeActive ? inFront : undefined;
    const tab = this.#adopt(active ?? (await this.inTime(this.browser.newTab(), deadline)));
    if (active && this.browser.borrowed && !active.isOurs) this.#usersTab = tab;
    if (hasHadTab) this.stack.events.push(() => ({ kind: 'tab-taken', why: 'none-left', tab: tab.number }));
    this.#mayTakeActive = false;
    await deadline.within(READY_MS).allows(tab.ready);
  }

  /** Once there is another lane, the active tab may be that lane's. */
  leaveActiveTab(): void {
    this.#mayTakeActive = false;
  }

  /** The tab that `open` may navigate: a new one if the current one is another caller's or the user's, out of reach, or `stuck`. */
  async forOpening(deadline: Deadline, stuck = false): Promise<Tab> {
    if (this.#stacks.isBorrowed && !stuck) await this.openNew(deadline, 'others');
    const old = this.current;
    const isUsers = old.refusal !== undefined || (old === this.#usersTab && !isBlank(old));
    if (old === this.#usersTab) this.#usersTab = undefined;
    if (!isUsers && !stuck) return old;
    const tab = this.#adopt(await this.inTime(this.browser.newTab(), deadline));
    this.#forget(old);
    if (isUsers) old.release();
    else unawaited(this.browser.closeTab(old.id));
    this.stack.events.push(() => ({ kind: 'tab-taken', why: isUsers ? 'users' : 'stuck', tab: tab.number }));
    await deadline.allows(tab.ready);
    return tab;
  }

  /** Takes a new tab. The current one stays open behind it. */
  async openNew(deadline: Deadline, why: 'asked' | 'others' = 'asked'): Promise<void> {
    const handle = await this.inTime(this.browser.newTab(), deadline);
    this.#stacks.claim();
    const tab = this.#adopt(handle);
    this.stack.events.push(() => ({ kind: 'tab-taken', why, tab: tab.number }));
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
    const current = this.all.at(-1)?.id;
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
    const tab = this.everyones.find(({ id }) => id === handle.id) ?? this.#adopt(handle);
    this.stack.raise(tab);
    await deadline.within(READY_MS).allows(tab.ready);
  }

  /** The caller has chosen this tab, so it comes to the front, and `open` may navigate it. */
  async activate(tab: ListedTab, deadline: Deadline): Promise<void> {
    if (this.#usersTab?.id === tab.handle.id) this.#usersTab = undefined;
    await this.inTime(this.browser.bringToFront(tab.handle.id), deadline);
    this.#stacks.claim();
    await this.follow(tab, deadline);
  }

  /** Does some work in another tab, and comes back. */
  async visit<T>(tab: ListedTab, deadline: Deadline, work: () => Promise<T>): Promise<T> {
    const { current } = this;
    const isVisited = ({ id }: Tab) => id === tab.handle.id;
    const anothers = this.all.some(isVisited) ? undefined : this.everyones.find(isVisited);
    await this.follow(tab, deadline);
    try {
      return await work();
    } finally {
      // A dialog that the work raised must stay within reach of `dialog`.
      const waiting = this.all.at(-1);
      if (waiting?.dialog) this.stack.events.push(() => ({ kind: 'tab-current', tab: waiting.number }));
      else if (!current.closed) this.stack.raise(current);
      if (anothers && !anothers.dialog) this.stack.drop(anothers);
    }
  }

  async close({ handle }: { handle: Pick<TabHandle, 'id' | 'session'> }, deadline: Deadline): Promise<void> {
    const closed = new Promise<void>((resolve) => handle.session.onEnd(resolve));
    const told = this.stack.events.length;
    do {
      if (deadline.passed)
        throw new SurefootError('timeout', 'the tab has not closed yet', {
          next: advise`Run ${command('tab')} to look.`,
        });
      await this.inTime(this.browser.closeTab(handle.id), deadline);
    } while (!(await deadline.within(CLOSE_MS).allows(closed)));
    // The caller asked for this, so drop the event that reports it.
    this.stack.events.length = told;
  }

  /** Puts an instrument into the caller's tabs, and into every tab and frame to come. Returns what takes it out again. */
  async instrument(instrument: TabInstrument, deadline: Deadline): Promise<() => void> {
    const inEach = <T>(work: (session: CdpSession, tab: Tab) => T) =>
      this.all.flatMap((tab) => tab.renderers.map(({ session }) => work(session, tab)));
    this.#instruments.push(instrument);
    await deadline.allows(Promise.allSettled(inEach((session, tab) => instrument.install(session, tab)).flat()));
    return () => {
      this.#instruments.splice(this.#instruments.indexOf(instrument), 1);
      inEach((session, tab) => instrument.uninstall?.(session, tab));
    };
  }

  /** In the user's own browser, a popup long after an action is the user's. */
  followPopupsFor(ms: number): void {
    this.#followsPopupsUntil = performance.now() + ms;
  }

  /** The changes of tab that no reply has reported. Each fact is built only now, when a popup has its address. */
  takeEvents(): Fact[] {
    return [...this.#stacks.takeBorrowing(), ...this.stack.events.splice(0).map((event) => event())];
  }

  #popupOpened(popup: TabHandle): boolean {
    const isOpener = ({ id }: Tab) => id === popup.openerId;
    const stack = this.#stacks.holding(isOpener) ?? this.stack;
    const opener = stack.tabs.find(isOpener);
    if (stack.tabs.length === 0 || (this.browser.borrowed && performance.now() > this.#followsPopupsUntil))
      return false;
    if (!opener) {
      // A tab that Surefoot or a person has asked for starts on a blank page, and a link's has no address yet.
      if (!popup.url || !BLANK.test(popup.url)) this.unfollowed.add(popup, this.current);
      return false;
    }
    opener.popupDueBy = 0;
    if (popup.runs && !this.fence.allows(popup.url)) {
      this.unfollowed.add({ ...popup, openerId: undefined }, opener);
      return false;
    }
    const tab = this.#adopt(popup, stack);
    tab.begin('browse');
    tab.navigation.expect(popup.url || 'the new tab', popup.runs ? Number.POSITIVE_INFINITY : undefined);
    const address = () => showUrl(tab.navigation.destination ?? tab.navigation.url) || 'about:blank';
    stack.events.push(() => ({ kind: 'tab-opened', url: address(), current: !tab.closed }));
    return true;
  }

  /** A tab that we were kept out of may show another page by now. */
  async #tryAgain(old: Tab, deadline: Deadline): Promise<void> {
    const handle = (await this.inTime(this.browser.tabs(), deadline)).find(({ id }) => id === old.id);
    if (!handle) return;
    this.#forget(old);
    const tab = this.#adopt(handle);
    if (this.#usersTab === old) this.#usersTab = tab;
    await deadline.within(READY_MS).allows(tab.ready);
  }

  #adopt(handle: TabHandle, stack = this.stack): Tab {
    const tab = new Tab(handle, this.#numberOf(handle), this.#instruments);
    handle.session.on('Page.frameNavigated', ({ frame }) => frame.parentId || this.noteOrigin(frame.url));
    this.noteOrigin(handle.url);
    this.unfollowed.remove(handle.id);
    stack.raise(tab);
    handle.session.onEnd(() => {
      const affected = this.#stacks.all.filter(({ tabs }) => tabs.at(-1) === tab);
      this.#forget(tab);
      for (const { tabs, events } of this.browser.connected ? affected : []) {
        const back = tabs.at(-1);
        events.push(() => ({ kind: 'tab-closed', backOn: back && showUrl(back.navigation.url) }));
      }
    });
    return tab;
  }

  #forget(tab: Tab): void {
    for (const stack of this.#stacks.all) stack.drop(tab);
  }

  async #numbered(number: number, deadline: Deadline): Promise<ListedTab> {
    const tab = (await this.list(deadline)).find(({ id }) => id === number);
    if (!tab)
      throw new SurefootError('refused', `there is no tab ${number}; nothing was sent`, {
        next: advise`Run ${command('tab')} to see those that are open.`,
      });
    this.fence.check(tab.handle.url);
    return tab;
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
