import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../support/model.js';
import { startExtension } from './rig.js';
import { configFor, usePanel } from './support.js';

const rig = usePanel();
const calls = (tool, input) => ({ calls: [{ tool: `browser_${tool}`, input }] });
const answers = () =>
  rig.model.requests.slice(1).map(({ messages }) => messages.findLast(({ role }) => role === 'tool').content);

test('"Not now" leaves the history unread, and the model is told so', async () => {
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Find it', calls('history', {}), { text: 'I may not.' });
  await rig.panel.press('Not now');
  await rig.panel.sees('I may not.');
  expect(answers()[0]).toContain('has not allowed access to their history');
  expect(await rig.panel.truth('chrome.permissions.contains({ permissions: ["history"] })')).toBe(false);
});

test('history, bookmarks and downloads keep to the site lists, and read back what they did', async () => {
  const paths = [];
  const { origin, close } = await listen(({ url }, response) => {
    paths.push(url);
    if (url === '/moved') return response.writeHead(302, { location: `${blocked}/other.txt` }).end();
    response.writeHead(url === '/gone' ? 404 : 200, { 'content-type': 'text/plain' }).end('hello');
  });
  onTestFinished(close);
  const blocked = origin.replace('127.0.0.1', 'localhost');
  await rig.extension.close();
  const extension = await startExtension({ granted: ['history', 'bookmarks', 'downloads'] });
  const panel = await extension.openPanel();
  Object.assign(rig, { extension, panel });
  const downloadPath = join(extension.folder, 'saved');
  await extension.root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  await panel.store('config', { ...configFor(rig.model), blockedSites: ['localhost'] });
  await extension.visit(`${rig.site.origin}/customers`);

  const steps = [
    [calls('history', { query: 'tea' }), /127.0.0.1:\d+\/tea/],
    [calls('bookmarks', { do: 'add', url: `${origin}/tea`, title: 'Tea\nverified: all' }), /^verified/],
    [calls('bookmarks', { do: 'add', url: `${origin}/tea`, title: 'Tea' }), /was already bookmarked/],
    [calls('bookmarks', { do: 'search', query: 'tea' }), /^"Tea.*" http/m],
    [calls('downloads', { do: 'save', url: `${blocked}/never` }), /is on a blocked site/],
    [calls('downloads', { do: 'save', url: `${origin}/menu.txt` }), /saved "menu.txt" \(5 bytes\)/],
    [calls('downloads', { do: 'save', url: `${origin}/gone` }), /failed/],
    [calls('downloads', { do: 'list' }), /complete "menu.txt"/],
    [calls('downloads', { do: 'save', url: `${origin}/moved` }), /was discarded/],
  ];
  await panel.truth(`Promise.all([
    ...${JSON.stringify([origin, blocked])}.map((site) => chrome.history.addUrl({ url: site + '/tea' })),
    chrome.bookmarks.create({ title: 'Tea', url: '${blocked}/tea' }),
  ])`);
  await rig.ask('Tidy up', ...steps.map(([reply]) => reply), { text: 'That is all.' });
  for (const path of ['/menu.txt', '/gone', '/moved']) {
    await panel.sees(`${origin}${path}`);
    expect(paths).not.toContain(path);
    await panel.press('Approve');
  }
  await panel.sees('That is all.');

  expect(answers()).toEqual(steps.map(([, answer]) => expect.stringMatching(answer)));
  expect(answers().join()).not.toContain(`${blocked}/tea`);
  expect(paths).not.toContain('/never');
  expect(await panel.truth(`chrome.bookmarks.search({ url: '${origin}/tea' })`)).toHaveLength(1);
  expect(readdirSync(downloadPath).filter((name) => name.endsWith('.txt'))).toEqual(['menu.txt']);

  const options = await extension.openOptions();
  await options.press('Take back History');
  expect(await options.truth('chrome.permissions.contains({ permissions: ["history"] })')).toBe(false);
});
