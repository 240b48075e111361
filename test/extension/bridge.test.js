// The user's own Chrome, with a window, driven through the extension while they go on with a tab of their own.
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { PROTOCOL } from '../../src/hosts/bridge.ts';
import { connectTo } from '../../src/hosts/node/socket.ts';
import { coldCli } from '../cli/hooks.js';
import { connect } from '../mcp/client.js';
import { createCli, PATIENT, ROOT, startProcess, until } from '../support/cli.js';
import { lacksDisplay, startDisplay } from '../support/display.js';
import { PASSWORD, serveNotebook } from '../support/notebook.js';
import { startExtension } from './rig.js';

describe.skipIf(lacksDisplay)('the bridge', () => {
  let [display, chrome, options, cli, own, site, code] = [];
  const inChrome = (expression) => options.truth(expression);
  const groups = () =>
    inChrome(`chrome.tabGroups.query({}).then((all) => Promise.all(all.map(async ({ id, title }) =>
      [title, (await chrome.tabs.query({ groupId: id })).map((tab) => tab.title)]))).then(Object.fromEntries)`);
  const inFront = () => inChrome('chrome.tabs.query({ active: true }).then((tabs) => tabs.map((tab) => tab.title))');

  async function startSaving(note) {
    await cli.must('--extension', 'open', `${site.origin}/notes`);
    await cli.must('fill', 'label=Note', note);
    site.holdsAnswers = true;
    const { reply } = cli.start('click', 'text=Save', '--expect-text', note, ...PATIENT);
    await until('the note is stored', () => site.notes.includes(note));
    return { reply };
  }

  beforeAll(async () => {
    display = await startDisplay();
    chrome = await startExtension({ display });
    cli = createCli();
    options = await chrome.openOptions();
    await options.press('Pair with this computer');
    code = await options.truth("document.querySelector('#programs input').value");
    const paired = await cli.pipe(code, 'pair', '--user-data-dir', chrome.userDataDir, ...PATIENT);
    expect(paired.text).toContain('paired');
    await options.sees('No program is connected');
    await inChrome('void chrome.tabs.onActivated.addListener(({ tabId }) => self.raised?.push(tabId))');
  });

  beforeEach(async () => {
    site = await serveNotebook();
    await chrome.root.send('Storage.clearCookies', {});
    await chrome.visit(`${site.origin}/sign-in`);
    own = await chrome.tabAt(`${site.origin}/sign-in`);
    await own.must('fill', 'label=User', 'ada');
    await own.must('fill', 'label=Password', PASSWORD);
    await own.press('Sign in', '--expect-text', 'Delete all');
    await own.truth("document.title = 'Mine'");
    await until('their tab is in front', async () => String(await inFront()) === 'Mine');
    await inChrome('void (self.raised = [])');
    onTestFinished(async () => {
      await cli.run('stop', ...PATIENT);
      await options.store('config', {});
      await inChrome(`chrome.tabs.query({}).then((tabs) =>
        chrome.tabs.remove(tabs.filter(({ url }) => !url.includes('options.html')).map(({ id }) => id)))`);
    });
  });

  afterAll(async () => {
    await cli?.close();
    await chrome?.close();
    await display?.close();
  });

  test('the command line, MCP and the library save with the sign-in, in tab groups, and never come to the front', async () => {
    await cli.must('--extension', 'open', `${site.origin}/notes`);
    await cli.must('fill', 'label=Note', 'from a shell');
    const saved = JSON.parse((await cli.must('click', 'text=Save', '--expect-text', 'from a shell', '--json')).stdout);
    expect(saved).toMatchObject({ verdict: 'verified', proof: 'stored' });
    await cli.must('screenshot');

    const mcp = await connect({ flags: ['--extension'], cli: { ...cli, close: () => undefined } });
    onTestFinished(() => mcp.close());
    await mcp.open(`${site.origin}/notes`);
    await mcp.act({ do: 'fill', on: 'label=Note', value: 'from a model' });
    expect((await mcp.act({ do: 'click', on: 'text=Save', expect: { text: 'from a model' } })).verdict).toBe(
      'verified',
    );
    await options.sees('“Surefoot: mcp” is connected');

    const program = `const browser = new (require(${JSON.stringify(ROOT)} + 'dist/index.cjs').Surefoot)({ extension: true, timeoutMs: 45000 });
      browser.open('${site.origin}/notes').then(() => browser.fill('label=Note', 'from a program', { submit: true }))`;
    expect(await startProcess([process.execPath, '-e', program], { env: cli.env }).reply).toMatchObject({ exit: 0 });

    expect(site.notes).toEqual(['from a shell', 'from a model', 'from a program']);
    expect(site.signIns).toHaveLength(1);
    expect(await groups()).toEqual({ Surefoot: ['Notes'], 'Surefoot: mcp': ['Notes'], 'Surefoot: library': ['Notes'] });
    expect([await inFront(), await inChrome('raised')]).toEqual([['Mine'], []]);
  });

  test('it sees the tabs that it opened or is given, until they are taken back', async () => {
    const titles = async () => JSON.parse((await cli.must('tab', '--json')).stdout).tabs.map(({ title }) => title);
    await cli.must('--extension', 'open', `${site.origin}/notes`);
    expect((await cli.must('click', 'text=Help', '--expect-text', 'How to take notes')).verdict).toBe('verified');
    await until('their tab is in front again', async () => String(await inFront()) === 'Mine');
    await until('the popup is in the group', async () => String(await titles()) === 'Notes,Help');

    const [{ id }] = await inChrome("chrome.tabs.query({ title: 'Mine' })");
    await inChrome(
      `chrome.tabGroups.query({}).then(([group]) => chrome.tabs.group({ tabIds: ${id}, groupId: group.id }))`,
    );
    const given = JSON.parse((await cli.must('tab', '--json')).stdout).tabs.find(({ title }) => title === 'Mine');
    await cli.must('tab', 'activate', String(given.id));
    await cli.must('fill', 'label=Note', 'wanted');

    await inChrome(`chrome.tabs.ungroup(${id})`);
    await until('it has lost the tab', async () => String(await titles()) === 'Notes,Help');
    expect((await cli.run('fill', 'label=Note', 'not wanted', ...PATIENT)).exit).toBe(1);
    expect(await own.truth('document.forms[0].note.value')).toBe('wanted');
    expect((await cli.run('open', `${chrome.origin}/options.html`, ...PATIENT)).verdict).toBe('blocked');
  });

  test('only the person in the browser approves, whatever the program says', async () => {
    site.notes = ['keep me'];
    await cli.must('--extension', 'open', `${site.origin}/notes`);
    const answer = async (button, ...argv) => {
      const { reply } = cli.start(...argv, ...PATIENT);
      const asking = await chrome.pageNamed('approve');
      await asking.sees(argv.includes('eval') ? 'script' : 'Delete all');
      const ended = new Promise((resolve) => asking.session.onEnd(resolve));
      await (button ? asking.run('click', `role=button[name="${button}"]`) : asking.close());
      await ended;
      return reply;
    };
    expect(await answer('Deny', '--yes', 'click', 'text=Delete all')).toMatchObject({ exit: 1, verdict: 'blocked' });
    expect((await answer('Deny', 'eval', "fetch('/notes', { method: 'DELETE' })")).exit).toBe(1);
    const unanswered = await answer(undefined, 'click', 'text=Delete all', '--expect-no-text', 'keep me');
    expect([unanswered.exit, site.notes]).toEqual([3, ['keep me']]);
    expect((await answer('Approve', 'confirm', /confirm (\w+)/.exec(unanswered.text)[1])).verdict).toBe('verified');
    expect(site.writes().filter(({ method }) => method === 'DELETE')).toHaveLength(1);
  });

  test("the extension's limits hold from the first command, and no flag loosens them", async () => {
    await options.store('config', { readOnly: true, blockedSites: ['localhost'] });
    expect((await cli.run('--extension', 'open', `${site.otherOrigin}/help`, ...PATIENT)).verdict).toBe('blocked');
    await cli.must('open', `${site.origin}/notes`);
    await cli.must('fill', 'label=Note', 'not wanted');
    expect((await cli.run('click', 'text=Save', '--reads-by-post', '/notes', ...PATIENT)).text).toContain('read-only');
    expect([site.notes, site.loads('/help')]).toEqual([[], 0]);
  });

  test('a program that is not paired and a web page are refused', async () => {
    const stranger = coldCli();
    expect((await stranger.run('--extension', 'tab', ...PATIENT)).text).toContain('no Chrome is paired');
    cpSync(join(cli.home, 'bridge/pairing.json'), join(stranger.home, 'bridge/pairing.json'));
    const file = join(stranger.home, 'bridge/pairing.json');
    writeFileSync(file, readFileSync(file, 'utf8').replace(code.split('.')[1], 'a'.repeat(48)));
    expect((await stranger.run('--extension', 'tab', ...PATIENT)).exit).toBe(1);

    const [folder] = readdirSync(join(cli.home, 'bridge')).filter((name) => !name.includes('.'));
    const hello = { kind: 'hello', protocol: PROTOCOL, nonce: '1', name: 'stranger', folder: '/' };
    const call = { kind: 'call', id: 1, method: 'newTab', args: [] };
    const ofAnotherVersion = { ...hello, protocol: PROTOCOL + 1 };
    for (const messages of [
      [call],
      [ofAnotherVersion],
      [hello, call],
      [hello, { kind: 'proof', proof: 'guess' }, call],
    ]) {
      const heard = [];
      const { socket, say } = connectTo(join(cli.home, 'bridge', folder), ({ kind }) => heard.push(kind));
      for (const message of messages) say(message);
      await once(socket, 'close');
      expect(heard.filter((kind) => kind !== 'challenge')).toEqual(['goodbye']);
    }
    expect(await groups()).toEqual({});
    // The relay has no port, so a page's only way to it would be the extension's messages.
    expect(await own.truth('typeof chrome.runtime')).toBe('undefined');
  });

  test('cutting the link in mid-save gives unknown and one write, and holds until the user allows it again', async () => {
    const { reply } = await startSaving('cut short');
    await options.press('Cut off');
    expect(await reply).toMatchObject({ exit: 4, verdict: 'unknown' });
    for (const _ of [1, 2]) expect((await cli.run('snapshot', ...PATIENT)).text).toContain('has cut programs off');
    await options.press('Allow again');
    site.holdsAnswers = false;
    await until('it is allowed', async () => (await cli.run('reload', ...PATIENT)).text.includes('cut short'));
    expect(site.notes).toEqual(['cut short']);
  });

  test('a restart of the worker in mid-save gives unknown and one write, and a repeat is asked about', async () => {
    const { reply } = await startSaving('interrupted');
    await chrome.stopWorker();
    expect(await reply).toMatchObject({ exit: 4, verdict: 'unknown' });
    // Otherwise its alarm would start it, within 30 s.
    await inChrome("void chrome.runtime.sendMessage({ kind: 'connect' })");
    await until('the worker is back', async () => (await cli.run('snapshot', ...PATIENT)).exit === 0);
    await cli.must('reload');
    await cli.must('fill', 'label=Note', 'interrupted');
    const again = cli.start('click', 'text=Save', ...PATIENT).reply;
    const asking = await chrome.pageNamed('approve');
    await asking.sees('It was sent before');
    await asking.run('click', 'role=button[name="Deny"]');
    expect([(await again).verdict, site.notes]).toEqual(['blocked', ['interrupted']]);
  });
});
