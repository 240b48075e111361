import { expect, test } from 'vitest';
import { HAS_TERMINAL, useProcesses } from '../agent/process.js';
import { act, call, open } from '../agent/support.js';
import { connectForTest } from '../mcp/client.js';
import { until } from '../support/cli.js';
import { saying, writePlugin } from './support.js';

const it = useProcesses();

test('an MCP client is told of a plugin that it has added, and has its tools with no pack', async () => {
  const elicit = () => ({ action: 'accept', content: { approve: true } });
  const mcp = await connectForTest({ flags: ['--packs', 'coding'], elicit });
  let changes = 0;
  mcp.client.setNotificationHandler('notifications/tools/list_changed', () => changes++);
  writePlugin(mcp.cli.folder, 'a', `console.log('noise'); ${saying('a_say', 'one')}`);
  await mcp.call('plugin_add', { path: 'a' });
  await until('the client is told', () => changes === 1);

  const plain = await connectForTest({ cli: { ...mcp.cli, close: () => undefined } });
  const names = (await plain.client.listTools()).tools.map(({ name }) => name);
  expect(names.filter((name) => /^(a|plugin)_/.test(name))).toEqual(['a_say']);
  expect((await plain.call('a_say')).text).toContain('one');
});

test('a model whose client cannot ask is told how the user adds a plugin, and gets no ticket', async () => {
  const mcp = await connectForTest({ flags: ['--packs', 'coding', '--yes'] });
  writePlugin(mcp.cli.folder, 'a', saying('a_say', 'one'));
  const { text } = await mcp.call('plugin_add', { path: 'a' });
  expect(text).toMatch(/^blocked: .*<\/untrusted>\nAsk the user .*`surefoot plugin add \.`/s);
  expect(text).not.toContain('confirm');
  expect((await mcp.call('plugin_list')).text).toContain('no plugin');
});

test.runIf(HAS_TERMINAL)(
  'the agent has the tool and the provider of a plugin that it adds, in the same run',
  async () => {
    writePlugin(
      it.cli.folder,
      'a',
      `export default { tools: [tool('a_say', () => ({ lines: ['it works'] }), { risk: 'read' })], providers: [
      { name: 'bad', provide() { throw new Error('oops') } },
      { name: 'title', provide: async ({ task }, { read }) => [task + ' on ' + await read(() => document.title)] }] }`,
    );
    const page = it.site.page('<title>Teas</title>');
    const flags = it.saying(act(open(page)), call('plugin_add', { path: 'a' }), call('a_say'));
    const terminal = it.atTerminal('run', 'Extend', '--packs', 'coding', '--yes', ...flags);
    await terminal.after('sha256', 'y\n');
    await terminal.reply;

    const { requests } = it.model;
    expect(requests.map(({ tools }) => JSON.stringify(tools).includes('a_say'))).toEqual([false, false, true, true]);
    expect(requests[2].messages.at(-1).content).toMatch(/<untrusted>.*oops.*Extend on Teas/s);
    expect(requests[3].messages.at(-1).content).toContain('it works');
  },
);
