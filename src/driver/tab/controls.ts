// The browser's own controls for a tab: the address bar, back and forward, reload, and the buttons of a dialog.
import { unawaited } from '../../contracts/unawaited.ts';
import type { Page } from './page.ts';

const STUCK_MS = 1000;
/** Chrome answers some navigations before it has announced them. */
const START_MS = 1000;

export interface HistoryEntry {
  id: number;
  url: string;
}

/** Gives Chrome's error, such as `ERR_CONNECTION_REFUSED`, if no server answered. */
export async function navigate(page: Page, url: string): Promise<string | undefined> {
  const { tab } = page;
  tab.crashed = false;
  tab.navigation.expect(url, START_MS);
  const { errorText, isDownload } = await page.send('Page.navigate', { url });
  if (isDownload || errorText === 'net::ERR_ABORTED') tab.navigation.stay();
  // An error status with no body is still the server's answer, and is reported as one.
  if (!errorText || isDownload || /ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_ABORTED/.test(errorText)) return undefined;
  return errorText.replace('net::', '');
}

export function reloadPage(page: Page): void {
  const { navigation } = page.tab;
  navigation.expect(navigation.url, START_MS);
  unawaited(page.send('Page.reload', {}));
}

/** The blank page with which a tab begins does not count. */
export async function historyEntry(page: Page, offset: number): Promise<HistoryEntry | undefined> {
  const { entries, currentIndex } = await page.send('Page.getNavigationHistory');
  const entry = entries[currentIndex + offset];
  return entry?.url === 'about:blank' && currentIndex + offset === 0 ? undefined : entry;
}

export async function goToEntry(page: Page, { id, url }: HistoryEntry): Promise<void> {
  page.tab.navigation.expect(url, START_MS);
  await page.send('Page.navigateToHistoryEntry', { entryId: id });
}

export async function answerDialog(page: Page, accept: boolean, text: string | undefined): Promise<void> {
  const { tab } = page;
  const { type, defaultPrompt } = tab.dialog ?? {};
  tab.dialog = undefined;
  if (type === 'beforeunload' && accept) tab.navigation.expect(tab.navigation.destination ?? 'the next page', START_MS);
  else if (type === 'beforeunload') tab.navigation.stay();
  await page.send('Page.handleJavaScriptDialog', { accept, promptText: text ?? defaultPrompt });
}

/** Stops a navigation that hangs and a script that spins. Says whether the page answers afterwards. */
export async function unstick(page: Page, onScriptStopped: () => void): Promise<boolean> {
  const { tab } = page;
  // In a browser that shows, the prompt is for the person to answer.
  if (tab.crashed || (tab.isBehindPrompt && !page.tabs.browser.visible)) return false;
  // The dialog of a page that is not allowed can be neither read nor answered.
  if (tab.dialog) return page.tabs.fence.allows(tab.navigation.url);
  if (tab.navigation.destination) await page.send('Page.stopLoading');
  for (let tries = 0; !(await tab.top.respond(Math.min(STUCK_MS * (1 + 2 * tries), page.deadline.left / 2))); tries++) {
    if (tries === 2) return false;
    if (!(await tab.top.isHeldByScript(Math.min(STUCK_MS, page.deadline.left / 4)))) continue;
    // Chrome does not let an extension do this. The script then has a little longer to end by itself.
    const stopping = tab.session.send('Runtime.terminateExecution').then(Boolean, () => false);
    if (!(await page.deadline.within(STUCK_MS).allows(stopping)) || (await stopping)) onScriptStopped();
    else if (tries === 1) return false;
  }
  return true;
}
