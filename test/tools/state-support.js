import { beforeEach } from 'vitest';
import { useBrowser } from '../support/browser.js';

/** A browser that starts each test with no cookie and nothing stored. */
export function useCleanBrowser() {
  const browser = useBrowser();
  const patient = (...argv) => browser.run(...argv, '--timeout', '30s');
  const must = async (...argv) => {
    const reply = await patient(...argv);
    if (reply.exit !== 0) throw new Error(reply.text);
    return reply;
  };
  const json = async (...argv) => JSON.parse((await patient(...argv, '--json')).text);
  /** Opens a page on the practice site's other origin. */
  const openOther = (html, options) =>
    browser.visit(browser.site.page(html, options).replace(browser.site.origin, browser.site.otherOrigin));

  beforeEach(async () => {
    await must('clear', '--all', '--all-origins');
  });
  return Object.assign(browser, { patient, must, json, openOther });
}
