import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { forceStop } from '../../src/daemon/force-stop.ts';
import { isRunning, stampOf } from '../../src/hosts/node/owner.ts';
import { writeDaemonStamp } from '../../src/hosts/node/session-file.ts';
import { ROOT, startProcess, until } from '../support/cli.js';
import { coldCli } from './hooks.js';
import { browsersOf, daemonsOf, processesOf } from './processes.js';

const CLI = join(ROOT, 'dist', 'cli.cjs');
const onLinux = test.runIf(process.platform === 'linux');

/** Runs a script in which `surefoot` is the command. `prefix` comes before the shell. */
function inShell(cli, script, prefix = []) {
  const shell = ['sh', '-c', `surefoot() { "$0" '${CLI}' "$@"; }; ${script}`, process.execPath];
  return startProcess([...prefix, ...shell], { cwd: cli.folder, env: cli.env }).reply;
}

onLinux(
  'output that cannot be written fails a command, and stop kills a frozen daemon and its frozen browser',
  async () => {
    const cli = coldCli();
    await cli.must('open', 'data:text/html,<button onclick="this.textContent++">0</button>');
    expect(await inShell(cli, 'surefoot snapshot --timeout 45s >/dev/full')).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('the disk is full'),
    });
    expect(await inShell(cli, 'surefoot click button --timeout 45s >/dev/full')).toMatchObject({
      exit: 4,
      stderr: expect.stringContaining('The action was sent'),
    });
    expect(await cli.truth('document.body.innerText')).toBe('1');

    for (const { pid } of [...browsersOf(cli), ...daemonsOf(cli)]) process.kill(pid, 'SIGSTOP');
    expect(await cli.run('stop', '--timeout', '2s')).toMatchObject({
      exit: 0,
      text: expect.stringContaining('killed'),
    });
    await until('all have ended', () => processesOf(cli).length === 0);
    expect((await cli.must('session')).text).toContain('no session');
  },
);

onLinux("a process that has only been given a daemon's id is left alone", async () => {
  const { folder } = coldCli();
  const other = spawn('sleep', ['60'], { detached: true });
  onTestFinished(() => other.kill());
  writeDaemonStamp(folder, `${other.pid}.1`);
  await expect(forceStop(folder)).rejects.toThrow('cannot be told');
  expect(isRunning(stampOf(other.pid))).toBe(true);
});

test('an upgrade replaces the daemon once no ticket waits, and deleting the home ends the new one', async () => {
  const cli = coldCli();
  const dist = join(cli.folder, 'dist');
  for (const name of fs.readdirSync(join(ROOT, 'dist')).filter((each) => each.endsWith('.cjs')))
    fs.cpSync(join(ROOT, 'dist', name), join(dist, name));
  const run = (...argv) =>
    startProcess([process.execPath, join(dist, 'cli.cjs'), ...argv, '--timeout', '45s'], {
      cwd: cli.folder,
      env: cli.env,
    }).reply;
  let visits = 0;
  const server = createServer((request, response) => {
    if (request.url === '/once') visits++;
    response.setHeader('content-type', 'text/html').end('<button onclick="this.remove()">Delete account</button>');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  await run('open', url);
  const [old] = daemonsOf(cli);
  const { ticket } = JSON.parse((await run('click', 'button', '--json')).stdout);
  fs.appendFileSync(join(dist, 'daemon.cjs'), '\n// The next build.');
  expect(await run('confirm', ticket)).toMatchObject({ exit: 0, text: expect.stringContaining('older Surefoot') });
  expect(await run('open', `${url}/once`)).toMatchObject({
    exit: 0,
    text: expect.stringContaining('after an upgrade'),
  });
  expect([visits, daemonsOf(cli).map(({ pid }) => pid === old.pid)]).toEqual([1, [false]]);

  fs.renameSync(cli.home, join(cli.folder, 'trash'));
  await until('all have ended', () => processesOf(cli).length === 0);
});

test('in a deleted folder, stop works and another command says what is wrong', async () => {
  const { stdout, stderr } = await inShell(coldCli(), 'mkdir a; cd a; rmdir ../a; surefoot stop; surefoot snapshot');
  expect(stdout).toContain('no session was running');
  expect(stderr).toMatch(/^error: the current folder has been deleted/);
});

// The small disk is mounted in a namespace of the test's own.
onLinux('a full disk is called that, and doctor fails on it', async () => {
  const script = `mkdir home; mount -t tmpfs -o size=64k,mode=700 none home; head -c 64k /dev/zero >home/filler
    surefoot open about:blank --timeout 45s; surefoot config set strict true; CHROME_PATH=/none surefoot doctor; surefoot stop`;
  const { stdout, stderr } = await inShell(coldCli(), script, ['unshare', '-rm']);
  // Some browsers start even so.
  expect(stderr).toMatch(/^error: .*is full/m);
  expect(stderr).not.toMatch(/^error: (?!.*the disk .*is full)/m);
  expect(stdout).toMatch(/broken +home.* is full/);
});
