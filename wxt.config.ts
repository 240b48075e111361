import { defineConfig } from 'wxt';
import { NOTICES_FILE, noticesFor } from './scripts/notices.js';
import { pageScriptInputs, pageScriptsForVite } from './scripts/page-scripts.js';

/** Every module that has gone into the extension. WXT bundles it in several passes, and then adds the public files. */
const inputs: string[] = [];

const noteInputs = {
  name: 'note-inputs',
  renderChunk: (_: string, { moduleIds }: { moduleIds: string[] }) => void inputs.push(...moduleIds),
};

export default defineConfig({
  srcDir: 'src/extension',
  publicDir: 'src/extension/public',
  outDir: 'dist',
  outDirTemplate: 'extension{{modeSuffix}}',
  imports: false,
  modules: ['@wxt-dev/module-react'],
  // `dev:ext` starts no browser: the developer loads dist/extension-dev in their own.
  webExt: { disabled: true },
  zip: { artifactTemplate: 'surefoot-extension-{{version}}.zip' },
  vite: () => ({
    plugins: [pageScriptsForVite, noteInputs],
    build: { target: 'chrome125', chunkSizeWarningLimit: 4000 },
  }),
  hooks: {
    'build:publicAssets': (_, files) =>
      void files.push({ relativeDest: NOTICES_FILE, contents: noticesFor([...inputs, ...pageScriptInputs]) }),
  },
  manifest: {
    name: 'Surefoot',
    description: '__MSG_description__',
    default_locale: 'en',
    // The first with sessions for cross-site frames in `chrome.debugger`.
    minimum_chrome_version: '125',
    permissions: [
      'alarms',
      'debugger',
      'nativeMessaging',
      'sidePanel',
      'storage',
      'tabGroups',
      'tabs',
      'unlimitedStorage',
    ],
    optional_permissions: ['bookmarks', 'downloads', 'history'],
    // For the user's own model and MCP servers, and to see that a file to upload is there. It adds nothing to what `debugger` allows.
    host_permissions: ['http://*/*', 'https://*/*', 'file:///*'],
    action: { default_title: 'Surefoot' },
    commands: { _execute_action: { suggested_key: { default: 'Alt+Shift+S' } } },
    content_security_policy: {
      extension_pages: "script-src 'self'; object-src 'none'; img-src 'self' data: blob:; media-src 'none'",
    },
  },
});
