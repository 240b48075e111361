// A page can take a change back after the reply, so what was verified is checked once more before the next command.
import { SurefootError } from '../../contracts/errors.ts';
import type { Fact } from '../../contracts/facts.ts';
import { showUrl } from '../../values/urls.ts';
import type { Expectation } from '../expectations/kind.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import type { TabStack } from '../tab/tab-stacks.ts';

export class Rechecks {
  /** By caller, what its last action verified. */
  readonly #verified = new WeakMap<TabStack, { tab: Tab; documents: number; expectations: Expectation[] }>();

  /** Without `expectations`, the last action verified nothing. */
  set({ tabs, tab }: Page, expectations: Expectation[] | undefined): void {
    if (expectations) this.#verified.set(tabs.stack, { tab, documents: tab.navigation.documents, expectations });
    else this.#verified.delete(tabs.stack);
  }

  /** Returns what no longer holds. With `again`, expectations that still hold are kept for the next command too. */
  async run(page: Page, again: boolean): Promise<Fact[]> {
    const undone = await this.#undone(page);
    if (!again || undone.length > 0) this.#verified.delete(page.tabs.stack);
    return undone;
  }

  async #undone(page: Page): Promise<Fact[]> {
    const verified = this.#verified.get(page.tabs.stack);
    if (verified?.tab !== page.tab) return [];
    const { documents, url } = page.tab.navigation;
    if (verified.documents !== documents) return [{ kind: 'went-on', url: showUrl(url) }];
    const undone: Fact[] = [];
    try {
      for (const expectation of verified.expectations) {
        const { holds, actual, unsure } = await expectation.read(page);
        if (!holds && !unsure) undone.push({ kind: 'no-longer-holds', expected: expectation.expected, actual });
      }
    } catch (error) {
      // If the page does not answer, the next command will report that.
      if (!(error instanceof SurefootError)) throw error;
    }
    return undone;
  }
}
