// Runs the calls of `useBrowser` in the real side panel, over the real `chrome.debugger`. Only the panel is attached
// to from here, so the site's tabs behave as they do for a user.
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { filesAt, writeTo } from '../../src/hosts/node/files.ts';
import { until } from './page.js';
import { startExtension } from './rig.js';

const SAVED = /([\w.-]+) in the browser's downloads/;

/** Relative paths start at `folder`. */
export async function startPanelHost(folder) {
  const extension = await startExtension({ granted: ['downloads'] });
  const downloads = join(extension.folder, 'downloads');
  await extension.root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: downloads });
  const panel = await extension.openPanel();

  const withPage = (use, argument) =>
    panel.truth(`surefoot.page(30_000).then((page) => (${use})(page, ${JSON.stringify(argument)}))`);
  const withWholePaths = (action) =>
    action?.do === 'upload' ? { ...action, value: [action.value].flat().map((path) => resolve(folder, path)) } : action;

  /** Chrome chooses where a file goes. This moves it to where the test will look, and says so in the result. */
  async function collect(result, place = '.') {
    const text = JSON.stringify(result);
    const [where, name] = SAVED.exec(text) ?? [];
    if (!name) return result;
    await until(async () => existsSync(join(downloads, name)), name);
    const path = await writeTo(await filesAt(folder).writable(place), name, (to) => rename(join(downloads, name), to));
    return JSON.parse(text.replaceAll(where, JSON.stringify(path).slice(1, -1)));
  }

  return {
    downloads,
    extension,
    panel,
    withPage,

    async call({ call }) {
      const actions = call.input?.actions;
      const input = Array.isArray(actions) ? { ...call.input, actions: actions.map(withWholePaths) } : call.input;
      const result = await panel.truth(`surefoot.service.call(${JSON.stringify({ ...call, input })})`);
      const place = actions?.find?.((action) => action?.do === 'download')?.value?.[0] ?? input?.output ?? input?.har;
      return call.authority.asker === 'agent' ? result : collect(result, place);
    },

    /** The new tab comes first, because the panel would close with the window's last. */
    freshTab: () =>
      withPage(async ({ tabs, deadline }) => {
        await tabs.openNew(deadline);
        for (const tab of await tabs.list(deadline)) if (!tab.current) await tabs.close(tab, deadline);
        tabs.takeEvents();
      }),

    forgetWrites: () =>
      panel.truth(
        'Object.keys(localStorage).filter((key) => key.length === 64).forEach((key) => localStorage.removeItem(key))',
      ),

    stop: () => extension.close(),
  };
}
