import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test } from 'vitest';
import { notesServer } from '../agent/notes-server.js';
import { listen } from '../support/model.js';
import { until } from './page.js';
import { acts, configFor, usePanel } from './support.js';

const rig = usePanel();

/** A real MCP server, which lets in only who has the token. */
async function startNotes() {
  const calls = [];
  const handle = toNodeHandler(createMcpHandler(() => notesServer((params) => calls.push(params))));
  const { origin, close } = await listen((request, response) =>
    request.headers['x-token'] === 't-123' ? handle(request, response) : response.writeHead(401).end(),
  );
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
  const server = { 'Server name': 'notes', 'Server address': notes.url };
  await submit(options, 'Add the server', server);
  await options.run('click', 'role=button[name="Test notes"]');
  await options.sees('did not let Surefoot in');
  await submit(options, 'Replace the server', { ...server, Headers: 'X-Token: t-123' });
  await options.sees('X-Token');
  await options.press('Test notes');
  await options.sees('It answers, with 10 tools.');

  await rig.extension.visit(rig.site.page('<title>Start</title>'));
  const opens = acts({ do: 'open', value: `http://localhost:${new URL(rig.site.origin).port}/customers` });
  const reads = { calls: [{ tool: 'mcp_notes_read' }] };
  const adds = { calls: [{ tool: 'mcp_notes_add', input: { text: 'eggs' } }] };
  await rig.panel.store('switches', { restraint: 'dry-run' });
  await rig.panel.sees('show what would be sent');
  await rig.finish('Try it', reads, adds);
  expect(notes.calls).toMatchObject([{ name: 'read' }]);
  await rig.panel.store('switches', {});
  await rig.panel.must('wait', '--gone', 'text=Tasks fill in forms');

  await rig.ask('Look', adds, opens, { text: 'That is all.' });
  await rig.panel.sees('Your approval is needed');
  expect(notes.calls).toHaveLength(1);
  await rig.panel.prompt('Approve');
  await rig.panel.sees('That is all.');
  expect(JSON.stringify(rig.model.requests.at(-1).messages)).toMatch(
    /Buy milk.*was not run.*added.*is on a blocked site/,
  );
  expect(notes.calls).toMatchObject([{ name: 'read' }, { name: 'add', arguments: { text: 'eggs' } }]);
  expect(rig.site.requests.map(({ path }) => path)).not.toContain('/customers');

  await options.session.send('Page.bringToFront');
  await options.press('Refresh', '--expect-text', 'acts outside the browser · you approved');
  expect(await saved(options, 'Download the log', 'surefoot-audit.jsonl')).toContain('"tool":"mcp_notes_add"');
}, 180_000);

test('an export has keys only on request; erasing waits for a batch, and then leaves nothing', async () => {
  const config = configFor(rig.model);
  config.providers['openai-compatible'].apiKey = 'key-1234';
  await rig.panel.store('config', config);
  await rig.extension.visit(`${rig.site.origin}/customers`);
  await rig.ask('Say hello', { text: 'Hello there.' });
  await rig.panel.sees('Hello there.');
  await rig.panel.store('approvals', {
    approvals: [{ id: 'a1', origin: '', subject: 'button "Pay"', does: 'pay', time: '2026-01-01' }],
  });

  const options = await rig.extension.openOptions();
  const storage = () => options.truth('chrome.storage.local.get()');
  await options.press('Revoke Pay', '--expect-text', 'No approval is remembered');
  expect((await storage()).approvals.approvals).toEqual([]);
  await submit(options, 'Add the secret', {
    'Secret name': 'shop',
    Value: 'pass-5678',
    'Where it may be typed': 'shop',
  });
  await options.sees('is not a web address');
  await submit(options, 'Add the secret', { 'Where it may be typed': 'shop.example.test' });
  await options.sees('https://shop.example.test');
  await submit(options, 'Add the server', {
    'Server name': 'notes',
    'Server address': `${rig.site.origin}/mcp`,
    Headers: 'X-Token: t-123',
  });
  await options.sees('X-Token');

  const keys = /key-1234|pass-5678|t-123/g;
  const plain = await saved(options, 'Export everything', 'surefoot-export.json');
  expect(plain).not.toMatch(keys);
  expect(JSON.parse(plain)).toMatchObject({ version: 1, storage: { config: { model: config.model } } });
  expect(JSON.stringify(JSON.parse(plain).databases.chats)).toContain('Hello there.');
  await options.must('click', 'text=Export keys');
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
