import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENT, startChrome, until } from '../support/cli.js';
import { coldCli, useSite } from './hooks.js';
import { browsersOf, processesOf } from './processes.js';

const site = await useSite();
const usersPage = site.page('<title>My draft</title><h1>Unsaved work</h1>');
const userHome = mkdtempSync(join(tmpdir(), 'surefoot-user-'));
const config = join(userHome, process.platform === 'darwin' ? 'Library/Application Support' : '.config');
let chrome;

beforeAll(async () => {
  chrome = await startChrome(join(config, process.platform === 'darwin' ? 'Chromium' : 'chromium'), usersPage);
});

afterAll(async () => {
  await chrome?.close();
  rmSync(userHome, { recursive: true, force: true, maxRetries: 5 });
});

/** `--cdp auto` looks in the user's folders, so those are always a test's own. */
function cliOfUser(home, configHome) {
  const cli = coldCli();
  Object.assign(cli.env, { HOME: home ?? cli.folder, XDG_CONFIG_HOME: configHome ?? cli.folder });
  return cli;
}

const tabs = async () => Object.fromEntries((await chrome.tabs()).map(({ id, url }) => [id, url]));

test('a read starts on the tab that the user has open', async () => {
  const before = await tabs();
  const reply = await cliOfUser().must('--cdp', chrome.port, 'snapshot');
  expect(reply.text).toContain('heading "Unsaved work"');
  expect(await tabs()).toEqual(before);
});

test.each([
  ['a port', () => chrome.port],
  ['a ws:// URL', () => chrome.wsUrl],
  ['auto', () => 'auto'],
])("with --cdp as %s, open leaves the user's tabs alone, and stop the browser", async (_, address) => {
  const cli = cliOfUser(userHome, config);
  const page = site.page(`<button onclick="this.after('Hello')">Greet</button>`);
  const before = await tabs();

  const opened = await cli.must('--cdp', address(), 'open', page);
  const clicked = await cli.must('click', opened.ref('button "Greet"'), '--expect-text', 'Hello');
  expect(clicked.verdict).toBe('verified');
  expect(Object.values(await tabs()).sort()).toEqual([...Object.values(before), page].sort());
  expect(browsersOf(cli)).toEqual([]);

  expect((await cli.must('stop')).text).not.toContain('and its browser');
  await until('the daemon has ended', () => processesOf(cli).length === 0);
  expect(await tabs()).toMatchObject(before);
  expect(site.requests.filter(({ path }) => usersPage.endsWith(path))).toEqual([]);
});

test('--cdp auto says how to turn debugging on when it finds no browser', async () => {
  const reply = await cliOfUser().run('--cdp', 'auto', 'snapshot', ...PATIENT);
  expect(reply).toMatchObject({ verdict: 'error', exit: 1 });
  expect(reply.text).toContain('chrome://inspect');
});
