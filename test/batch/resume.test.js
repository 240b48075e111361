import { expect, test } from 'vitest';
import { useSite, useWarmCli } from '../cli/hooks.js';
import { until } from '../support/cli.js';
import { batchIn, hold, named, namePage, namesPosted, YES } from './support.js';

const site = await useSite();
const cli = useWarmCli(site.origin);

test('Ctrl+C finishes the row on its way, and the next run goes on from a sorted file', async () => {
  const batch = batchIn(cli, namePage(site), named('Ada', 'Bo', 'Cy'));
  const first = hold(site, ({ body }) => body === 'Ada');
  const { child, output, reply } = batch.start(...YES);
  await first.reached;
  child.kill('SIGINT');
  await until('it has heard', () => output.stderr.includes('Finishing'));
  first.release();
  expect([(await reply).exit, batch.statuses()]).toEqual([130, ['verified', 'pending', 'pending']]);

  batch.setRows(named('Cy', 'Bo', 'Ada'));
  expect((await batch.run(...YES)).stdout).toMatch(/^done: 3 rows: 3 verified/);
  // With nothing to send, there is nothing to approve.
  expect(await batch.run()).toMatchObject({ exit: 0, stdout: expect.stringContaining('nothing was sent this time') });
  expect(namesPosted(site)).toEqual(['Ada', 'Cy', 'Bo']);
});

test('twins are each sent once, an edited row waits for a decision, and --journal starts again', async () => {
  const batch = batchIn(cli, namePage(site), named('Ada', 'Bo', 'Ada'));
  await batch.run(...YES);
  batch.setRows(named('Ada', 'Ada', 'Bob'));
  const { exit, stderr } = await batch.run(...YES);
  expect([exit, stderr]).toEqual([4, expect.stringContaining('Line 4: it may be an edit of "Bo"')]);
  expect(namesPosted(site)).toEqual(['Ada', 'Bo', 'Ada']);
  await cli.must('batch', 'decide', batch.name, 'retry', '--all');
  expect((await batch.run(...YES)).exit).toBe(0);
  expect((await batch.run('--key', 'name', ...YES)).text).toContain('known by their content, so --key cannot change');
  batch.setRows(named('Ada'));
  await batch.run('--journal', 'next-month', ...YES);
  expect(namesPosted(site)).toEqual(['Ada', 'Bo', 'Ada', 'Bob', 'Ada']);
});

test('--key is remembered and cannot change; --retry-failed sends a mended row, and no other edit', async () => {
  const rows = (...names) => names.map((name, at) => ({ id: `K${at}`, name }));
  const batch = batchIn(cli, namePage(site), rows('status=422', 'Bo'));
  expect([(await batch.run('--key', 'id', ...YES)).exit, batch.statuses()]).toEqual([1, ['failed', 'verified']]);

  batch.setRows(rows('Ada', 'Bob'));
  expect((await batch.run('--key', 'name', ...YES)).exit).toBe(2);
  expect((await batch.run(...YES)).exit).toBe(1);
  const reply = await batch.run('--retry-failed', '--json', ...YES);
  expect(namesPosted(site)).toEqual(['status=422', 'Bo', 'Ada']);
  expect([reply.stderr, JSON.parse(reply.stdout)]).toMatchObject([
    '',
    { status: 'done', rows: 2, counts: { verified: 2 }, warnings: [expect.stringContaining('1 row changed after')] },
  ]);
  expect(batch.report()[1].evidence).toContain('changed since it was sent, with name "Bo"');
});

test('a workflow that now names another site is warned of', async () => {
  const workflow = namePage(site);
  const batch = batchIn(cli, workflow, named('Ada'));
  await batch.run(...YES);
  batch.setWorkflow(JSON.parse(JSON.stringify(workflow).replace(site.origin, site.otherOrigin)));
  expect((await batch.run('--check')).stdout).toContain(`! this batch began on ${site.origin}`);
});

test('a streak of --max-failures pauses it, and the next run goes on', async () => {
  const batch = batchIn(cli, namePage(site), named('status=422', 'status=503', 'Cy'));
  const { stdout } = await batch.run('--max-failures', '2', ...YES);
  expect(stdout).toMatch(/^paused: .*\n! 2 rows in a row did not go through/);
  expect(batch.statuses()).toEqual(['failed', 'in-doubt', 'pending']);
  await batch.run(...YES);
  expect(namesPosted(site)).toEqual(['status=422', 'status=503', 'Cy']);
});

test('a lost sign-in pauses it at once, and it goes on after signing in', async () => {
  const workflow = namePage(site);
  const steps = [{ do: 'open', value: `${site.origin}/account` }, ...workflow.steps];
  const batch = batchIn(cli, { ...workflow, steps }, named('Ada', 'Bo'));
  expect((await batch.run(...YES)).stdout).toMatch(/^paused: 2 rows: 2 pending\n! the site asks to sign in/);
  await cli.must('fill', 'label=Email', 'demo@example.test');
  await cli.must('fill', 'label=Password', 'practice');
  await cli.must('click', 'form button');
  expect((await batch.run('--parallel', '2', ...YES)).exit).toBe(0);
  expect(namesPosted(site).sort()).toEqual(['Ada', 'Bo']);
});

test('--parallel has rows on their way together, and closes its tabs', async () => {
  const batch = batchIn(cli, namePage(site), named('Ada', 'Bo', 'Cy', 'Di'));
  const held = ['Ada', 'Bo', 'Cy'].map((name) => hold(site, ({ body }) => body === name));
  const { reply } = batch.start('--parallel', '3', ...YES);
  await Promise.all(held.map(({ reached }) => reached));
  for (const { release } of held) release();
  expect((await reply).exit).toBe(0);
  expect(namesPosted(site).sort()).toEqual(['Ada', 'Bo', 'Cy', 'Di']);
  expect(JSON.parse((await cli.must('tab', '--json')).stdout).tabs).toHaveLength(1);
});

test('a row that ends at a dialog is in doubt; neither that nor "Leave site?" holds up another', async () => {
  const workflow = namePage(site);
  const asks = site.page(`<body onbeforeunload="return 'unsaved'"><input aria-label=Name><button onclick="
    const { value } = document.querySelector('input');
    if (value !== 'Ada' || confirm('Really?')) document.body.append('Done: ' + value)">Add</button>`);
  const steps = workflow.steps.with(0, { do: 'open', value: asks });
  const batch = batchIn(cli, { ...workflow, steps }, named('Ada', 'Bo', 'Cy'));
  await batch.run(...YES);
  expect(batch.report()).toMatchObject([
    { status: 'in-doubt', evidence: expect.stringContaining('Really?') },
    { status: 'verified' },
    { status: 'verified' },
  ]);
});
