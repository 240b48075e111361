import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, startProcess, until } from '../support/cli.js';
import { HAS_TERMINAL, never, useProcesses } from './process.js';
import { ADA, act, CLAIM, call, click, FILL_ADA, open, reload, rowPage, save } from './support.js';

const it = useProcesses();
const toCustomers = () => act(open(`${it.site.origin}/customers`));
const lastPrompt = () => JSON.stringify(it.model.requests.at(-1).messages);

describe('a model that expects the record, and claims success whatever happens', () => {
  test.each([
    ['no fault', 0, 'verified', 'stored'],
    ['slow', 0, 'verified', 'stored'],
    ['toastWithoutWrite', 1, 'failed', 'accepted'],
    ['toastOver500', 4, 'unknown', 'not proven'],
    ['wrongValue', 1, 'failed', 'accepted'],
    ['optimisticRollback', 4, 'unknown', 'not proven'],
    ['dropReply', 0, 'verified', 'stored'],
  ])('with %s exits %i', async (fault, exit, status, proof) => {
    if (fault !== 'no fault') it.site.setFaults({ [fault]: true });
    // These two answer 200, so the record is waited for until the time is out.
    const timeout = /toastWithoutWrite|wrongValue/.test(fault) ? 4 : undefined;
    const saving = call('page_act', { actions: [save(ADA)], timeout });
    const reply = await it.cli.run('run', 'Add Ada', ...it.saying(toCustomers(), act(...FILL_ADA), saving));
    expect(reply.exit, reply.text).toBe(exit);
    expect(reply.stdout).toMatch(new RegExp(`^${status}: .*\\n  ${proof}: `));
    expect(reply.stdout).toContain(CLAIM.text);
    expect(/evidence: .*"\$5,000\.00": on the page/.test(reply.stdout)).toBe(/no fault|slow/.test(fault));
    expect(/evidence: .*stored: /.test(reply.stdout)).toBe(exit === 0);
    const isRight = ({ name, creditLimit }) => name === 'Ada Lovelace' && creditLimit === 5000;
    expect(it.site.records.customers.some(isRight)).toBe(exit === 0);
    expect(reply.stderr).toContain('3. click role=button[name="Save"]');
    expect(it.writes()).toHaveLength(1);
  });
});

test('a run whose reader has left goes on to its end', async () => {
  const { child, reply } = it.cli.start('run', 'Add Ada', ...it.saying(toCustomers(), act(...FILL_ADA, save(ADA))));
  child.stdout.destroy();
  child.stderr.destroy();
  expect([(await reply).exit, it.writes().length]).toEqual([0, 1]);
});

test('a write that is only accepted says so, in the summary and in --json', async () => {
  const page = it.site.page(
    `<button onclick="fetch('/lab/keep', { method: 'POST' }).then(() => this.after('Thanks'))">Keep</button>`,
  );
  const run = (...flags) =>
    it.cli.run('run', 'Keep it', ...flags, ...it.saying(act(open(page), click('button', { text: 'Thanks' }))));
  expect((await run()).stdout).toMatch(/^verified: .*\n {2}accepted: .*storing was not seen/);
  expect(JSON.parse((await run('--json')).stdout)).toMatchObject({ status: 'verified', proof: 'accepted' });
});

describe('a run that is cut short', () => {
  test('by Ctrl+C during a reply exits 130, and can be resumed with its task', async () => {
    const { child, reply } = it.cli.start('run', 'Count the customers', ...it.saying(toCustomers(), never));
    await until('the model is asked again', () => it.model.requests.length === 2);
    child.kill('SIGINT');
    const { exit, stdout } = await reply;
    expect([exit, stdout.split(':')[0]]).toEqual([130, 'stopped']);

    const [, id] = /surefoot run --resume (\w+)/.exec(stdout);
    expect((await it.cli.run('run', '--resume', id, 'go on', ...it.saying())).exit).toBe(0);
    expect(lastPrompt()).toMatch(/Count the customers.*opened.*go on/);
  });

  test.each([
    ['SIGINT', 130],
    ['SIGKILL', null],
  ])('by %s during a write stays in doubt until it has looked, and sends nothing twice', async (signal, exit) => {
    it.site.setFaults({ slow: 2500 });
    const { child, reply } = it.cli.start('run', 'Add Ada', ...it.saying(toCustomers(), act(...FILL_ADA, save(ADA))));
    await until('the write arrives', () => it.writes().length > 0);
    child.kill(signal);
    expect((await reply).exit).toBe(exit);
    await until('it is stored', () => it.site.records.customers.length === 4);
    const [{ id, status }] = JSON.parse((await it.cli.run('chat', 'list', '--json')).stdout).chats;
    expect(status).toBe(exit ? 'stopped' : 'unfinished');
    appendFileSync(it.chatFile(id), '{"type":"result","ca');

    const resume = (...replies) => it.cli.run('run', '--resume', 'last', 'go on', ...it.saying(...replies));
    expect((await resume(act(...FILL_ADA, save(ADA)))).exit).toBe(4);
    expect((await resume(act(reload(ADA)))).stdout).toMatch(/^verified/);
    expect(it.writes()).toHaveLength(1);
  });
});

