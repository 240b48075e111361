// Chrome with the built extension, and its real side panel. The extension's pages are driven by Surefoot's own
// commands. Nothing else attaches to the site's tabs, unless a test asks for the truth in one.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Deadline } from '../../src/contracts/deadline.ts';
import { requireChrome } from '../../src/hosts/node/chrome/find.ts';
import { launch } from '../../src/hosts/node/chrome/launch.ts';
import { throwawayProfile } from '../../src/hosts/node/chrome/profile.ts';
import { homeFolder } from '../../src/hosts/node/home.ts';
import { drive, until } from './page.js';

const BUILT = fileURLToPath(new URL('../../dist/extension', import.meta.url));
/** The debugging bar slides in and out even when headless, and changes the viewport under a test. */
const NO_BAR = '--silent-debugger-extension-api';

/**
 * Headless Chrome has nobody to answer its prompt, but an extension keeps what it held before a reload. So a copy is
 * first loaded with these permissions as required ones. Returns the copy, with its true manifest again.
 */
async function onceGranted(root, path, granted) {
  cpSync(BUILT, path, { recursive: true });
  const file = join(path, 'manifest.json');
  const original = readFileSync(file, 'utf8');
  const manifest = JSON.parse(original);
  writeFileSync(file, JSON.stringify({ ...manifest, permissions: [...manifest.permissions, ...granted] }));
  await root.send('Extensions.loadUnpacked', { path });
  writeFileSync(file, original);
  return path;
}

export async function startExtension({ flags = [], granted = [], display, showsBar = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-extension-'));
  const env = { ...process.env, ...display?.env };
  const profile = throwawayProfile(folder);
  const options = { profile, headed: display !== undefined, flags: showsBar ? flags : [NO_BAR, ...flags], env };
  const browser = await launch(requireChrome(homeFolder(env), env), options, new Deadline(60_000));
  const { root } = browser.connection;
  const path = granted.length ? await onceGranted(root, join(folder, 'extension'), granted) : BUILT;
  const { id } = await root.send('Extensions.loadUnpacked', { path });
  const origin = `chrome-extension://${id}`;
  const targets = async (filter) => (await root.send('Target.getTargets', { filter })).targetInfos;
  const targetAt = async (url) => (await targets()).find((target) => target.url.startsWith(url));
  const attach = async ({ targetId, url }) => {
    const { sessionId } = await root.send('Target.attachToTarget', { targetId, flatten: true });
    return drive({ id: targetId, url, session: root.child(sessionId) }, { root, folder });
  };
  const shown = async (url) => {
    const page = await attach(await until(() => targetAt(url), `a page at ${url}`));
    await page.must('wait', 'main');
    return page;
  };

  const inPanel = async (expression) => {
    const { targetId } = await until(() => targetAt(`${origin}/sidepanel.html`), 'the side panel');
    const { sessionId } = await root.send('Target.attachToTarget', { targetId, flatten: true });
    const call = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await root.child(sessionId).send('Runtime.evaluate', call);
    await root.send('Target.detachFromTarget', { sessionId });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  };

  const pressToolbarButton = async () => {
    const [tab] = await targets([{ type: 'tab' }]);
    await root.send('Extensions.triggerAction', { id, targetId: tab.targetId });
  };

  return {
    origin,
    pressToolbarButton,
    /** The browser's own DevTools session. */
    root,
    /** It is removed at the end. */
    folder,
    userDataDir: profile.path,

    /** Presses the toolbar button, as a person does. Returns a page of `page.js`. */
    async openPanel() {
      // The button does nothing until the extension's worker has said what it is for.
      await until(async () => {
        await pressToolbarButton();
        return new Deadline(5000).poll(() => targetAt(`${origin}/sidepanel.html`));
      }, 'the side panel');
      return shown(`${origin}/sidepanel.html`);
    },

    /** The optional and required permissions that the extension holds now. It needs the panel open. */
    permissions: () => inPanel('chrome.permissions.getAll().then((all) => all.permissions)'),

    /** The addresses of the tabs that any debugger is attached to, less the extension's own. */
    async attachedTabs() {
      const pages = await targets([{ type: 'page' }]);
      return pages.filter(({ attached, url }) => attached && !url.startsWith(origin)).map(({ url }) => url);
    },

    /** This does what Cancel on the debugging bar does: it detaches, and gives that reason. */
    cancelDebugging: () =>
      inPanel(`chrome.debugger.getTargets().then(async (all) => {
        for (const { tabId } of all.filter(({ attached, tabId }) => attached && tabId)) {
          void chrome.debugger.detach({ tabId });
          chrome.debugger.onDetach.dispatch({ tabId }, 'canceled_by_user');
        }
      })`),

    /** Loads another extension, whose pages Chrome keeps ours out of. Returns the address of one. */
    async foreignPage() {
      const path = join(folder, 'foreign');
      mkdirSync(path);
      writeFileSync(join(path, 'manifest.json'), JSON.stringify({ manifest_version: 3, name: 'Notes', version: '1' }));
      writeFileSync(join(path, 'notes.html'), '<a href="#top">Notes</a>');
      return `chrome-extension://${(await root.send('Extensions.loadUnpacked', { path })).id}/notes.html`;
    },

    /** The extension's page of this name, once something has opened it. */
    pageNamed: (name) => shown(`${origin}/${name}.html`),

    /** Ends the background worker, as Chrome may at any time. */
    async stopWorker() {
      const [{ targetId }] = await targets([{ type: 'service_worker' }]);
      await root.send('Target.closeTarget', { targetId });
    },

    async openOptions() {
      await root.send('Target.createTarget', { url: `${origin}/options.html` });
      return shown(`${origin}/options.html`);
    },

    /** Opens a tab as the user does, and makes it the active one. Returns its target's id. */
    async visit(url) {
      const { targetId } = await root.send('Target.createTarget', { url });
      await until(async () => (await targets()).some((each) => each.targetId === targetId && each.url === url), url);
      return targetId;
    },

    /** The tab whose address starts so, as a page of `page.js`. */
    tabAt: async (url) => attach(await until(() => targetAt(url), `a tab at ${url}`)),

    async close() {
      await browser.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
