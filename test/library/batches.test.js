// Batches and saved workflows, as a program gets them.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { batchIn, hold, named, namePage, namesPosted, YES } from '../batch/support.js';
import { useSite } from '../cli/hooks.js';
import { createCli } from '../support/cli.js';

const { Surefoot, SurefootError } = createRequire(import.meta.url)('surefoot');
const site = await useSite();
const cli = createCli();
for (const name of ['SUREFOOT_HOME', 'CHROME_PATH']) vi.stubEnv(name, cli.env[name]);
const browser = new Surefoot({ timeoutMs: 45_000 });
afterAll(() => browser.close().then(cli.close));

const statusesOf = ({ rows }) => rows.map(({ status }) => status);

test('a list of rows is sent once, and an abort is gone on from, by a program or by the command line', async () => {
  const rows = named('Ada', 'Bo', 'Cy');
  const batch = batchIn(cli, namePage(site, 'Delete'), rows);
  expect(await browser.checkBatch(batch.name, rows, { limit: 1 })).toMatchObject({
    due: 1,
    preview: [{ line: 1, values: { name: 'Ada' } }],
  });
  await expect(browser.batch(batch.name, rows)).rejects.toThrow('for 3 rows, which needs approval');
  expect(site.requests).toEqual([]);

  const stop = new AbortController();
  const held = hold(site, ({ method }) => method === 'POST');
  const seen = [];
  const onProgress = ({ done, total, row }) => seen.push([done, total, row.status]);
  const running = browser.batch(batch.name, rows, { key: 'name', yes: true, signal: stop.signal, onProgress });
  await held.reached;
  stop.abort();
  held.release();
  expect(await running).toMatchObject({ status: 'stopped', ok: false, left: 2, reports: [] });
  expect(seen).toEqual([[1, 3, 'verified']]);

  const options = { yes: true, limit: 1, report: join(cli.folder, `${batch.name}.report`) };
  const limited = await browser.batch(batch.name, join(cli.folder, batch.argv[2]), options);
  expect(limited).toMatchObject({ status: 'limited', ok: true, left: 1 });
  expect(batch.statuses()).toEqual(['verified', 'verified', 'pending']);
  expect(JSON.parse((await batch.run('--check', '--json', ...YES)).stdout).due).toBe(1);
  expect(namesPosted(site)).toEqual(['Ada', 'Bo']);
});

test("a program's cells keep their types", async () => {
  const parameters = { name: {}, size: { type: 'number' }, news: { type: 'boolean' }, tags: { type: 'list' } };
  const { name } = batchIn(cli, { ...namePage(site), parameters }, named('Ada'));
  const rows = [
    { name: 'Zoë', size: 1.234, news: false, tags: ['a, b', 'c'] },
    { name: '007', size: null, news: true, tags: null },
  ];
  expect((await browser.checkBatch(name, rows)).preview.map(({ values }) => values)).toEqual(rows);
});

test('a row in doubt is sent again only on a decision', async () => {
  const rows = named('status=502');
  const { name } = batchIn(cli, namePage(site), rows);
  const first = await browser.batch(name, rows, { yes: true });
  expect([first.exit, statusesOf(first)]).toEqual([4, ['in-doubt']]);
  await browser.batch(name, rows, { yes: true, retryFailed: true });
  expect(namesPosted(site)).toHaveLength(1);
  await browser.decide(name, 'retry', [first.rows[0].id]);
  await browser.batch(name, rows, { yes: true });
  expect(namesPosted(site)).toHaveLength(2);
});

test('an onProgress that throws, and close(), each stop a batch between two rows', async () => {
  const rows = named('Ada', 'Bo', 'Cy');
  const { name } = batchIn(cli, namePage(site), rows);
  const onProgress = () => {
    throw new RangeError('mine');
  };
  await expect(browser.batch(name, rows, { yes: true, onProgress })).rejects.toThrow(RangeError);

  const held = hold(site, ({ method }) => method === 'POST');
  const running = browser.batch(name, rows, { yes: true });
  await held.reached;
  const closed = browser.close();
  held.release();
  await closed;
  expect([statusesOf(await running), namesPosted(site)]).toEqual([
    ['verified', 'verified', 'pending'],
    ['Ada', 'Bo'],
  ]);
});

test.each([
  [[], {}, 'the list of rows is empty'],
  [['Ada'], {}, 'row 1 is not an object'],
  [named('Ada', new Date()), {}, 'row 2 has a Date in "name"'],
  [named(Number.NaN), {}, 'row 1 has NaN in "name"'],
  [named('Ada'), { limit: 0 }, 'limit: must be at least 1'],
  [named('Ada'), { retry: true }, 'does not take "retry"'],
  ['missing.csv', {}, 'cannot read'],
])('the rows %j with %j are wrong usage', async (rows, options, message) => {
  const { name } = batchIn(cli, namePage(site), named('Ada'));
  const error = await browser.batch(name, rows, { yes: true, ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SurefootError);
  expect(error).toMatchObject({ code: 'usage', message: expect.stringContaining(message) });
});

test("a saved workflow is a tool for the program's model, whose ticket the program confirms", async () => {
  const { name } = batchIn(cli, namePage(site, 'Delete'), named('Ada'));
  const tool = (await browser.workflowTools()).find((each) => each.name === `workflow_run_${name}`);
  expect(await tool.call({ name: 'Ada', yes: true })).toMatchObject({
    exit: 2,
    text: expect.stringContaining('does not take'),
  });
  const { verdict, ticket, text } = await tool.call({ name: 'Ada' });
  expect([verdict, text, namesPosted(site)]).toEqual(['blocked', expect.stringContaining('<untrusted>'), []]);
  expect(await browser.confirm(ticket)).toMatchObject({ verdict: 'verified', attempt: { status: 'verified' } });
  expect(namesPosted(site)).toEqual(['Ada']);
});
