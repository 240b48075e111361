import { advise, command, flag } from '../../contracts/advice.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import type { CdpSession, ExtensionsPort } from '../../contracts/ports.ts';
import { quote } from '../../text/text.ts';

// trap-ok deadline: the driver bounds its calls of a port, with `tabs.inTime`.
/** Unpacked extensions, over the browser's own DevTools target. */
export function extensionsOf(root: CdpSession): ExtensionsPort {
  return {
    list: async () => (await root.send('Extensions.getExtensions').catch(explain)).extensions,
    load: async (path) => (await root.send('Extensions.loadUnpacked', { path }).catch(explain)).id,
    uninstall: (id) => root.send('Extensions.uninstall', { id }).catch(explain),

    async trigger(id, tabId) {
      // An action is triggered on the target of type `tab`, which does not name the page that it holds.
      await root.send('Target.activateTarget', { targetId: tabId }).catch(explain);
      const { targetInfo: page } = await root.send('Target.getTargetInfo', { targetId: tabId }).catch(explain);
      const { targetInfos } = await root.send('Target.getTargets', { filter: [{ type: 'tab' }] });
      const alike = targetInfos.filter(({ url }) => url === page.url);
      const tab = alike.find(({ embedderData }) => embedderData?.tabActive) ?? alike[0];
      await root.send('Extensions.triggerAction', { id, targetId: tab?.targetId ?? tabId }).catch(explain);
    },
  };
}

function explain(error: unknown): never {
  if (!hasCode(error, 'failed')) throw error;
  const cause = error.message.replace(/^Chrome refused \S+ /, '');
  if (/No target with given id|No matching target/i.test(cause))
    throw new SurefootError('lost', 'the tab has closed', { next: advise`Run ${command('tab')}.` });
  if (/not available|wasn't found|not allowed/i.test(cause)) {
    throw new SurefootError('failed', 'this browser does not let us manage extensions', {
      next: advise`Let Surefoot start a current Chrome, or start yours with ${flag('enable-unsafe-extension-debugging')}.`,
    });
  }
  throw new SurefootError('failed', `Chrome refused the extension: ${quote(cause, 500)}`, {
    next: 'Give the folder that holds its manifest.json, and check that file.',
  });
}
