// Chrome suspends a service worker, so the panel does its own work. Only the bridge lives here.
import '../jitless.ts';
import { defineBackground } from 'wxt/utils/define-background';
import { startBridge } from '../../hosts/chrome/bridge/bridge.ts';
import { watchClaims } from '../../hosts/chrome/claims.ts';

export default defineBackground({
  // A module shares its chunks with the pages.
  type: 'module',
  main() {
    startBridge(watchClaims());
    void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
    // By default content scripts could read it, and it holds the keys.
    void chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
  },
});
