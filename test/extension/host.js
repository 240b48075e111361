// Runs the calls of `useBrowser` in the real side panel, over the real `chrome.debugger`. Only the panel is attached
// to from here, so the site's tabs behave as they do for a user.
import { resolve } from 'node:path';
import { startExtension } from './rig.js';

/** Downloads go to `folder`, and relative paths start there. */
export async function startPanelHost(folder) {
  const extension = await startExtension({ granted: ['downloads'] });
  await extension.root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  const panel = await extension.openPanel();

  const withPage = (use, argument) =>
    panel.truth(`surefoot.page(30_000).then((page) => (${use})(page, ${JSON.stringify(argument)}))`);
  const withWholePaths = (action) =>
    action?.do === 'upload' ? { ...action, value: [action.value].flat().map((path) => resolve(folder, path)) } : action;

  return {
    extension,
    panel,
    withPage,

    call({ call }) {
      const actions = call.input?.actions;
      const input = Array.isArray(actions) ? { ...call.input, actions: actions.map(withWholePaths) } : call.input;
      return panel.truth(`surefoot.service.call(${JSON.stringify({ ...call, input })})`);
    },

    /** The new tab comes first, because the panel would close with the window's last. */
    freshTab: () =>
      withPage(async ({ tabs, deadline }) => {
        await tabs.openNew(deadline);
        for (const tab of await tabs.list(deadline)) if (!tab.current) await tabs.close(tab, deadline);
        tabs.takeEvents();
      }),

    stop: () => extension.close(),
  };
}
