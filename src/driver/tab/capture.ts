import type { Protocol } from 'devtools-protocol';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Page } from './page.ts';

/** A picture of the tab, in base64. In a window, Chrome draws a tab that is behind another only while it is being cast. */
export async function capture(page: Page, options: Protocol.Page.CaptureScreenshotRequest): Promise<string> {
  const { tab, tabs } = page;
  const casts = tabs.browser.visible && !tab.isCast;
  tab.capturedUntil = Number.POSITIVE_INFINITY;
  if (casts) unawaited(tab.session.send('Page.startScreencast', { maxWidth: 1, maxHeight: 1 }));
  try {
    return (await page.send('Page.captureScreenshot', options)).data;
  } finally {
    tab.capturedUntil = performance.now();
    if (casts && !tab.isCast) unawaited(tab.session.send('Page.stopScreencast'));
  }
}
