import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PATIENT, until } from '../support/cli.js';
import { coldCli, useSite } from './hooks.js';
import { browsersOf, daemonsOf, listensOnTcp, processesOf } from './processes.js';

const site = await useSite();
const page = site.page(`<button onclick="this.after('Hello')">Greet</button>`);

test('eight commands that start together from cold share one browser, and stop leaves no process', async () => {
  const cli = coldCli();
  const count = 'window.calls = (window.calls ?? 0) + 1';
  const counts = await Promise.all(Array.from({ length: 8 }, () => cli.truth(count)));
  expect(counts.sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(daemonsOf(cli)).toHaveLength(1);
  expect(browsersOf(cli)).toHaveLength(1);

  expect((await cli.must('stop')).text).toContain('stopped the session and its browser');
  await until('no process is left', () => processesOf(cli).length === 0);
});

test('a session is private: its home has mode 0700, and nothing in it opens a port', async () => {
  const cli = coldCli();
  await cli.must('open', page);
  expect(statSync(cli.home).mode & 0o777).toBe(0o700);
  expect(browsersOf(cli)).toHaveLength(1);
  expect(processesOf(cli).filter(({ pid }) => listensOnTcp(pid))).toEqual([]);
  // This process serves the practice site, so the check can see a port.
  expect(listensOnTcp(process.pid)).toBe(true);
});

test('a home may be far longer than the path of a socket', async () => {
  const cli = coldCli({ homeName: join('a long name '.repeat(12).trim(), 'é'.repeat(60), 'home') });
  await cli.must('open', page);
  expect((await cli.must('click', 'button', '--expect-text', 'Hello')).verdict).toBe('verified');
  await cli.must('screenshot', '--output', 'page.png');
  expect(statSync(join(cli.folder, 'page.png')).size).toBeGreaterThan(0);
  await cli.must('stop');
  await until('no process is left', () => processesOf(cli).length === 0);
});

test('flags go before or after the command, and --session names a session', async () => {
  const cli = coldCli();
  onTestFinished(() => cli.run('stop', '--session', 'other', ...PATIENT));
  const opened = await cli.run('--session', 'other', '--json', ...PATIENT, 'open', page);
  expect(JSON.parse(opened.stdout)).toMatchObject({ exit: 0, verdict: 'changed' });

  const before = await cli.run('--session=other', '--json', ...PATIENT, 'find', 'Greet');
  const after = await cli.run('find', 'Greet', '--json', ...PATIENT, '--session', 'other');
  expect(before.stdout).toContain('button \\"Greet\\"');
  expect(after.stdout).toBe(before.stdout);

  const around = await cli.run('--expect-text', 'Hello', 'click', '--session', 'other', 'button', ...PATIENT);
  expect(around.verdict, around.text).toBe('verified');
  expect((await cli.must('stop')).text).toContain('no session was running');
  expect(browsersOf(cli)).toHaveLength(1);
});

test('stop with nothing running says so, and starts nothing', async () => {
  const cli = coldCli();
  expect(await cli.run('stop', ...PATIENT)).toMatchObject({ exit: 0, text: 'no session was running\n' });
  expect(processesOf(cli)).toEqual([]);
});
