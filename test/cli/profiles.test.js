import { existsSync, mkdirSync, readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownLink } from '../../src/daemon/link.ts';
import { PATIENT, until } from '../support/cli.js';
import { coldCli, useSite } from './hooks.js';
import { browsersOf, daemonsOf, processesOf } from './processes.js';

const site = await useSite();
const account = `${site.origin}/account`;
const throwaways = (folder) => readdirSync(folder).filter((name) => name.startsWith('profile-'));

test('a profile stays signed in across stop and a killed daemon, and reopens no tab', async () => {
  const cli = coldCli();
  const form = site.page('<form method="post" action="/lab/step?type=text/html"><button>Next</button></form>');
  const opened = await cli.must('--profile', 'work', 'open', `${site.origin}/sign-in`);
  expect(opened.text).toContain('made the profile "work"');
  await cli.truth(`document.cookie = 'first=1'; localStorage.a = 1;
    fetch('/sign-in', { method: 'POST', body: new URLSearchParams('email=demo@example.test&password=practice') })`);
  await cli.must('open', form);
  await cli.must('click', 'button');
  await cli.must('stop');
  site.reset();

  expect((await cli.must('open', account)).text).toMatch(/give --profile work[\s\S]*Sign in/);
  expect((await cli.run('--profile', 'work', 'snapshot', ...PATIENT)).text).toContain('has a throwaway profile');
  await cli.must('stop');

  cli.env.SUREFOOT_PROFILE = 'work';
  expect((await cli.must('open', account)).text).toContain('using the profile "work"');
  delete cli.env.SUREFOOT_PROFILE;
  await cli.truth("document.cookie = 'second=2'");
  process.kill(daemonsOf(cli)[0].pid, 'SIGKILL');

  expect((await cli.must('open', account)).text).toContain("this session's daemon had ended");
  expect(await cli.truth('[location.pathname, document.cookie, localStorage.a]')).toEqual([
    '/account',
    'first=1; second=2',
    '1',
  ]);
  expect(JSON.parse((await cli.must('tab', '--json')).stdout).tabs).toHaveLength(1);
  expect(site.requests.filter(({ path }) => path === '/lab/step')).toEqual([]);
}, 120_000);

test('one session holds a profile, and only a free one can be removed', async () => {
  const cli = coldCli();
  await cli.must('--profile', 'work', 'snapshot');
  for (const argv of [
    ['--session', 'other', '--profile', 'work', 'snapshot'],
    ['profile', 'remove', 'work'],
  ]) {
    const reply = await cli.run(...argv, ...PATIENT);
    expect(reply).toMatchObject({ exit: 1, text: expect.stringContaining('in use by the session "default"') });
  }
  expect((await cli.must('profile')).text).toBe('work: in use by the session "default"\n');
  await cli.must('stop');
  expect((await cli.must('profile', 'list')).text).toMatch(/^work: last used 20/);
  expect((await cli.run('profile', 'remove', '..')).text).toContain('There are: work');

  const link = ownLink('test', { cwd: cli.folder, env: cli.env });
  const call = {
    tool: 'machine_profiles',
    input: { do: 'remove', name: 'work' },
    authority: { asker: 'client' },
    browser: {},
  };
  expect((await link.call(call)).exit).toBe(3);
  await cli.must('profile', 'remove', 'work');
  expect(readdirSync(join(cli.home, 'profiles'))).toEqual([]);
  expect((await cli.must('profile')).text).toContain('Give --profile NAME');
});

test('stop clears up after a daemon and a browser that were killed, in the temp folder too', async () => {
  const cli = coldCli();
  const folder = join(cli.home, 'sessions', 'default');
  await cli.must('snapshot');
  const socket = readlinkSync(join(folder, throwaways(folder)[0], 'SingletonSocket'));
  const [[browser], [daemon]] = [browsersOf(cli), daemonsOf(cli)];
  process.kill(-browser.pid, 'SIGKILL');
  process.kill(daemon.pid, 'SIGKILL');
  await until('they have ended', () => processesOf(cli).length === 0);
  expect(existsSync(dirname(socket))).toBe(true);

  await cli.must('stop');
  expect(throwaways(folder)).toEqual([]);
  expect(existsSync(dirname(socket))).toBe(false);
  expect((await cli.must('session')).text).toBe('no session is running\n');
});

test("sessions that share a folder remove a dead process's profile, and not each other's", async () => {
  const cli = coldCli();
  const folder = join(cli.home, 'private', 'test');
  mkdirSync(join(folder, 'profile-99999999.1-dead'), { recursive: true });
  const links = [1, 2].map(() => ownLink('test', { cwd: cli.folder, env: cli.env }));
  for (const link of links) {
    onTestFinished(() => link.close());
    await link.call({ tool: 'page_read', input: {}, authority: { asker: 'user' }, timeoutMs: 45_000, browser: {} });
  }
  expect(throwaways(folder)).toHaveLength(2);
  await links[1].close();
  expect(throwaways(folder)).toEqual([expect.stringContaining(`${process.pid}.`)]);
});

test('the first form of session.json still opens', async () => {
  const cli = coldCli();
  const folder = join(cli.home, 'sessions', 'default');
  mkdirSync(join(folder, 'profile-aB3dE9'), { recursive: true });
  writeFileSync(join(folder, 'session.json'), '{"version":1,"lastRef":500,"headed":false}');
  expect((await cli.must('session')).text).toContain('default: stale, headless browser');
  const reply = await cli.must('open', site.page('<button>Go</button>'));
  expect(Number(reply.ref('button "Go"').slice(2))).toBeGreaterThan(500);
  expect(throwaways(folder)).not.toContain('profile-aB3dE9');
});
