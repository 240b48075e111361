// Chrome suspends a service worker, so all the work is done in the side panel.
import { defineBackground } from 'wxt/utils/define-background';
import { watchClaims } from '../../hosts/chrome/claims.ts';

export default defineBackground(() => {
  watchClaims();
  void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  // By default content scripts could read it, and it holds the keys.
  void chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
});
