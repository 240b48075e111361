import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { userDataFolders } from '../../src/hosts/node/chrome/user-data.ts';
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

/** Stands before the browser's port. `admits` gets each request, and may take its time, as a person at a prompt does. */
async function gateway(admits) {
  const server = createServer(async (request, response) => {
    const webSocketDebuggerUrl = `ws://127.0.0.1:${server.address().port}/`;
    response.writeHead((await admits(request)) ? 200 : 401).end(JSON.stringify({ webSocketDebuggerUrl }));
  });
  server.on('upgrade', async (request, socket) => {
    socket.on('error', () => socket.destroy());
    if (!(await admits(request))) return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const upstream = connect(chrome.port, '127.0.0.1').on('error', () => socket.destroy());
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${new URL(chrome.wsUrl).pathname} HTTP/1.1\r\n${headers.join('')}\r\n`);
    socket.pipe(upstream).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test('--cdp-header reaches a hosted browser, and is neither shown nor stored', async () => {
  const port = await gateway(({ headers }) => headers.authorization === 'Bearer k:1');
  const cli = cliOfUser();
  const refused = await cli.run(
    '--cdp',
    `ws://127.0.0.1:${port}/`,
    '--cdp-header',
    'Authorization: Bearer old',
    'tab',
    ...PATIENT,
  );
  expect(refused.text).toMatch(/answered 403\n.*--cdp-header/);
  expect(refused.text).not.toContain('Bearer');
  await cli.must('--cdp', String(port), '--cdp-header', 'Authorization: Bearer k:1', 'tab');
  expect(readFileSync(join(cli.home, 'sessions/default/session.json'), 'utf8')).not.toContain('Bearer');
});

test("--cdp auto passes over a stale port file, and waits for Chrome's prompt", async () => {
  const cli = cliOfUser();
  const answers = [false, true];
  let asking;
  const port = await gateway(async () => {
    await until('it says that Chrome is asking', () => asking.output.stdout.includes('Press Allow'));
    return answers.shift();
  });
  const [stale, live] = userDataFolders(cli.env);
  for (const [folder, text] of [
    [stale, `${chrome.port}\n/devtools/browser/gone`],
    [live, `${port}\n/`],
  ]) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'DevToolsActivePort'), text);
  }
  asking = cli.start('--cdp', 'auto', 'tab');
  expect((await asking.reply).stderr).toContain('was not allowed');
  asking = cli.start('--cdp', 'auto', 'tab');
  expect(await asking.reply).toMatchObject({ exit: 0, stdout: expect.stringContaining('My draft') });
});
