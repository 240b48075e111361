import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../support/model.js';
import { until } from './page.js';
import { acts, configFor, usePanel } from './support.js';

const rig = usePanel();

async function startNotes() {
  const calls = [];
  const { origin, close } = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/call') calls.push(request.headers['x-token']);
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'notes', version: '1' },
      },
      'tools/list': { tools: [{ name: 'find', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }] },
      'tools/call': { content: [{ type: 'text', text: 'Buy milk' }] },
    }[method];
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  onTestFinished(close);
  return { url: `${origin}/mcp`, calls };
}

async function submit(page, button, fields) {
  for (const [label, value] of Object.entries(fields)) await page.must('fill', `label="${label}"`, value);
  await page.run('click', `role=button[name="${button}"]`);
}

async function saved(page, button, name) {
  const downloadPath = rig.extension.folder;
  await rig.extension.root.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  await page.press(button);
  const path = join(downloadPath, name);
  const text = await until(async () => existsSync(path) && readFileSync(path, 'utf8'), name);
  rmSync(path);
  return text;
}

test('a blocked site and an MCP server that are set in the options hold for the next task, which is audited', async () => {
  const notes = await startNotes();
  const options = await rig.extension.openOptions();
  await submit(options, 'Save the lists', { 'Blocked sites': 'localhost/customers' });
  await options.sees('is not a site');
  await submit(options, 'Save the lists', { 'Blocked sites': 'localhost' });
  await options.sees('The lists are saved');
  await submit(options, 'Add the server', {
    'Server name': 'notes',
    'Server URL': notes.url,
    Headers: 'X-Token: t-123',
  });
  await options.press('Test notes');
  await options.sees('mcp_notes_find');

  await rig.extension.visit(rig.site.page('<title>Start</title>'));
  const opens = acts({ do: 'open', value: `http://localhost:${new URL(rig.site.origin).port}/customers` });
  await rig.ask('Look', { calls: [{ tool: 'mcp_notes_find' }] }, opens, { text: 'That is all.' });
  await rig.panel.sees('That is all.');
  expect(JSON.stringify(rig.model.requests.at(-1).messages)).toMatch(/Buy milk.*is on a blocked site/);
  expect(notes.calls).toEqual(['t-123']);
  expect(rig.site.requests.map(({ path }) => path)).not.toContain('/customers');

  await options.session.send('Page.bringToFront');
  await options.press('Refresh');
  expect(await saved(options, 'Download the log', 'surefoot-audit.jsonl')).toContain('"tool":"mcp_notes_find"');
});

test('an export has keys only on request; erasing waits for a batch, and then leaves nothing', async () => {
  const config = configFor(rig.model);
  config.providers['openai-compatible'].apiKey = 'key-1234';
  await rig.panel.store('config', config);
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Say hello', { text: 'Hello there.' });
  await rig.panel.sees('Hello there.');
  await rig.panel.store('approvals', {
    approvals: [{ id: 'a1', origin: '', subject: 'Pay', does: 'pay', time: '2026-01-01' }],
  });

  const options = await rig.extension.openOptions();
  const storage = () => options.truth('chrome.storage.local.get()');
  await options.press('Revoke Pay', '--expect-text', 'No approval is remembered');
  expect((await storage()).approvals.approvals).toEqual([]);
  await submit(options, 'Add the secret', { 'Secret name': 'shop', Value: 'pass-5678', Origins: 'shop' });
  await options.sees('is not a web address');
  await submit(options, 'Add the secret', { Origins: 'shop.example.test' });
  await options.sees('https://shop.example.test');
  await submit(options, 'Add the server', {
    'Server name': 'notes',
    'Server URL': `${rig.site.origin}/mcp`,
    Headers: 'X-Token: t-123',
  });
  await options.sees('X-Token');

  const keys = /key-1234|pass-5678|t-123/g;
  const plain = await saved(options, 'Export everything', 'surefoot-export.json');
  expect(plain).not.toMatch(keys);
  expect(JSON.parse(plain)).toMatchObject({ version: 1, storage: { config: { model: config.model } } });
  expect(JSON.stringify(JSON.parse(plain).databases.chats)).toContain('Hello there.');
  await options.must('click', 'text=Export API keys');
  expect((await saved(options, 'Export everything', 'surefoot-export.json')).match(keys)).toHaveLength(3);

  await rig.panel.truth(
    `new Promise((held) => navigator.locks.request('batch b', () => new Promise((end) => held(void (window.endBatch = end)))))`,
  );
  await options.press('Erase everything…');
  await options.run('click', 'role=button[name="Erase"]');
  await options.sees('A batch is running');
  expect(await storage()).toHaveProperty('config');
  await rig.panel.truth('endBatch()');
  await options.press('Erase');
  await options.sees('Everything was erased');
  await rig.panel.sees('Welcome to Surefoot');
  expect(await storage()).toEqual({});
  expect(await saved(options, 'Export everything', 'surefoot-export.json')).not.toMatch(/"key":/);
});
