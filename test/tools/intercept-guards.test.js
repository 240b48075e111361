import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownLink } from '../../src/daemon/link.ts';
import { coldCli, useSite } from '../cli/hooks.js';
import { startChrome, until } from '../support/cli.js';

const site = await useSite();

test("a model must ask for what is dangerous, and a tab that is left to the user is the user's again", async () => {
  const { folder, env } = coldCli();
  const usersPage = site.page(`<script>setInterval(() => {
    console.log('private');
    fetch('/lab/mine?dark=' + matchMedia('(prefers-color-scheme: dark)').matches);
  }, 100)</script>`);
  const chrome = await startChrome(join(folder, 'chrome'), usersPage);
  onTestFinished(() => chrome.close());
  const link = ownLink('test', { cwd: folder, env });
  onTestFinished(() => link.close());
  const call = (tool, input) =>
    link.call({ tool, input, authority: { asker: 'client' }, timeoutMs: 45_000, browser: { cdp: chrome.port } });
  const rules = async () => (await call('page_intercept', { do: 'list' })).data.rules;

  await until('the log has begun', async () => (await call('page_console', {})).data.total > 0);
  const asked = [
    await call('page_console', { showSecrets: true }),
    await call('page_network', { showSecrets: true }),
    await call('page_intercept', { do: 'modify', url: '/api/', setHeader: ['A: b'] }),
    await call('page_intercept', { do: 'redirect', url: '/api/', to: site.otherOrigin }),
  ];
  expect([asked.map(({ exit }) => exit), await rules()]).toEqual([[3, 3, 3, 3], []]);
  await call('ticket_confirm', { ticket: asked[3].data.ticket });
  expect(await rules()).toMatchObject([{ do: 'redirect' }]);

  await call('page_intercept', { do: 'block', url: '/lab/mine' });
  await call('page_emulate', { do: 'emulate', colorScheme: 'dark' });
  await call('page_act', { actions: [{ do: 'open', value: site.page('<p>Work') }] });
  await call('page_console', { clear: true });
  await call('page_network', { clear: true });
  site.reset();
  await until(
    "the user's page gets through",
    () => site.requests.filter(({ query }) => query.dark === 'false').length > 1,
  );
  expect((await call('page_console', { filter: 'private' })).data.total).toBe(0);
  expect((await call('page_network', { filter: 'mine' })).data.total).toBe(0);
});
