// What a crash does to the gate: a held write stays unsent, and the session stays read-only.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENT, startChrome, until } from '../support/cli.js';
import { serve } from '../support/server.js';
import { coldCli } from './hooks.js';
import { daemonsOf } from './processes.js';

const PAGE = `<button onclick="fetch('/api/items/3', { method: 'DELETE' }).finally(() => fetch('/over'))">Go</button>
  <form method="post"><button>Save</button></form>`;

async function killDaemon(cli) {
  process.kill(daemonsOf(cli)[0].pid, 'SIGKILL');
  await until('the daemon has gone', () => daemonsOf(cli).length === 0);
}

test('killing the daemon sends no held write from a browser that lives on, and lifts no read-only', async () => {
  const site = await serve(() => PAGE);
  const cli = coldCli();
  const chrome = await startChrome(join(cli.folder, 'profile'), 'about:blank');
  onTestFinished(() => chrome.close());
  await cli.must('open', site.origin, '--cdp', chrome.port);
  expect((await cli.run('click', 'text=Go', ...PATIENT)).exit).toBe(3);
  await cli.must('snapshot', '--read-only');
  await killDaemon(cli);
  await until("the page's request is over", () => site.loads('/over') === 1);

  await cli.must('open', site.origin);
  expect((await cli.run('click', 'text=Save', ...PATIENT)).text).toContain('the session is read-only');
  expect(site.writes()).toEqual([]);
});

test('killing the client sends no held write, not even with the next command', async () => {
  // The page's slow read keeps the command running after its write is held.
  const site = await serve(({ path }) =>
    path === '/slow'
      ? undefined
      : `<button onclick="fetch('/api/items/3', { method: 'DELETE' }).finally(() => fetch('/over')); setTimeout(fetch, 100, '/slow')">Go</button>`,
  );
  const cli = coldCli();
  await cli.must('open', site.origin);
  const click = cli.start('click', 'text=Go', '--expect-text', 'Gone', ...PATIENT);
  await until('the page has sent both', () => site.loads('/slow') === 1);
  click.child.kill('SIGKILL');
  await click.reply;

  await cli.must('hover', 'text=Go');
  await until("the page's request is over", () => site.loads('/over') === 1);
  expect(site.writes()).toEqual([]);
});
