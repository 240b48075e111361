// A batch that a model runs.
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { batchIn, hold, named, namePage, namesPosted } from '../batch/support.js';
import { useSite } from '../cli/hooks.js';
import { until } from '../support/cli.js';
import { connect, connectForTest } from './client.js';

const site = await useSite();
const flags = ['--packs', 'workflows', '--timeout', '45s'];
const questions = [];
let answer;
const elicit = ({ message }) => {
  questions.push(message);
  return answer;
};
const mcp = await connect({ era: 'modern', flags, elicit });
const { cli } = mcp;
afterAll(() => mcp.close());
beforeEach(() => {
  questions.length = 0;
  answer = { action: 'accept', content: { approve: true } };
});

const inputOf = ({ name, argv }) => ({ name, file: argv[2] });
const run = (batch, more, options) => mcp.call('workflow_batch', { ...inputOf(batch), ...more }, options);
const withoutElicitation = () => connectForTest({ flags, cli: { ...cli, close: () => undefined } });
const ticketIn = ({ text }) => /confirm (t\w+)$/.exec(text)[1];

function requireHuman() {
  const path = join(cli.home, 'config.json');
  writeFileSync(path, JSON.stringify({ version: 1, approval: 'human' }));
  onTestFinished(() => rmSync(path));
}

/** Repeats a call as a model is told to. The site answers what `isSlow` only when the call is past its time. */
async function runToItsEnd(batch, more, isSlow) {
  const waiting = [];
  site.onRequest((request) => (isSlow(request) ? new Promise((resolve) => waiting.push(resolve)) : undefined));
  const onprogress = ({ message }) => Number(/^working for (\d+)/.exec(message)?.[1]) > 1 && waiting.pop()?.();
  const replies = [];
  do replies.push(await run(batch, { ...more, timeout: 1 }, { onprogress }));
  while (replies.at(-1).text.includes('Repeat the same call to go on.'));
  return replies;
}

test("a long batch takes several calls and one person's approval, and keeps to its limit", async () => {
  const batch = batchIn(cli, namePage(site, 'Delete'), named('Ada', 'Bo', 'Cy'));
  requireHuman();
  expect((await run(batch, { check: true })).text).toContain('line 2: name "Ada"');
  const replies = await runToItsEnd(batch, { limit: 2 }, ({ method }) => method === 'POST');

  expect(replies.length).toBeGreaterThan(1);
  expect(replies.filter(({ isError }) => isError)).toEqual([]);
  expect(questions).toEqual([expect.stringMatching(/for 2 rows.*name "Ada".*click button/s)]);
  expect(namesPosted(site)).toEqual(['Ada', 'Bo']);
  expect(batch.statuses()).toEqual(['verified', 'verified', 'pending']);
});

test('the lookup goes on where the last call left it', async () => {
  const rows = named('status=502', 'status=503');
  const workflow = namePage(site);
  const open = { do: 'open', value: `${site.origin}/lab/save?look={{name|url}}`, expect: { text: 'Has {{name}}' } };
  const batch = batchIn(cli, workflow, rows);
  await run(batch);
  batch.setWorkflow({ ...workflow, lookup: { steps: [open] } });
  const isLookup = ({ method, path }) => method === 'GET' && path.startsWith('/lab/save');
  site.requests.length = 0;
  await runToItsEnd(batch, {}, isLookup);
  expect(site.requests.filter(isLookup)).toHaveLength(2);
});

test('a cancelled call finishes its row, and the rest needs approval anew', async () => {
  const batch = batchIn(cli, namePage(site), named('Ada', 'Bo'));
  const held = hold(site, ({ method }) => method === 'POST');
  const cancel = new AbortController();
  const cancelled = run(batch, {}, { signal: cancel.signal }).catch(() => undefined);
  await held.reached;
  cancel.abort();
  await cancelled;
  // The server has seen the cancellation once it answers a later request.
  await mcp.client.listTools();
  held.release();
  await until('the report is written', () => existsSync(join(cli.folder, `${batch.name}.report.html`)));

  answer = { action: 'decline' };
  expect((await run(batch)).text).toContain('did not approve');
  expect([namesPosted(site), batch.statuses()]).toEqual([['Ada'], ['verified', 'pending']]);
});

test('rows may come in the call, progress is told, and no parameter sends a row in doubt again', async () => {
  const rows = named('Ada', 'status=502');
  const { name } = batchIn(cli, namePage(site), rows);
  const told = [];
  const send = (more) =>
    mcp.call('workflow_batch', { name, rows, ...more }, { onprogress: ({ message }) => told.push(message) });
  expect(await send()).toMatchObject({ isError: true, text: expect.stringContaining('1 verified, 1 in-doubt') });
  expect(told).toContain('sending: 1 of 2 rows');
  expect((await send({ retryFailed: true })).text).toContain('nothing was sent this time');
  for (const more of [{ journal: 'new' }, { yes: true }, { report: 'x' }])
    expect((await send(more)).text).toContain('does not take');
  expect(namesPosted(site)).toEqual(['Ada', 'status=502']);
});

test('the file and its report must be in an allowed folder', async () => {
  const batch = batchIn(cli, namePage(site), named('Ada'));
  const hidden = join(cli.folder, '.private');
  mkdirSync(hidden);
  writeFileSync(join(hidden, 'rows.csv'), 'name\nEve\n');
  const refusal = 'not in an allowed folder';
  expect((await run(batch, { file: '.private/rows.csv', check: true })).text).toContain(refusal);
  symlinkSync(join(hidden, 'rows.csv'), join(cli.folder, `${batch.name}.report.html`));
  expect((await run(batch)).text).toContain(refusal);
  expect([questions, site.requests]).toEqual([[], []]);
});

test('a client that cannot ask gets a ticket, which is bound to the rows and is no use under `approval: human`', async () => {
  const plain = await withoutElicitation();
  const names = ['A', 'B', 'C', 'D', 'E'].map((name) => `${name}nn`);
  const batch = batchIn(cli, namePage(site), named(...names, 'Fay'));
  const ask = async (more) => ticketIn(await plain.call('workflow_batch', { ...inputOf(batch), ...more }));
  const confirm = (ticket) => plain.call('ticket_confirm', { ticket });

  const outdated = await ask();
  batch.setRows(named(...names, 'Eve'));
  expect((await confirm(outdated)).text).toContain('changed since the ticket was issued');
  expect((await confirm(await ask({ limit: 1 }))).isError).toBe(false);
  requireHuman();
  expect((await confirm(await ask())).text).toContain('only a person can approve');
  expect(namesPosted(site)).toEqual(['Ann']);
});
