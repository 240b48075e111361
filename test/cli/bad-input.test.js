import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, test } from 'vitest';
import { PATIENT } from '../support/cli.js';
import { coldCli, useSite, useWarmCli } from './hooks.js';
import { processesOf } from './processes.js';

const site = await useSite();
const page = site.page(`<button onclick="this.remove()">Dismiss</button> <input type="file" aria-label="Report">`);

/** A port on loopback that was ours a moment ago. */
async function deadPort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}

/** One message that says what is wrong, then the next step on the last line, and no trace of the code behind it. */
function expectMessage(reply, { verdict, exit, says, next }) {
  const lines = reply.text.trimEnd().split('\n');
  expect(reply, reply.text).toMatchObject({ verdict, exit, [verdict === 'error' ? 'stdout' : 'stderr']: '' });
  expect(lines.filter((line) => /^(error|blocked|unmet|unknown):/.test(line))).toHaveLength(1);
  expect(lines.length, reply.text).toBeLessThanOrEqual(4);
  expect(lines.slice(0, -1).join('\n')).toMatch(says);
  expect(lines.at(-1)).toMatch(next);
  expect(reply.text).not.toMatch(/^\s+at |\.cjs:\d|node:internal|\w+Error\b|Surefoot itself failed/m);
}

const WRONG_USAGE = [
  { what: 'a wrong flag', argv: ['snapshot', '--jsn'], says: /no flag --jsn; did you mean --json/, next: /--help/ },
  { what: 'a wrong command', argv: ['clik', '@e1'], says: /did you mean click/, next: /--help/ },
  { what: "another command's flag", argv: ['reload', '--submit'], says: /takes no --submit/, next: /help reload/ },
  { what: 'a missing argument', argv: ['fill', '@e1'], says: /fill needs TEXT/, next: /fill TARGET TEXT/ },
  { what: 'a wrong time', argv: ['snapshot', '--timeout', 'soon'], says: /"soon" is not a time/, next: /30s/ },
  { what: 'a path as a session', argv: ['snapshot', '--session', 'a/b'], says: /name a session/, next: /letters/ },
];

describe('with nothing running', () => {
  test.each(WRONG_USAGE)('$what is explained, and starts nothing', async ({ argv, says, next }) => {
    const cli = coldCli();
    expectMessage(await cli.run(...argv), { verdict: 'error', exit: 2, says, next });
    expect(processesOf(cli)).toEqual([]);
  });

  test.each([
    [['help', '--', '--json'], /^error: there is no command "--json"/],
    [['fill', '--', '--json'], /^error: fill needs TEXT/],
    [['fill', '--expect-text', '--', '--json'], /^\{"exit":2,/],
  ])('only the flag --json asks for JSON, and no operand that reads so: %j', async (argv, reply) => {
    expect((await coldCli().run(...argv)).text).toMatch(reply);
  });

  test('wrong usage is JSON with --json', async () => {
    const reply = await coldCli().run('--json', 'snapshot', '--jsn');
    expect(reply).toMatchObject({ exit: 2, stderr: '' });
    expect(JSON.parse(reply.stdout)).toMatchObject({ exit: 2, error: { code: 'usage', next: expect.any(String) } });
  });

  test('a dead --cdp address is explained, as a port and as a URL', async () => {
    const cli = coldCli();
    const port = await deadPort();
    for (const address of [port, `ws://127.0.0.1:${port}/devtools/browser/gone`]) {
      expectMessage(await cli.run('--cdp', address, 'open', page, ...PATIENT), {
        verdict: 'error',
        exit: 1,
        says: new RegExp(`${port}.*nothing is listening`),
        next: /--remote-debugging-port/,
      });
    }
  });
});

describe('in a running session', () => {
  const cli = useWarmCli(page);

  test('a wrong flag is explained', async () => {
    expectMessage(await cli.run(...WRONG_USAGE[0].argv, ...PATIENT), { ...WRONG_USAGE[0], verdict: 'error', exit: 2 });
  });

  test.each(['div[', '//div[', 'role=button[name='])('the malformed selector %s is explained', async (selector) => {
    const reply = await cli.run('click', selector, ...PATIENT);
    expectMessage(reply, { verdict: 'error', exit: 2, says: /is not a target/, next: /CSS, XPath/ });
    expect(reply.text).toContain(selector);
  });

  test('a ref is stale once its page is reloaded', async () => {
    const ref = (await cli.must('open', page)).ref('button "Dismiss"');
    await cli.must('reload');
    const reply = await cli.run('click', ref, ...PATIENT);
    expectMessage(reply, { verdict: 'blocked', exit: 1, says: new RegExp(`${ref} .*stale`), next: /snapshot/ });
    expect(await cli.truth("document.querySelectorAll('button').length")).toBe(1);
  });

  test('a missing file is explained', async () => {
    await cli.must('open', page);
    const reply = await cli.run('upload', 'label=Report', 'absent.pdf', ...PATIENT);
    expectMessage(reply, { verdict: 'error', exit: 2, says: /absent\.pdf.*no such file/, next: /Check the path/ });
  });

  test('an unreachable URL is explained, and the session goes on', async () => {
    const reply = await cli.run('open', `http://127.0.0.1:${await deadPort()}/`, ...PATIENT);
    expectMessage(reply, { verdict: 'unmet', exit: 1, says: /nothing is listening/, next: /server is running/ });
    expect((await cli.must('open', page)).text).toContain('button "Dismiss"');
  });

  test('--json gives an error the same message, next step and exit code as the text', async () => {
    const plain = await cli.run('click', 'div[', ...PATIENT);
    const json = await cli.run('click', 'div[', '--json', ...PATIENT);
    const { exit, error } = JSON.parse(json.stdout);
    expect([json.exit, exit, json.stderr]).toEqual([plain.exit, plain.exit, '']);
    expect(plain.text).toBe(`error: ${error.message}\n${error.next}\n`);
  });

  test('--json gives a refusal the same verdict, next step and exit code as the text', async () => {
    const plain = await cli.run('click', '@e99999', ...PATIENT);
    const json = await cli.run('click', '@e99999', '--json', ...PATIENT);
    const { exit, verdict, summary, next } = JSON.parse(json.stdout);
    expect([json.exit, exit, verdict]).toEqual([1, 1, 'blocked']);
    expect(plain.text).toBe(`${verdict}: ${summary}\n${next}\n`);
  });
});