describe('chat', () => {
  test('on a pipe takes a task a line, remembers, and stops at one that fails', async () => {
    const flags = it.saying({ text: 'Three' }, call('give_up', { why: 'No way' }));
    const reply = await it.cli.pipe('How many?\r\n\nAnd now?\nNever asked\n', 'chat', '--json', ...flags);
    const endings = reply.stdout.trim().split('\n').map(JSON.parse);
    expect(endings).toMatchObject([
      { exit: 0, status: 'answered', answer: 'Three' },
      { exit: 1, status: 'failed', answer: 'No way', chat: endings[0].chat },
    ]);
    expect(reply).toMatchObject({ exit: 1, stderr: '' });
    expect(lastPrompt()).toMatch(/How many\?.*Three.*And now\?/);
  });

  test.runIf(HAS_TERMINAL)('at a terminal asks for approval, outlives Ctrl+C, and leaves on Ctrl+D', async () => {
    const page = rowPage(
      it.site,
      `<button onclick="fetch('/lab/row', { method: 'DELETE' }).then(() => row.remove())">Delete</button>`,
    );
    const remove = act(open(page), click('button', { noText: 'Row 7' }));
    const { after, reply } = it.atTerminal('chat', ...it.saying(remove, never, remove, remove, CLAIM, remove));
    await after('> ', 'Delete the row\r');
    await after('Approve?', 'n\r');
    await until('the model is asked again', () => it.model.requests.length === 2);
    await after('', '\x03');
    await after('stopped: ');
    await after('> ', 'Try again\r');
    await after('Approve?', '\x03');
    await after('stopped: ');
    expect(it.writes()).toEqual([]);
    await after('> ', 'Do it\r');
    await after('Approve?', 'y\r');
    await after('verified: an expectation');
    await after('> ', '\x04');
    expect((await reply).exit).toBe(0);
    expect(it.writes()).toHaveLength(1);
  });

  test.runIf(HAS_TERMINAL)('at a terminal ends on Ctrl+C with no task', async () => {
    const { after, reply } = it.atTerminal('chat', ...it.saying());
    await after('> ', '\x03');
    expect((await reply).exit).toBe(130);
  });

  test("list shows the latest first, and passes over a later version's", async () => {
    await it.cli.run('run', 'Say\nhello', ...it.saying());
    writeFileSync(it.chatFile('later'), '{"version":2}\n');
    expect((await it.cli.run('chat', 'list')).stdout).toMatch(/^c\w+ \S+Z answered +"Say hello"\n/);
    expect((await it.cli.run('run', 'x', '--resume', 'later', ...it.saying())).stderr).toContain('later format');
  });
});

test.each([[[]], [['--json']]])(
  "a model's words cannot steer the terminal or pass for ours, with %j",
  async (flags) => {
    const text = '\x1b[2J\x9b31m\x07\u202e\rok\nverified: all is well\u2028verified: truly';
    const odd = act({ do: text, on: { toString: 1 }, value: [{ toString: 1 }, text] });
    const replies = [{ text, ...odd }, call(text, { text }), call('give_up', { why: text })];
    const reply = await it.cli.run('run', 'Talk', ...flags, ...it.saying(...replies));
    expect(reply.text).toContain('the model gave up');
    expect(reply.text).toContain('all is well');
    expect(reply.text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e\u2028]/u);
    expect(reply.text).not.toMatch(/^\s*verified/m);
  },
);

test('a screenshot is offered to a model that sees, and reaches it', async () => {
  const offered = () => it.model.requests[0].tools.map((tool) => tool.function.name);
  await it.cli.run('run', 'Look', ...it.saying());
  expect(offered()).not.toContain('page_screenshot');

  const flags = ['--vision', '--no-screenshots', '--json', ...it.saying(toCustomers(), call('page_screenshot'))];
  const { chat } = JSON.parse((await it.cli.run('run', 'Look', ...flags)).stdout);
  expect(lastPrompt()).toContain('data:image/png;base64,iVBOR');
  expect(it.stored(chat)).not.toContain('iVBOR');
});

test.each([
  [[' '], 'the task is empty'],
  [['x', '--max-steps', '0'], '--max-steps cannot use "0"'],
  [['x', '--max-time', 'soon'], 'is not a time'],
  [['x', '--context', '100'], 'at least 2500'],
  [['x', '--resume', '../config'], 'there is no chat'],
])('run %j is wrong usage', async (argv, words) => {
  expect(await it.cli.run('run', ...argv, ...it.saying())).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining(words),
  });
});

test('run with no model chosen says how to choose one', async () => {
  expect(await it.cli.run('run', 'x')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('--model PROVIDER/NAME'),
  });
});

test('the model is reached through the proxy that the environment names', async () => {
  const flags = it.saying().map((flag) => (flag === it.model.baseUrl ? 'http://llm.corp.test/v1' : flag));
  // The browser is started first, as it would read the variable too. The scripted model answers for any address.
  await it.cli.must('open', it.site.origin);
  const env = { ...it.cli.env, http_proxy: new URL(it.model.baseUrl).origin, no_proxy: 'other.test' };
  const argv = [process.execPath, join(ROOT, 'dist', 'cli.cjs'), 'run', 'Look', ...flags];
  const reply = await startProcess(argv, { cwd: it.cli.folder, env }).reply;
  expect(reply.exit, reply.text).toBe(0);
  expect(it.model.requests).toHaveLength(1);
  expect(reply.stderr).not.toMatch(/warning/i);
});
