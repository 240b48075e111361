// Several callers can share a session. Each has a current tab of its own, and hears only the news of its own tabs.
import type { Fact } from '../../contracts/facts.ts';
import type { Download } from '../../contracts/ports.ts';
import type { Tab } from './tab.ts';

/** Whose tabs a call works in. */
export interface TabChoice {
  /** A project's folder, or the name that a caller gave. */
  owner: string;
  /** If the owner has had no tab yet, it borrows the tabs that were used last. */
  orLatest: boolean;
  /** The number of the tab that is to be its current one. */
  tab?: number | undefined;
}

/** One owner's tabs. The current one is last, and when it closes the one before it is current again. */
export class TabStack {
  owner: string | undefined;
  tabs: Tab[] = [];
  hasHadTab = false;
  readonly events: (() => Fact)[] = [];
  readonly downloads: Download[] = [];

  raise(tab: Tab): void {
    this.drop(tab);
    this.tabs.push(tab);
    this.hasHadTab = true;
  }

  drop(tab: Tab): void {
    this.tabs = this.tabs.filter((other) => other !== tab);
  }
}

export class TabStacks {
  /** The stack of the running command, or of the last one. */
  active = new TabStack();
  readonly all = [this.active];
  /** The caller who is borrowing another owner's stack, if any. */
  #guest: string | undefined;
  #isBorrowingTold = false;

  get isBorrowed(): boolean {
    return this.#guest !== undefined;
  }

  /** A stack whose tabs have all closed is still its owner's, who must not be handed another's page instead. */
  select({ owner, orLatest }: TabChoice): void {
    const own = this.all.find((stack) => (stack.owner ?? owner) === owner);
    if (own || !orLatest) this.active = own ?? this.#add(owner);
    this.active.owner ??= owner;
    this.#guest = this.active.owner === owner ? undefined : owner;
    this.#isBorrowingTold = false;
  }

  /** Tells a guest, once per turn, whose tab it is using. With a single owner there is no doubt, so nothing is said. */
  takeBorrowing(): Fact[] {
    const { owner, tabs } = this.active;
    const tab = tabs.at(-1)?.number;
    if (!this.isBorrowed || this.#isBorrowingTold || this.all.length === 1 || !owner || !tab) return [];
    this.#isBorrowingTold = true;
    return [{ kind: 'tab-borrowed', tab, owner }];
  }

  /** From here on, a guest has a stack of its own. */
  claim(): void {
    if (this.#guest !== undefined) this.active = this.#add(this.#guest);
    this.#guest = undefined;
  }

  /** Two owners can choose the same tab. The active one then comes first. */
  holding(matches: (tab: Tab) => boolean): TabStack | undefined {
    return [this.active, ...this.all].find(({ tabs }) => tabs.some(matches));
  }

  #add(owner: string): TabStack {
    const stack = Object.assign(new TabStack(), { owner });
    this.all.push(stack);
    return stack;
  }
}
