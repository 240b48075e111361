// What the browser port does in its own way over `chrome.debugger`. The driver's suites run there too: `test:ext`.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { until } from './page.js';

const browser = useBrowser({ inExtension: true });
const run = (...argv) => browser.run(...argv, '--timeout', '30s');
const asAgent = (tool, input) => browser.call(tool, input, { asker: 'agent' });
const agentDoes = (action) => asAgent('page_act', { actions: [action] });
const release = () => browser.host.panel.truth('surefoot.service.release()');
const addresses = () => browser.host.panel.truth('chrome.tabs.query({}).then((all) => all.map(({ url }) => url))');

afterEach(() => browser.host.panel.store('config', {}));

test('the extension holds only the optional permissions that were granted', async () => {
  const held = await browser.host.extension.permissions();
  expect(held).toContain('downloads');
  expect(held).not.toContain('history');
});

test("the next task starts on the user's tab, and opens pages only in a tab of Surefoot's", async () => {
  const [first, second, users] = ['First', 'Second', 'Mine'].map((text) =>
    browser.site.page(`<button onclick="this.append('!')">${text}</button>`),
  );
  await browser.visit(first);
  await release();
  expect(await browser.host.extension.attachedTabs()).toEqual([]);
  expect((await run('click', 'button', '--expect-text', 'First!')).verdict).toBe('verified');
  await browser.visit(second);
  expect(await addresses()).toEqual([second]);

  await release();
  await browser.host.extension.visit(users);
  expect((await run('snapshot')).text).toContain('Mine');
  await browser.visit(first);
  expect(await addresses()).toEqual([second, users, first]);
});

test('`open` sends the cookies that an address typed by the user would', async () => {
  await browser.open(`<script>document.cookie = 'seat=7; SameSite=Strict; path=/'</script>`);
  await browser.visit('about:blank');
  await browser.visit('/lab/seat');
  const { text } = await run('network', '--json');
  const { id } = JSON.parse(text).requests.findLast(({ url }) => url.endsWith('/lab/seat'));
  expect((await run('network', String(id))).text).toMatch(/cookie: /i);
});

describe('a new tab', () => {
  const press = async (script, ...flags) => {
    await browser.open(`<button onclick="${script}">Go</button>`);
    return run('click', 'button', ...flags);
  };

  test('is waited for while it loads, and its status is told', async () => {
    const { text } = await press(`window.open('/lab/slow?delay=1500&status=404&type=text/html&body=Gone')`);
    expect(text).toContain('404');
    expect(text).toContain('Gone');
  });

  test('that its opener writes is read', async () => {
    const reply = await press(`window.open().document.write('Receipt 9')`, '--expect-text', 'Receipt 9');
    expect(reply.verdict, reply.text).toBe('verified');
  });

  test('that closes at once is told of, and the opener is current', async () => {
    const reply = await press('window.open().close()');
    expect(reply.text).toContain('a new tab opened');
    expect((await run('snapshot')).text).toContain('button "Go"');
  });

  test("that is the user's is left alone", async () => {
    await press('');
    const users = browser.site.page('<h1>Mine</h1>');
    await browser.host.extension.visit(users);
    expect((await run('snapshot')).text).toContain('button "Go"');
    expect(await browser.host.extension.attachedTabs()).not.toContain(users);
  });

  test.each([
    ['a popup', ['click', 'button']],
    ['a link with a target', ['click', '[target]']],
    ['Control+Enter', ['press', 'Control+Enter', '--on', '#plain']],
    ['a redirect', ['click', '#detour']],
  ])('that %s takes to a site that is not allowed is never read', async (how, command) => {
    await browser.host.panel.store('config', { allowedSites: ['127.0.0.1'] });
    const away = browser.site.otherOrigin + new URL(browser.site.page('<h1>Forbidden</h1>')).pathname;
    await browser.open(`<button onclick="window.open('${away}')">Go</button><a target="_blank" href="${away}">Go</a>
      <a id="plain" href="${away}">Go</a><p id="detour" onclick="window.open('/lab/on?location=${away}')">Go</p>`);
    const { exit, text } = await run(...command);
    expect(exit, text).not.toBe(0);
    expect(text).toContain('is not on an allowed site');
    expect(text + (await run('snapshot')).text).not.toContain('Forbidden');
    if (how !== 'a redirect') await until(async () => (await addresses()).length === 1, 'the tab to close');
  });
});

