import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownLink } from '../../src/daemon/link.ts';
import { coldCli, useSite } from '../cli/hooks.js';
import { startChrome, until } from '../support/cli.js';

const site = await useSite();

test("in the user's browser, only the sites shown are saved, no tab stays behind, and a model must ask", async () => {
  const { folder, env } = coldCli();
  const usersPage = site.page(
    '<script>document.cookie = "bank=1"; localStorage.bank = 1; document.title = "Bank"</script>',
  );
  const chrome = await startChrome(join(folder, 'chrome'), usersPage.replace(site.origin, site.otherOrigin));
  onTestFinished(() => chrome.close());
  const [{ id }] = await chrome.tabs();
  await fetch(`http://127.0.0.1:${chrome.port}/json/new?about:blank`, { method: 'PUT' });
  await fetch(`http://127.0.0.1:${chrome.port}/json/close/${id}`);
  await until('only a blank tab is left', async () => (await chrome.tabs()).length === 1);

  const link = ownLink('test', { cwd: folder, env });
  onTestFinished(() => link.close());
  const call = (tool, input) =>
    link.call({ tool, input, authority: { asker: 'client' }, timeoutMs: 45_000, browser: { cdp: chrome.port } });
  const shop = site.page('<script>document.cookie = "shop=1"; localStorage.shop = 1</script>');
  await call('page_act', { actions: [shop, 'about:blank'].map((value) => ({ do: 'open', value })) });

  expect((await call('browser_cookies', { do: 'list', url: site.origin })).data.total).toBe(1);
  expect((await call('browser_cookies', { do: 'list', url: site.otherOrigin })).exit).toBe(3);
  expect((await call('browser_cookies', { do: 'list', all: true })).exit).toBe(3);
  expect((await call('browser_clear', { all: true, allOrigins: true })).exit).toBe(3);
  const { ticket } = (await call('browser_state', { do: 'save', file: 'auth.json' })).data;
  expect(existsSync(join(folder, 'auth.json'))).toBe(false);

  await call('ticket_confirm', { ticket });
  expect(JSON.parse(readFileSync(join(folder, 'auth.json'), 'utf8'))).toMatchObject({
    cookies: [{ name: 'shop' }],
    origins: [{ origin: site.origin }],
  });
  expect(await chrome.tabs()).toHaveLength(1);
  expect((await call('browser_state', { do: 'load', file: 'auth.json' })).exit).toBe(3);
});
