// Saved workflows, each offered as a tool.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useProcesses } from '../agent/process.js';
import { call } from '../agent/support.js';
import { batchIn, named, namePage, namesPosted } from '../batch/support.js';
import { until } from '../support/cli.js';
import { connectForTest, WAYS } from './client.js';

const it = useProcesses();
const flags = ['--packs', 'saved'];

function save({ home }, name, workflow) {
  mkdirSync(join(home, 'workflows'), { recursive: true });
  writeFileSync(join(home, 'workflows', `${name}.json`), JSON.stringify({ version: 1, ...workflow }));
}

const savedIn = async ({ client }) =>
  (await client.listTools()).tools.filter(({ name }) => name.startsWith('workflow_run_'));

test.each(WAYS)('a client over $transport ($era) is told of a workflow that another process saves', async (way) => {
  const mcp = await connectForTest({ ...way, flags });
  let changes = 0;
  mcp.client.setNotificationHandler('notifications/tools/list_changed', () => changes++);
  if (way.era === 'modern') await mcp.client.listen({ toolsListChanged: true });
  expect(await savedIn(mcp)).toEqual([]);
  // An older client over HTTP opens its stream in its own time, and misses what comes before.
  await until('the client is told', () => changes > 0 || save(mcp.cli, 'add', namePage(it.site)));
  await until('it is listed', async () => (await savedIn(mcp))[0]?.name === 'workflow_run_add');
});

test('its parameters are typed, have names that providers take, and reach the page in their canonical form', async () => {
  const mcp = await connectForTest({ flags });
  const types = { größe: 'number', timeout: 'boolean', 日期: 'date', at: 'datetime', tags: 'list', name: 'text' };
  const parameters = Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }]));
  const [open, fill, click] = namePage(it.site).steps;
  const value = '{{name}} {{größe}} {{timeout}} {{日期}} {{at}}';
  const steps = [open, { ...fill, value }, { ...click, expect: { text: 'Done: {{name}}' } }];
  save(mcp.cli, 'Kunde.ändern', { description: 'Change a customer', parameters, steps });
  save(mcp.cli, 'damaged', { steps: [] });

  const [tool, ...others] = await savedIn(mcp);
  expect(others).toEqual([]);
  expect(tool).toMatchObject({
    name: expect.stringMatching(/^workflow_run_Kunde_andern_[\da-f]{8}$/),
    description: expect.stringContaining(`on ${it.site.origin}: Change a customer.`),
    inputSchema: {
      properties: {
        gro_e: { type: 'number', description: '"größe"' },
        timeout_2: { type: 'boolean' },
        value: { type: 'string', description: '"日期", YYYY-MM-DD' },
        tags: { type: 'array', items: { type: 'string' } },
      },
      required: ['gro_e', 'timeout_2', 'value', 'at', 'tags', 'name'],
    },
  });

  const input = { gro_e: 12.5, timeout_2: false, value: '2031-03-14', at: '2031-03-14 09:30', tags: [], name: 'Ada' };
  for (const [wrong, complaint] of [
    [{ value: '14/03/2031' }, 'value: must be a date, written as 2031-03-14'],
    [{ timeout_2: 'maybe' }, 'timeout_2: must be true or false'],
    [{ gro_e: 2 ** 60 }, 'gro_e: must be a number'],
    [{ name: undefined }, 'name: is missing'],
  ])
    expect((await mcp.call(tool.name, { ...input, ...wrong })).text).toContain(complaint);
  expect(await mcp.call(tool.name, input)).toMatchObject({ isError: false });
  expect(namesPosted(it.site)).toEqual(['Ada 12.5 no 2031-03-14 2031-03-14T09:30']);
});

test('the agent does a saved workflow in one call, and has it only with the pack', async () => {
  const tool = `workflow_run_${batchIn(it.cli, namePage(it.site), named('Ada')).name}`;
  await it.cli.run('run', 'Add Ada', ...it.saying());
  expect(JSON.stringify(it.model.requests[0].tools)).not.toContain(tool);
  const reply = await it.cli.run('run', 'Add Ada', ...flags, ...it.saying(call(tool, { name: 'Ada' })));
  expect([reply.verdict, namesPosted(it.site)]).toEqual(['verified', ['Ada']]);
});
