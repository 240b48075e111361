import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Page } from '../page.ts';
import type { Step } from '../step.ts';
import { showUrl } from '../urls.ts';
import type { ActionKind } from './kind.ts';

const SCHEMES = /^(https?|file|about|data|chrome-extension):$/;
const STUCK_MS = 1000;
/** Chrome answers some navigations before it has announced them. */
const START_MS = 1000;

const CAUSES: [RegExp, string, string][] = [
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION/, 'there is no such host', 'Check the spelling, and the network.'],
  [/CONNECTION_REFUSED/, 'nothing is listening there', 'Check the port, and that the server is running.'],
  [/FILE_NOT_FOUND/, 'there is no such file', 'Check the path.'],
  [/CERT|SSL/, 'its certificate or encryption was refused', 'If the server speaks plain HTTP, use http://.'],
  [/BLOCKED_BY_CLIENT/, 'it, or a page that it leads to, is blocked', 'Only the user can allow a site.'],
  [/UNSAFE_PORT/, 'Chrome does not connect to that port', 'Serve it on another port.'],
];

/** Completes an address as a person types it: `example.com`, `localhost:3000`. */
function toUrl(address: string): string {
  const text = address.trim();
  const isLocal = /^(localhost|[\w.-]+\.localhost|\d+\.\d+\.\d+\.\d+|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i.test(text);
  const isBare = isLocal || /^[^\s/:.]+(\.[^\s/:.]+)+(:\d+)?([/?#]|$)|^[\w-]+:\d+([/?#]|$)/.test(text);
  const url = isBare ? `${isLocal || /^[\w-]+:\d/.test(text) ? 'http' : 'https'}://${text}` : text;
  if (URL.canParse(url) && SCHEMES.test(new URL(url).protocol)) return new URL(url).href;
  throw new SurefootError('usage', `${quote(address, 120)} is not an address that can be opened`, {
    next: 'Give one such as https://example.com, localhost:3000 or file:///path/page.html.',
  });
}

/** Stops a navigation that hangs and a script that spins. Says whether the page answers afterwards. */
async function free({ page, notes }: Step): Promise<boolean> {
  const { tab } = page;
  if (tab.crashed) return false;
  // The dialog of a page that is not allowed can be neither read nor answered.
  if (tab.dialog) return page.tabs.fence.allows(tab.navigation.url);
  if (tab.navigation.destination) await page.send('Page.stopLoading');
  for (let tries = 0; !(await tab.top.respond(Math.min(STUCK_MS * (1 + 2 * tries), page.deadline.left / 2))); tries++) {
    if (tries === 2) return false;
    // Chrome does not let an extension do this. The script then has a little longer to end by itself.
    const stopping = tab.session.send('Runtime.terminateExecution').then(Boolean, () => false);
    if (!(await page.deadline.within(STUCK_MS).allows(stopping)) || (await stopping))
      notes.add('stopped a script that kept the page busy');
    else if (tries === 1) return false;
  }
  return true;
}

async function go(step: Step, url: string): Promise<void> {
  const { page } = step;
  const { tab } = page;
  await step.open();
  tab.crashed = false;
  tab.navigation.expect(url, START_MS);
  const { errorText, isDownload } = await page.send('Page.navigate', { url });
  if (isDownload || errorText === 'net::ERR_ABORTED') tab.navigation.stay();
  // An error status with no body is still the server's answer, and is reported as one.
  if (!errorText || isDownload || /ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_ABORTED/.test(errorText)) return;
  step.summary = `could not open ${showUrl(url)}`;
  const [, cause = 'the browser could not load it', next = 'Check the address, and the network.'] =
    CAUSES.find(([code]) => code.test(errorText)) ?? [];
  throw new SurefootError('failed', `${cause} (${errorText.replace('net::', '')})`, { next });
}

export const open: ActionKind = {
  name: 'open',
  help: 'Go to a URL and show the page',
  operands: ['URL'],
  switches: { newTab: 'in a new tab' },
  plan({ value, switches: { newTab } }) {
    const url = toUrl(value);
    let wantsTab = newTab;
    return {
      navigates: true,
      opens: url,
      async perform(step) {
        const { tabs, deadline } = step.page;
        tabs.fence.check(url);
        if (wantsTab) await tabs.openNew(deadline);
        wantsTab = false;
        await tabs.forOpening(deadline);
        if (!(await free(step))) await tabs.forOpening(deadline, true);
        step.summary = `asked for ${showUrl(url)}`;
        await go(step, url);
        step.summary = `opened ${showUrl(url)}`;
      },
    };
  },
};

export const reload: ActionKind = {
  name: 'reload',
  help: 'Load the page again',
  operands: [],
  plan: () => ({
    navigates: true,
    async perform(step) {
      const { page } = step;
      const { url, method } = page.tab.navigation;
      page.tabs.fence.check(url);
      if (method !== 'GET') {
        throw new SurefootError('refused', 'this page is the answer to a form, which reloading would send again', {
          next: advise`Use ${command('open URL')} to load an address without the form.`,
        });
      }
      step.summary = 'reloaded the page';
      if (await free(step)) {
        await step.open();
        page.tab.navigation.expect(url, START_MS);
        return unawaited(page.send('Page.reload', {}));
      }
      await page.tabs.forOpening(page.deadline, true);
      await go(step, url);
    },
  }),
};

async function historyEntry(page: Page, offset: number) {
  const { entries, currentIndex } = await page.send('Page.getNavigationHistory');
  const entry = entries[currentIndex + offset];
  return entry?.url === 'about:blank' && currentIndex + offset === 0 ? undefined : entry;
}

function traversal(name: 'back' | 'forward', offset: number): ActionKind {
  return {
    name,
    help: `Go ${name} in the tab's history`,
    operands: [],
    plan: () => ({
      navigates: true,
      async perform(step) {
        const { page } = step;
        const entry = await historyEntry(page, offset);
        if (!entry)
          throw new SurefootError('refused', `there is no page to go ${name} to`, {
            next: advise`Use ${command('open URL')}.`,
          });
        page.tabs.fence.check(entry.url);
        step.summary = `went ${name}`;
        await step.open();
        page.tab.navigation.expect(entry.url, START_MS);
        await page.send('Page.navigateToHistoryEntry', { entryId: entry.id });
      },
    }),
  };
}

export const back = traversal('back', -1);
export const forward = traversal('forward', 1);
