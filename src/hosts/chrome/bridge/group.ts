// A guest's tab group. What is in it is the guest's to see: the tabs that it opened, and those that the user dragged in.
import { SurefootError } from '../../../contracts/errors.ts';
import { unawaited } from '../../../contracts/unawaited.ts';
import type { TabScope } from '../browser.ts';
import { Fronts } from '../fronts.ts';
import type { Links } from '../links.ts';

const takenBack = () =>
  new SurefootError('refused', 'the user took this tab back', { cause: 'off-limits', next: 'Open another page.' });

/** It is found by its title, so it outlasts a guest and the worker. */
export class TabGroup implements TabScope {
  readonly #title: string;
  readonly #members = new Set<number>();
  /** Two tabs that join at once must not found two groups. */
  #joining: Promise<unknown> = Promise.resolve();
  readonly #fronts: Fronts;

  constructor(title: string, links: Links) {
    this.#title = title;
    this.#fronts = new Fronts(links);
    links.listen(chrome.tabs.onUpdated, (tabId, { groupId }) => {
      if (groupId !== undefined && this.#members.has(tabId))
        unawaited(this.#hasLeft(tabId).then((hasLeft) => hasLeft && links.refuse(tabId, takenBack())));
    });
  }

  async all(): Promise<chrome.tabs.Tab[]> {
    await this.#joining;
    const groups = await this.#groups();
    const tabs = (await Promise.all(groups.map(({ id }) => chrome.tabs.query({ groupId: id })))).flat();
    for (const { id } of tabs) this.#members.add(id as number);
    return tabs;
  }

  async active(): Promise<chrome.tabs.Tab[]> {
    return (await this.all()).slice(-1);
  }

  async open(): Promise<chrome.tabs.Tab> {
    const [group] = await this.#groups();
    // The window in front may be the one that has just asked for approval, which can hold no group.
    const usual = await chrome.windows.getLastFocused({ windowTypes: ['normal'] }).catch(() => undefined);
    const tab = await chrome.tabs.create({ url: 'about:blank', active: false, windowId: group?.windowId ?? usual?.id });
    await this.#join(tab.id as number);
    return tab;
  }

  async mayRaise(): Promise<boolean> {
    return false;
  }

  async addPopup(tabId: number): Promise<void> {
    await this.#fronts.uncover(tabId);
    await this.#join(tabId);
  }

  async #groups(): Promise<chrome.tabGroups.TabGroup[]> {
    return (await chrome.tabGroups.query({})).filter(({ title }) => title === this.#title);
  }

  #join(tabId: number): Promise<void> {
    const joined = this.#joining.then(async () => {
      const [group] = await this.#groups();
      const id = await chrome.tabs.group({ tabIds: tabId, groupId: group?.id });
      if (!group) await chrome.tabGroups.update(id, { title: this.#title, color: 'green' });
      this.#members.add(tabId);
    });
    this.#joining = Promise.allSettled([joined]);
    return joined;
  }

  /** A tab that closes leaves its group too, and is reported as closed. */
  async #hasLeft(tabId: number): Promise<boolean> {
    if ((await this.all()).some(({ id }) => id === tabId)) return false;
    this.#members.delete(tabId);
    return Boolean(await chrome.tabs.get(tabId));
  }
}
