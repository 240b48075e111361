import { defineConfig } from 'wxt';
import { pageScriptsForVite } from './scripts/page-scripts.js';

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
  vite: () => ({ plugins: [pageScriptsForVite], build: { target: 'chrome125', chunkSizeWarningLimit: 4000 } }),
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
