// Chrome suspends a service worker, so all the work is done in the side panel.
import { defineBackground } from 'wxt/utils/define-background';

export default defineBackground(() => {
  void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  // By default content scripts could read it, and it holds the keys.
  void chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
});
