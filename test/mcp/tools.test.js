// The tools as a model is offered them, and their results.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { afterAll, expect, test } from 'vitest';
import { NODE_TOOLS } from '../../src/hosts/node/tools/index.ts';
import { WORKFLOW_BATCH } from '../../src/mcp/batches/declaration.ts';
import { coldCli, useSite } from '../cli/hooks.js';
import { ROOT } from '../support/cli.js';
import { connect, connectForTest } from './client.js';

const site = await useSite();
const mcp = await connect();
afterAll(() => mcp.close());

const toolsOf = async ({ client }) => (await client.listTools()).tools;
const idsIn = (...packs) => NODE_TOOLS.filter(({ pack }) => packs.includes(pack)).map(({ id }) => id);
const DELETE = `<button onclick="fetch('/lab/delete', { method: 'POST' })">Delete</button>`;
const deletions = () => site.requests.filter(({ path }) => path === '/lab/delete').length;

test('the default tool list is the core pack, in under 2,000 tokens', async () => {
  const tools = await toolsOf(mcp);
  expect(tools.map(({ name }) => name)).toEqual(idsIn('core'));
  expect(countTokens(JSON.stringify(tools))).toBeLessThan(2000);
});

test('SKILL.md has at most 1,200 tokens', () => {
  expect(countTokens(readFileSync(join(ROOT, 'skills', 'surefoot', 'SKILL.md'), 'utf8'))).toBeLessThanOrEqual(1200);
});

test('--packs adds tools, and one that is not offered cannot be called', async () => {
  const more = await connectForTest({ flags: ['--packs', 'debug,extensions', '--packs', 'state'] });
  expect((await toolsOf(more)).map(({ name }) => name)).toEqual(idsIn('core', 'debug', 'extensions', 'state'));
  const refused = await mcp.call('browser_extensions', { do: 'list' });
  expect(refused).toMatchObject({ isError: true, text: expect.stringContaining('there is no tool') });
});

test('a pack that does not exist is wrong usage', async () => {
  const reply = await coldCli().run('mcp', '--packs', 'debugg');
  expect(reply).toMatchObject({ exit: 2, stdout: '', stderr: expect.stringContaining('no pack "debugg"') });
});

test('every tool is annotated by its risk, and has a schema that every provider takes', async () => {
  const tools = await toolsOf(await connectForTest({ flags: ['--packs', 'all'] }));
  const declared = [...NODE_TOOLS, WORKFLOW_BATCH];
  expect(tools).toHaveLength(declared.length);
  for (const [at, { name, annotations, inputSchema }] of tools.entries()) {
    const { risk } = declared[at];
    expect(annotations.readOnlyHint, name).toBe(
      risk === 'read' && !['output', 'har', 'clear'].some((key) => key in inputSchema.properties),
    );
    expect(annotations.destructiveHint ?? false, name).toBe(risk === 'dangerous');
    expect(
      Object.keys(inputSchema).filter((key) => key !== 'required'),
      name,
    ).toEqual(['type', 'properties']);
    for (const [key, schema] of Object.entries(inputSchema.properties))
      expect(schema.type ?? schema.anyOf, `${name}.${key}`).toBeDefined();
  }
  expect(tools.find(({ name }) => name === 'page_eval').annotations.destructiveHint).toBe(true);
});

test('a screenshot is an image', async () => {
  await mcp.open(site.page('<h1>Hello</h1>'));
  const { content } = await mcp.call('page_screenshot');
  expect(content[1]).toMatchObject({ type: 'image', mimeType: 'image/png' });
  expect(Buffer.from(content[1].data, 'base64').toString('latin1', 1, 4)).toBe('PNG');
});

test.each([
  ['verified', false, { on: '#greet', expect: { text: 'Hello' } }],
  ['changed', false, { on: '#greet' }],
  ['no-change', false, { on: 'h1' }],
  ['unmet', true, { on: '#fail', expect: { text: 'Hello' } }],
  ['blocked', true, { on: 'button' }],
  ['unknown', true, { on: 'a' }, 3],
  ['error', true, { of: 'a' }],
])('for %s, isError is %s', async (verdict, isError, action, timeout = 45) => {
  await mcp.open(
    site.page(`<h1>Title</h1><a href="/lab/hang">Away</a><button id="greet" onclick="this.after('Hello')">Greet</button>
      <button id="fail" onclick="fetch('/lab/save?status=500', { method: 'POST' })">Save</button>`),
  );
  const reply = await mcp.call('page_act', { actions: [{ do: 'click', ...action }], timeout });
  expect(reply, reply.text).toMatchObject({ verdict, isError });
  expect(reply.text).not.toMatch(/`surefoot |--timeout/);
});

test('a client that cannot ask its user gets a ticket, which ticket_confirm runs once', async () => {
  await mcp.open(site.page(DELETE));
  const blocked = await mcp.act({ do: 'click', on: 'button' });
  expect(blocked).toMatchObject({ verdict: 'blocked', isError: true });
  const [, ticket] = /ticket_confirm.* (\w+)$/.exec(blocked.text);
  expect(deletions()).toBe(0);
  expect((await mcp.call('ticket_confirm', { ticket })).isError).toBe(false);
  expect((await mcp.call('ticket_confirm', { ticket })).isError).toBe(true);
  expect(deletions()).toBe(1);
});

test("a model replaces its own files freely, and another's only with approval", async () => {
  const file = join(mcp.cli.folder, 'notes.txt');
  const saveText = () => mcp.call('page_text', { output: 'notes.txt' });
  const download = { do: 'download', on: 'a', value: 'notes.txt' };
  const confirm = ({ text }) => mcp.call('ticket_confirm', { ticket: /ticket_confirm.* (\w+)$/.exec(text)[1] });
  const content = () => readFileSync(file, 'utf8');
  await mcp.open(
    site.page('<a download href="data:text/plain,fetched">Get</a><button onclick="this.textContent++">0</button>'),
  );

  writeFileSync(file, 'mine');
  const outdated = await saveText();
  writeFileSync(file, 'mine, edited');
  expect([(await confirm(outdated)).isError, content()]).toEqual([true, 'mine, edited']);
  await confirm(await saveText());
  expect(content()).toContain('Get');
  expect([(await mcp.act(download)).isError, content()]).toEqual([false, 'fetched']);
  expect((await saveText()).isError).toBe(false);

  writeFileSync(file, 'mine again');
  const blocked = await mcp.act({ do: 'click', on: 'button' }, download);
  expect(content()).toBe('mine again');
  await confirm(blocked);
  expect([content(), await mcp.truth('document.querySelector("button").textContent')]).toEqual(['fetched', '1']);
});

test("only the server's own --yes approves in advance", async () => {
  const actions = [
    { do: 'open', value: site.page(DELETE) },
    { do: 'click', on: 'button' },
  ];
  expect((await mcp.call('page_act', { actions, yes: true })).isError).toBe(true);
  expect(deletions()).toBe(0);
  const trusting = await connectForTest({ flags: ['--yes'] });
  expect((await trusting.act(...actions)).isError).toBe(false);
  expect(deletions()).toBe(1);
});
