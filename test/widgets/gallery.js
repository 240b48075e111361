import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

/** Tests over the pages of fixtures/widgets, whose truth is `window.value`. */
export function useGallery() {
  const browser = useBrowser({ sharesTab: true });

  async function visit(page) {
    await browser.visit(`/widgets/${page}`);
    await expect.poll(() => browser.truth('window.ready'), { timeout: 20_000 }).toBe(true);
    return browser.truth('window.value');
  }

  const run = (command) => browser.run(...command, '--timeout', '30s');

  async function expectClosedAndUnsent() {
    expect(await browser.truth('window.submits')).toBe(0);
    // An open list or calendar would take this click, or cover the button.
    const snapshot = (await browser.run('snapshot')).text;
    expect(snapshot).not.toMatch(/^\s*(option|menuitem\w*|grid|dialog) |covered/m);
  }

  return {
    browser,
    visit,

    /** Rows of page, command, and the value that the application must have afterwards. */
    sets(rows) {
      test.each(rows)('%s: %j', async (page, command, value) => {
        await visit(page);
        const reply = await run(command);
        expect(reply.verdict, reply.text).toBe(
          /^(drag|click)$/.test(command[0]) && reply.exit === 0 ? reply.verdict : 'verified',
        );
        await expect.poll(() => browser.truth('window.value')).toEqual(value);
        if (!page.startsWith('ag-grid') && !page.startsWith('tabulator')) await expectClosedAndUnsent();
      });
    },

    /** Rows of page and a command that asks for what the widget holds already. */
    leavesAlone(rows) {
      test.each(rows)('%s is so already: %j', async (page, command) => {
        await visit(page);
        const reply = await run(command);
        expect(reply.verdict, reply.text).toBe('verified');
        expect(await browser.truth('window.changes')).toBe(0);
      });
    },

    /** Rows of page, an impossible command, and what the reply must say. */
    refuses(rows) {
      test.each(rows)('%s refuses %j', async (page, command, told) => {
        const before = await visit(page);
        const reply = await run(command);
        expect(reply.exit, reply.text).toBe(1);
        expect(reply.text).toContain(told);
        expect(await browser.truth('window.value')).toEqual(before);
        await expectClosedAndUnsent();
      });
    },
  };
}
