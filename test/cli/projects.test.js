// Agents that share a session keep out of each other's tabs.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { daemonLink } from '../../src/daemon/link.ts';
import { connectForTest } from '../mcp/client.js';
import { coldCli, useSite } from './hooks.js';

const site = await useSite();
const posts = () => site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path.slice(5));
const click = (name) => ({ do: 'click', on: `text=${name}` });
const open = (name) => ({
  do: 'open',
  value: site.page(`<script>const post = (what) => fetch('/lab/${name}-' + what, { method: 'POST' })</script>
    <button onclick="post('saved')">Save</button><button onclick="post('deleted')">Delete</button>
    <button onclick="confirm('Go on?') && post('asked')">Ask</button>`),
});

test('in the default session, each project keeps its tab, its dialog, its tickets and its steps', async () => {
  const cli = coldCli();
  await cli.must('open', 'about:blank');
  for (const path of ['a/.git', 'a/src', 'b/.git', 'c']) mkdirSync(join(cli.folder, path), { recursive: true });
  const [a, inA, b, c] = ['a', 'a/src', 'b', 'c'].map((path) => {
    const link = daemonLink('default', { cwd: join(cli.folder, path), env: cli.env });
    const call = (tool, input) =>
      link.call({ tool, input, authority: { asker: 'user' }, browser: {}, timeoutMs: 45_000 });
    return { call, act: (...actions) => call('page_act', { actions }) };
  });

  await a.act(open('a'));
  await b.act(open('b'));
  await inA.act(click('Save'));
  await b.act(click('Save'));
  const { workflow } = (await a.call('workflow_save', { name: 'save' })).data;
  expect(workflow.steps.map((step) => step.do)).toEqual(['open', 'click']);
  expect((await c.act(click('Save'))).lines.join('\n')).toMatch(/the latest, which belongs to .*b"/);
  expect(posts()).toEqual(['a-saved', 'b-saved', 'b-saved']);

  await a.act(click('Ask'));
  await b.act(click('Save'));
  await a.act({ do: 'dialog', value: 'accept' });
  const { ticket } = (await a.act(click('Delete'))).data;
  await b.call('ticket_confirm', { ticket });
  expect(posts().slice(3)).toEqual(['b-saved', 'a-asked', 'a-deleted']);
  expect((await a.call('page_screenshot', {})).exit).toBe(0);

  await a.call('browser_tabs', { do: 'close' });
  await b.call('page_read', {});
  expect((await a.call('page_eval', { script: 'location.href' })).data.value).toBe('about:blank');
});

test('callers of one MCP server each name a tab', async () => {
  const mcp = await connectForTest();
  const act = (tab, action) => mcp.call('page_act', { tab, actions: [action] });
  await act(undefined, open('plain'));
  await act('one', open('one'));
  await act('two', open('two'));
  const [, ticket] = /ticket_confirm.* (\w+)$/.exec((await act('one', click('Delete'))).text);
  for (const tab of ['one', undefined, 'two', 2]) await act(tab, click('Save'));
  await mcp.call('ticket_confirm', { ticket });
  expect((await act(9, click('Save'))).text).toContain('there is no tab 9');
  expect((await act({}, click('Save'))).text).toContain('cannot name a tab');
  expect(posts()).toEqual(['one-saved', 'plain-saved', 'two-saved', 'one-saved', 'one-deleted']);
});
