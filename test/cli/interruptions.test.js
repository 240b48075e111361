import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENT, until } from '../support/cli.js';
import { coldCli, useSite } from './hooks.js';
import { browsersOf, daemonsOf, processesOf, unlessGone } from './processes.js';

const site = await useSite();
const form = site.page(`
  <form onsubmit="event.preventDefault(); fetch('/lab/hang', { method: 'POST' }).then(() => this.after('Stored'))">
    <input aria-label="Note"> <button>Save</button>
  </form>`);

const writes = () => site.requests.filter(({ method }) => method === 'POST');
const refsIn = ({ text }) => [...text.matchAll(/\[ref=e(\d+)\]/g)].map(([, number]) => Number(number));

/** Returns once the server has the write, which it never answers. */
async function startSubmitting(cli) {
  const opened = await cli.must('open', form);
  const { reply } = cli.start('click', opened.ref('button "Save"'), '--expect-text', 'Stored', ...PATIENT);
  await until('the write arrives', () => writes().length > 0);
  return { opened, reply };
}

test.each([
  { victim: 'browser', find: browsersOf, notice: /the browser had gone.*new browser/ },
  { victim: 'daemon', find: daemonsOf, notice: /daemon had ended.*new browser/ },
])('killing the $victim in mid-submit gives unknown, and the next command recovers', async ({ find, notice }) => {
  const cli = coldCli();
  const { opened, reply } = await startSubmitting(cli);
  process.kill(find(cli)[0].pid, 'SIGKILL');

  const lost = await reply;
  expect(lost, lost.text).toMatchObject({ verdict: 'unknown', exit: 4 });
  expect(lost.text).toMatch(/before (you )?repeat/i);

  const reopened = await cli.must('open', form);
  expect(reopened.text).toMatch(notice);
  expect(Math.min(...refsIn(reopened))).toBeGreaterThan(Math.max(...refsIn(opened)));

  const stale = await cli.run('click', opened.ref('button "Save"'), ...PATIENT);
  expect(stale, stale.text).toMatchObject({ verdict: 'blocked', exit: 1 });
  expect(stale.text).not.toMatch(notice);

  const repeat = await cli.run('click', reopened.ref('button "Save"'), '--yes', ...PATIENT);
  expect(repeat, repeat.text).toMatchObject({ verdict: 'blocked', exit: 3 });

  await cli.must('stop');
  await until('no process is left', () => processesOf(cli).length === 0);
  expect(writes()).toHaveLength(1);
});

test('stop does not wait for a slow command, which ends as unknown', async () => {
  const cli = coldCli();
  const { reply } = await startSubmitting(cli);
  expect((await cli.must('stop')).text).toContain('stopped the session and its browser');

  const cut = await reply;
  expect(cut, cut.text).toMatchObject({ verdict: 'unknown', exit: 4 });
  // Had it run to its deadline, it would not know that the browser went.
  expect(cut.text).toMatch(/browser|stopped/);
  await until('no process is left', () => processesOf(cli).length === 0);
  expect(writes()).toHaveLength(1);
});

test('a click that is waiting for its target is never sent once its client is killed', async () => {
  const gate = createServer();
  await once(gate.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => gate.close().closeAllConnections());
  const asked = once(gate, 'request');
  const cli = coldCli();
  await cli.must('open', site.page(`<button hidden onclick="fetch('/lab/save', { method: 'POST' })">Save</button>`));
  await cli.truth(`void fetch('http://127.0.0.1:${gate.address().port}', { mode: 'no-cors' })
    .then(() => { document.querySelector('button').hidden = false; })`);
  const [, held] = await asked;

  const click = cli.start('click', 'button', '--timeout', '5m');
  await until('the click holds the session', async () => {
    const { text } = await cli.run('eval', '0', '--timeout', '1s');
    return text.includes('an earlier command of this session is still running');
  });
  click.child.kill('SIGKILL');
  await click.reply;
  held.end();

  // Commands run in turn, so a click that was still waiting would come before these.
  await cli.must('wait', 'button');
  await cli.truth("fetch('/lab/after').then(({ status }) => status)");
  expect(writes()).toEqual([]);
});

test.runIf(process.platform === 'linux')('`open` blames a script only if one was running', async () => {
  const cli = coldCli();
  const STOPPED = 'stopped a script';
  const spinner = site.page(`<button onclick="for (;;);">Spin</button>`);
  await cli.must('open', 'about:blank');
  // As on a machine that has no time for them.
  const renderers = processesOf(cli).filter(({ command }) => command.includes('--type=renderer'));
  const signal = (name) => renderers.map(({ pid }) => unlessGone(() => process.kill(pid, name)));
  expect(signal('SIGSTOP')).toContain(true);
  const opening = cli.run('open', spinner, '--timeout', '45s');
  await sleep(3000);
  signal('SIGCONT');
  expect(await opening).toMatchObject({ exit: 0, text: expect.not.stringContaining(STOPPED) });

  expect((await cli.run('click', 'button', '--timeout', '5s')).exit).toBe(4);
  expect((await cli.must('open', 'about:blank', '--timeout', '45s')).text).toContain(STOPPED);
});
