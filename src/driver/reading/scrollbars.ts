// To draw beyond the viewport, Chrome lays the page out without its scrollbars, and leaves it so until its next layout.
import { orNothing } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';

const hiddenIn = new WeakSet<Tab>();

/** Hides them for all of `work`, so that what it measures is what Chrome draws. */
export async function withoutScrollbars<T>(page: Page, work: () => Promise<T>): Promise<T> {
  const { tab } = page;
  if (hiddenIn.has(tab)) return work();
  hiddenIn.add(tab);
  try {
    await page.send('Emulation.setScrollbarsHidden', { hidden: true });
    await layOutAgain(page);
    return await work();
  } finally {
    hiddenIn.delete(tab);
    unawaited(tab.session.send('Emulation.setScrollbarsHidden', { hidden: false }));
    await layOutAgain(page);
  }
}

export async function layOutAgain(page: Page): Promise<void> {
  await page
    .top()
    .then(({ engine }) => engine.layOutAgain())
    .catch(orNothing);
}
