import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';

const browser = useBrowser();
const extension = (...argv) => browser.run('extension', ...argv, ...PATIENT);
const loaded = async () => JSON.parse((await extension('list', '--json')).text).extensions;

/** Writes an extension into a folder of its name, and returns that name. */
function write(name, manifest = {}, files = {}) {
  mkdirSync(join(browser.folder, name), { recursive: true });
  const all = { 'manifest.json': JSON.stringify({ manifest_version: 3, name, version: '1.0', ...manifest }), ...files };
  for (const [file, text] of Object.entries(all)) writeFileSync(join(browser.folder, name, file), text);
  return name;
}

const writeMarker = (mark, version = '1.0') =>
  write(
    'Marker',
    { version, content_scripts: [{ matches: ['http://127.0.0.1/*'], js: ['mark.js'], run_at: 'document_end' }] },
    { 'mark.js': `document.title = '${mark}'` },
  );

async function titleOfNewPage() {
  await browser.open('<title>Plain</title>Hello');
  return browser.truth('document.title');
}

afterEach(async () => {
  for (const { id } of await loaded()) await extension('uninstall', id);
});

test('load prints the id, needs no approval, and content scripts run until it is uninstalled', async () => {
  const { exit, stdout } = await extension('load', writeMarker('Marked'));
  expect({ exit, stdout }).toEqual({ exit: 0, stdout: expect.stringMatching(/^[a-p]{32}\n$/) });
  expect((await extension('list')).text).toContain(`${stdout.trim()} "Marker" 1.0`);
  expect(await titleOfNewPage()).toBe('Marked');

  expect((await extension('uninstall', stdout.trim())).exit).toBe(0);
  expect(await titleOfNewPage()).toBe('Plain');
  expect((await extension('list')).text).toBe('no unpacked extension is loaded\n');
});

test('reload picks up changed code, and keeps the id', async () => {
  const { stdout } = await extension('load', writeMarker('Old'));
  writeMarker('New', '1.1');
  expect(await extension('reload', 'Marker')).toMatchObject({ stdout, stderr: 'reloaded "Marker" 1.1\n' });
  expect(await titleOfNewPage()).toBe('New');
});

test('a reload of broken code fails, and can be tried again once that is mended', async () => {
  await extension('load', writeMarker('Old'));
  write('Marker', {}, { 'manifest.json': '{' });
  expect((await extension('reload', 'Marker')).exit).toBe(1);
  writeMarker('New');
  expect((await extension('reload', 'Marker')).exit).toBe(0);
  expect(await titleOfNewPage()).toBe('New');
});

test('action makes the popup the current tab, until it closes', async () => {
  const files = {
    'popup.html': '<button id="go">Greet</button><button id="done">Done</button><script src="popup.js"></script>',
    'popup.js': `go.onclick = () => go.after('Hello'); done.onclick = () => close();`,
  };
  await extension('load', write('Popup', { action: { default_popup: 'popup.html' } }, files));
  await browser.open('<title>Page</title>Text');
  for (let times = 0; times < 2; times++) {
    const opened = await extension('action', 'Popup');
    expect(opened.text).toContain('its popup is now the current tab');
    await browser.run('click', opened.ref('button "Greet"'), ...PATIENT);
    expect(await browser.truth('document.body.innerText')).toContain('Hello');
    await browser.run('click', '#done', ...PATIENT);
    expect(await browser.truth('document.title')).toBe('Page');
  }
});

test('an action with no popup is pressed on the current tab, and says so', async () => {
  const worker = `chrome.action.onClicked.addListener(({ id }) =>
    chrome.scripting.executeScript({ target: { tabId: id }, func: () => document.body.append('Pressed') }));
    fetch('${browser.site.origin}/lab/installed')`;
  const manifest = {
    action: {},
    background: { service_worker: 'worker.js' },
    permissions: ['scripting'],
    host_permissions: ['http://127.0.0.1/*'],
  };
  await extension('load', write('Button', manifest, { 'worker.js': worker }));
  await until('its worker listens', () => browser.site.requests.some(({ path }) => path === '/lab/installed'));
  const url = browser.site.page('<p>Text</p>');
  await browser.visit(url);
  await browser.run('tab', 'open', url, ...PATIENT);
  expect((await extension('action', 'Button')).text).toContain('it opened no popup');
  await until('the page shows it', async () => (await browser.truth('document.body.innerText')).includes('Pressed'));
});

test.each([
  ['a manifest that is not JSON', () => write('Broken', {}, { 'manifest.json': '{' }), 1, /not valid JSON/],
  ['a manifest with no version', () => write('Vague', { version: undefined }), 1, /'version'/],
  ['a folder with no manifest', () => '.', 1, /manifest/i],
  ['a folder that is not there', () => 'missing', 2, /no such folder/],
])('%s is explained', async (_, folderOf, exit, pattern) => {
  expect(await extension('load', folderOf())).toMatchObject({ exit, text: expect.stringMatching(pattern) });
  expect(await loaded()).toEqual([]);
});

test('an id that is not there gets the list', async () => {
  await extension('load', write('Empty'));
  expect(await extension('action', 'Full')).toMatchObject({ exit: 1, text: expect.stringContaining('"Empty" 1.0') });
});

test('a model needs approval to load, reload or uninstall', async () => {
  const dir = write('Empty');
  for (const input of [
    { do: 'load', dir },
    { do: 'reload', id: dir },
    { do: 'uninstall', id: dir },
  ]) {
    const before = await loaded();
    const { exit, data } = await browser.call('browser_extensions', input);
    expect(exit).toBe(3);
    expect(await loaded()).toEqual(before);
    expect((await browser.call('ticket_confirm', { ticket: data.ticket })).exit).toBe(0);
    expect(await loaded()).toHaveLength(input.do === 'uninstall' ? 0 : 1);
  }
});
