import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENT, until } from '../support/cli.js';
import { coldCli, useSite } from './hooks.js';
import { daemonsOf, processesOf } from './processes.js';

const site = await useSite();

test('on a sound machine doctor starts the browser, and neither it nor session leaves a trace', async () => {
  const cli = coldCli();
  const { text } = await cli.must('doctor');
  expect(text).toContain(`node: ${process.versions.node}`);
  expect(text).toMatch(/^ok +browser: \w+\/\d+\.\d+.* starts from /m);
  expect((await cli.must('session', 'list')).text).toBe('no session is running\n');
  expect(existsSync(cli.home)).toBe(false);
});

test('doctor names a fix for an open home, leftovers and a missing browser', async () => {
  const cli = coldCli();
  const leftover = join(cli.home, 'private', 'mcp', 'profile-99999999.1-dead');
  mkdirSync(leftover, { recursive: true });
  chmodSync(cli.home, 0o755);
  const { exit, text } = await cli.run('doctor', '--browser', 'cft-dev');
  expect(exit).toBe(1);
  for (const fix of [`chmod 700 ${cli.home}`, `rm -r ${leftover}`, 'install --download --channel dev'])
    expect(text).toContain(fix);
});

test.each([
  ['hangs', 'sleep 600', 'it took too long', '2s'],
  ['lacks a library', 'echo "libnss3.so: not found" >&2; exit 127', 'libnss3.so', '45s'],
])('doctor answers when the browser %s', async (_, script, cause, timeout) => {
  const cli = coldCli();
  cli.env.CHROME_PATH = join(cli.folder, 'chrome');
  writeFileSync(cli.env.CHROME_PATH, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  expect(await cli.run('doctor', '--timeout', timeout)).toMatchObject({
    exit: 1,
    text: expect.stringContaining(cause),
  });
  expect(processesOf({ home: cli.folder })).toEqual([]);
});

test('a session is listed as running, stuck and stale, and the fix that doctor gives clears it', async () => {
  const cli = coldCli();
  const listed = async () => JSON.parse((await cli.must('session', '--json')).stdout).sessions;
  const page = site.page('<h1>Here</h1>');
  await cli.must('--profile', 'work', 'open', `${page}?token=s3cret`);
  const [{ pid }] = daemonsOf(cli);
  expect(
    await until('it answers', async () => (await listed()).find(({ state }) => state === 'running')),
  ).toMatchObject({
    name: 'default',
    pid,
    browser: cli.env.CHROME_PATH,
    profile: 'work',
    url: `${page}?token=…`,
  });

  process.kill(pid, 'SIGSTOP');
  onTestFinished(() => daemonsOf(cli).some((daemon) => daemon.pid === pid) && process.kill(pid, 'SIGKILL'));
  expect(await listed()).toMatchObject([{ state: 'stuck', profile: 'work' }]);
  expect(await cli.run('doctor', ...PATIENT)).toMatchObject({
    exit: 1,
    text: expect.stringContaining('is stuck'),
  });

  process.kill(pid, 'SIGKILL');
  await until('the browser has ended', () => processesOf(cli).length === 0);
  expect(await listed()).toMatchObject([{ state: 'stale' }]);
  expect((await cli.must('doctor')).text).toContain('surefoot --session default stop');
  expect(processesOf(cli)).toEqual([]);
  await cli.must('stop');
  expect(await listed()).toEqual([]);
});