describe('files', () => {
  test.each([
    ['a link', 'a.csv', '<a id="go" href="/lab/file?attachment=a.csv&body=tide">Export</a>'],
    ['a new tab', 'b.csv', '<a id="go" target="_blank" href="/lab/file?attachment=b.csv&body=tide">Export</a>'],
    [
      'a script, after a while',
      'c.csv',
      `<button id="go" onclick="setTimeout(() => Object.assign(document.createElement('a'),
        { href: window.URL.createObjectURL(new Blob(['tide'])), download: 'c.csv' }).click(), 1100)">Export</button>`,
    ],
  ])("a download by %s goes to the browser's folder", async (_, name, html) => {
    await browser.open(html);
    const { lines } = await agentDoes({ do: 'download', on: '#go' });
    expect(lines.join('\n')).toMatch(/^verified/);
    expect(lines.join('\n').split(`${name} in the browser's downloads (4 bytes)`), lines.join('\n')).toHaveLength(2);
    expect(readFileSync(join(browser.host.downloads, name), 'utf8')).toBe('tide');
  });

  test('only the user can upload a file by its path, and only one that is there', async () => {
    const path = join(browser.folder, 'my #1 notes.txt');
    writeFileSync(path, 'private');
    await browser.open('<input type="file" id="file">');
    expect((await agentDoes({ do: 'upload', on: '#file', value: path })).lines[0]).toMatch(/^blocked: .*cannot read/);
    for (const wrong of [`${path}.gone`, browser.folder]) expect((await run('upload', '#file', wrong)).exit).toBe(2);
    expect(await browser.truth('file.files.length')).toBe(0);
    expect((await run('upload', '#file', path)).verdict).toBe('verified');
    expect(await browser.truth('file.files[0].text()')).toBe('private');
  });
});

test('the element that waits for approval is highlighted, unseen by the page and by pictures', async () => {
  await browser.open(`<div role="button" style="height: 80px" onclick="fetch('/lab/pay', { method: 'POST' })">Pay now</div>
    <script>seen = 0; new MutationObserver(() => seen++).observe(document, { subtree: true, childList: true, attributes: true })</script>`);
  // As `browser.truth` is a command, it would take the highlight away.
  const screen = () =>
    browser.host.panel.truth(
      `surefoot.service.session().currentTab.session.send('Page.captureScreenshot').then(({ data }) => data)`,
    );
  const tintsButton = (png) =>
    browser.host.panel.truth(`(async () => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      const bytes = Uint8Array.from(atob('${png}'), (letter) => letter.charCodeAt(0));
      context.drawImage(await createImageBitmap(new Blob([bytes])), -200, -60);
      return String(context.getImageData(0, 0, 1, 1).data) !== '255,255,255,255';
    })()`);
  const seen = await browser.truth('seen');
  const ask = async () => {
    const { data } = await agentDoes({ do: 'click', on: 'text=Pay now' });
    await until(async () => tintsButton(await screen()), 'the highlight');
    return data.ticket;
  };

  expect(await tintsButton(await screen())).toBe(false);
  await ask();
  expect(await tintsButton((await asAgent('page_screenshot', {})).image)).toBe(false);
  await browser.call('ticket_confirm', { ticket: await ask() }, { asker: 'agent', human: true });
  expect(browser.writesTo('/lab/pay')).toHaveLength(1);
  await until(async () => !(await tintsButton(await screen())), 'the highlight to go');
  expect(await browser.truth('seen')).toBe(seen);
});

describe("the extension's own pages", () => {
  test('cannot be opened, read, switched to or run in', async () => {
    const options = `${browser.host.extension.origin}/options.html`;
    const WHY = "Surefoot's own pages";
    expect((await agentDoes({ do: 'open', value: options })).lines[0]).toContain(WHY);
    expect(await addresses()).not.toContain(options);

    await release();
    await browser.host.extension.visit(options);
    for (const command of [['snapshot'], ['screenshot'], ['eval', 'chrome.storage'], ['press', 'Tab'], ['reload']])
      expect(await run(...command)).toMatchObject({ exit: 1, text: expect.stringContaining(WHY) });
    await browser.open('<h1>Elsewhere</h1>');
    const { id } = (await asAgent('browser_tabs', { do: 'list' })).data.tabs.find(({ url }) => url === '(not allowed)');
    expect((await asAgent('browser_tabs', { do: 'activate', id })).lines[0]).toContain(WHY);
  });

  test('lend nothing to a blank tab', async () => {
    const powers = '[origin, typeof chrome?.storage, typeof chrome?.runtime]';
    expect(await browser.truth(powers)).toEqual(['null', 'undefined', 'undefined']);
    await browser.open('<p>Site</p>');
    await browser.visit('about:blank');
    expect(await browser.truth('location.href')).toBe('about:blank');
    expect(await browser.truth(powers)).toEqual([browser.site.origin, 'undefined', 'undefined']);
  });
});
