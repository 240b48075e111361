import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useSite, useWarmCli } from '../../cli/hooks.js';
import { ROOT, startProcess, until } from '../../support/cli.js';
import { isAlive } from '../../support/kills.js';
import { batchIn, hold, named, namePage, namesPosted, YES } from '../support.js';

const site = await useSite();
const cli = useWarmCli(site.origin);
const SLOW = { timeout: 180_000 };
const names = (count) => Array.from({ length: count }, (_, at) => `name${String(at).padStart(2, '0')}`);

test.for([1, 3])('nothing is sent after the client has died, in %i tabs', SLOW, async (lanes) => {
  const workflow = namePage(site);
  const opens = { do: 'open', value: `${workflow.steps[0].value}?row={{name}}` };
  const all = names(lanes + 1);
  const batch = batchIn(cli, { ...workflow, steps: workflow.steps.with(0, opens) }, named(...all));
  const argv = ['--parallel', String(lanes), ...YES];
  const held = all.slice(0, lanes).map((name) => hold(site, ({ query }) => query.row === name));
  const { child, reply } = batch.start(...argv);
  await Promise.all(held.map(({ reached }) => reached));
  child.kill('SIGKILL');
  await reply;
  for (const { release } of held) release();

  // Rows that take their turn in every tab, after whatever the dead client has left there.
  const later = names(lanes).map((name) => `later-${name}`);
  batch.setRows(named(...all, ...later));
  await batch.run(...argv);
  expect(namesPosted(site).sort()).toEqual([...later, all.at(-1)]);
  expect(batch.statuses().slice(0, lanes + 1)).toEqual([...Array(lanes).fill('in-doubt'), 'verified']);
});

test('of runs that start together, in one session or two, one sends the rows', SLOW, async () => {
  onTestFinished(() => cli.run('stop', '--session', 'other'));
  const batch = batchIn(cli, namePage(site), named(...names(5)));
  const first = hold(site, ({ method }) => method === 'POST');
  const runs = [[], [], ['--session', 'other'], ['--session', 'other']].map((flags) => batch.start(...flags, ...YES));
  await first.reached;
  await until('the others have given up', () => runs.filter(isAlive).length === 1);
  first.release();
  const replies = await Promise.all(runs.map(({ reply }) => reply));
  expect(replies.filter(({ text }) => text.includes('is being run by process'))).toHaveLength(3);
  expect(namesPosted(site)).toEqual(names(5));
});

/** Every name that reached the site has its intent in the journal, whole. */
function expectStoppedInTime(batch, { stdout }, all) {
  const lines = readFileSync(batch.journalPath, 'utf8').split('\n').slice(0, -1);
  const intended = lines.filter((line) => line.includes('"intent"')).map((line) => JSON.parse(line).values.name);
  expect(stdout).toMatch(/^paused: .*\n! cannot write the journal/);
  expect(namesPosted(site)).toEqual(intended);
  expect(intended.length).toBeGreaterThan(0);
  expect(intended.length).toBeLessThan(all.length);
}

async function expectToGoOn(batch, all) {
  await batch.run(...YES);
  expect(namesPosted(site)).toEqual(all);
  expect(batch.statuses().filter((status) => status !== 'verified').length).toBeLessThanOrEqual(1);
}

// The longer the name, the more of the journal is intents, so that the limit falls into one.
test.for([1, 330])('a limit on file size stops it before a write, with names of %i letters', SLOW, async (length) => {
  const all = names(5).map((name) => name.padEnd(length, 'x'));
  const batch = batchIn(cli, namePage(site), named(...all));
  const command = [process.execPath, join(ROOT, 'dist', 'cli.cjs'), ...batch.argv, ...YES];
  const limited = ['sh', '-c', `ulimit -f ${length > 1 ? 3 : 2} && exec "$@"`, 'sh', ...command];
  expectStoppedInTime(batch, await startProcess(limited, { cwd: cli.folder, env: cli.env }).reply, all);
  await expectToGoOn(batch, all);
});

test('a full disk stops it before a write', SLOW, async ({ skip }) => {
  const all = names(15);
  const batch = batchIn(cli, namePage(site), named(...all));
  const folder = dirname(batch.journalPath);
  mkdirSync(folder, { recursive: true });
  // The mount is the command's own, and goes with it, so the journal is copied out first.
  const onSmallDisk = (script, ...command) => [
    ...['unshare', '--map-root-user', '--mount', 'sh', '-c'],
    `mount -t tmpfs -o size=4k tmpfs "$0" && ${script}`,
    folder,
    ...command,
  ];
  const [program, ...trial] = onSmallDisk('true');
  const { status, stderr, error } = spawnSync(program, trial, { encoding: 'utf8' });
  skip(status !== 0 && !process.env.CI, 'no file system can be mounted here');
  expect(status, stderr ?? error.message).toBe(0);

  const command = [process.execPath, join(ROOT, 'dist', 'cli.cjs'), ...batch.argv, ...YES];
  const running = onSmallDisk('"$@"; cat "$0"/*.jsonl > kept.jsonl', ...command);
  const reply = await startProcess(running, { cwd: cli.folder, env: cli.env }).reply;
  writeFileSync(batch.journalPath, readFileSync(join(cli.folder, 'kept.jsonl')));
  expectStoppedInTime(batch, reply, all);
  await expectToGoOn(batch, all);
});
