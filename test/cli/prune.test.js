import {
  existsSync,
  lutimesSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { stampOf } from '../../src/hosts/node/owner.ts';
import { keepWithinLimit } from '../../src/hosts/node/pruning/limit.ts';
import { PATIENT, until } from '../support/cli.js';
import { startScriptedModel } from '../support/model.js';
import { coldCli, useSite } from './hooks.js';

const site = await useSite();

const DAY_MS = 86_400_000;
const MB = 1e6;
const ago = (days) => new Date(Date.now() - days * DAY_MS);
const backdate = (path, days) => lutimesSync(path, ago(days), ago(days));

/** A file of that age. One with a size takes no room on the disk. */
function lay(home, name, days, content = 'x') {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : '');
  if (typeof content === 'number') truncateSync(path, content);
  backdate(path, days);
  return path;
}

const filesIn = (home) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(home, join(entry.parentPath, entry.name)))
    .sort();

const pruned = async (cli, ...flags) => JSON.parse((await cli.must('prune', '--json', ...flags)).stdout);

/** As if the limit had begun, and last looked, that long ago. */
function ageLimit(home, days) {
  const file = join(home, 'pruning.json');
  const time = ago(days).getTime();
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), since: time, checkedAt: time }));
}

describe('prune', () => {
  const BY_PRODUCTS = [
    'chats/c1.jsonl',
    'private/mcp/audit.jsonl',
    'private/mcp/downloads/b.pdf',
    'sessions/a/audit.1.jsonl',
    'sessions/a/daemon.log',
    'sessions/a/downloads/a b.csv',
    'sessions/a/incoming/1234',
    'sessions/a/profile-1.999999999999-abc/Default/Cookies',
    'sessions/a/video-0123abcd.webm',
  ];
  const THE_USERS = [
    'approvals.json',
    'batches/add.jsonl',
    'chats/notes.txt',
    'config.json',
    'kept/2020-01-01-x/a.ts',
    'plugins/index.json',
    'profiles/work/data/Cookies',
    'secrets.json',
    'sessions/a/downloads/sorted/a.csv',
    'sessions/a/last-profile.json',
    'sessions/a/originals-x/1',
    'sessions/a/state.json',
    'sessions/a/unsettled/abc',
    'skills/mine/SKILL.md',
    'workflows/add.json',
  ];

  test('lists, and then removes, the old by-products and nothing else', async () => {
    const cli = coldCli();
    for (const name of [...BY_PRODUCTS, ...THE_USERS]) lay(cli.home, name, 40);
    backdate(join(cli.home, 'sessions/a/profile-1.999999999999-abc'), 40);
    lay(cli.home, 'chats/c2.jsonl', 20, 2 * MB);
    const before = filesIn(cli.home);

    const what = '1 chat, 2 downloads, 1 video, 3 logs, 2 leftovers (9 bytes)';
    expect((await cli.must('prune', '--dry-run')).stdout).toContain(`would remove ${what}`);
    expect((await pruned(cli, '--older-than', '50')).removed).toEqual([]);
    expect(filesIn(cli.home)).toEqual(before);

    const { stdout } = await cli.must('prune');
    expect(stdout).toContain(`removed ${what}`);
    expect(stdout).toContain(join(cli.home, 'chats/c1.jsonl'));
    expect(filesIn(cli.home)).toEqual([...THE_USERS, 'chats/c2.jsonl'].sort());

    expect(await pruned(cli, '--older-than', '0')).toMatchObject({ bytes: 2 * MB, removed: [{ kind: 'chat' }] });
    expect(filesIn(cli.home)).toEqual(THE_USERS);
  });

  test('follows no link', async () => {
    const cli = coldCli();
    const outside = join(cli.folder, 'outside');
    for (const name of ['c1.jsonl', 'audit.jsonl', 'downloads/a.csv', 'b/audit.jsonl']) lay(outside, name, 40);
    const before = filesIn(outside);
    const links = ['chats', 'private', 'sessions/a', 'sessions/b/downloads', 'sessions/b/profile-1.999999999999-a'];
    for (const link of [...links, 'sessions/c/downloads/all', 'sessions/c/profile-1.999999999999-a/inner']) {
      mkdirSync(dirname(join(cli.home, link)), { recursive: true });
      symlinkSync(outside, join(cli.home, link));
    }
    const { removed } = await pruned(cli, '--older-than', '0');
    expect(removed).toMatchObject([{ path: join(cli.home, 'sessions/c/profile-1.999999999999-a'), bytes: 0 }]);
    expect(filesIn(outside)).toEqual(before);
  });

  test('keeps a download that a journal or a workflow names', async () => {
    const cli = coldCli();
    const [invoice, logo] = ['in "voice" 1.pdf', 'logo.png', 'other.pdf'].map((name) =>
      lay(cli.home, `sessions/a/downloads/${name}`, 40),
    );
    lay(cli.home, 'batches/pay.jsonl', 40, JSON.stringify({ evidence: [`downloaded ${invoice} (1 byte)`] }));
    lay(cli.home, 'workflows/brand.json', 40, JSON.stringify({ steps: [{ do: 'upload', value: logo }] }));
    expect((await cli.must('prune')).stdout).toContain('kept 2 downloads');
    expect(filesIn(join(cli.home, 'sessions/a/downloads'))).toEqual(['in "voice" 1.pdf', 'logo.png']);
  });

  test('keeps the files of a running session, and takes them once it has stopped', async () => {
    const cli = coldCli();
    const earlier = lay(cli.home, 'sessions/default/downloads/earlier.txt', 1);
    await cli.must('open', site.page('<a download="now.txt" href="data:text/plain,now">Get</a>'));
    await cli.must('click', 'a');
    const now = join(dirname(earlier), 'now.txt');
    await until('the download is kept', async () => existsSync(now) || void (await cli.must('click', 'body')));

    expect((await pruned(cli, '--older-than', '0')).removed).toMatchObject([{ path: earlier }]);
    expect(readFileSync(now, 'utf8')).toBe('now');
    await cli.must('stop');
    await until('all is pruned', async () => (await pruned(cli, '--older-than', '0')).kept.length === 0);
    expect(filesIn(cli.home).filter((name) => /downloads|audit|in-use/.test(name))).toEqual([]);
  });

  test('keeps all of a session that an earlier version runs', async () => {
    const cli = coldCli();
    const record = { version: 1, lastRef: 0, headed: false, owner: stampOf(process.pid) };
    lay(cli.home, 'sessions/a/session.json', 40, JSON.stringify(record));
    const path = lay(cli.home, 'sessions/a/downloads/a.csv', 40);
    expect(await pruned(cli)).toMatchObject({ removed: [], kept: [{ path }] });
  });

  test('keeps a chat while it runs, and not after its process was killed', async () => {
    const cli = coldCli();
    const model = await startScriptedModel(() => new Promise(() => undefined));
    onTestFinished(() => model.close());
    const flags = ['--model', 'openai-compatible/test', '--base-url', model.baseUrl, ...PATIENT];
    const { child, reply } = cli.start('run', 'Wait', ...flags);
    onTestFinished(() => void child.kill('SIGKILL'));
    await until('the model is asked', () => model.requests.length > 0);
    await cli.must('prune', '--older-than', '0');
    expect(readdirSync(join(cli.home, 'chats'))).toHaveLength(1);
    child.kill('SIGKILL');
    await reply;
    await cli.must('prune', '--older-than', '0');
    expect(readdirSync(join(cli.home, 'chats'))).toEqual([]);
  });

  test('refuses bad input, and makes no home', async () => {
    const cli = coldCli();
    for (const flags of [['--older-than', '7d'], ['--older-than=-1'], ['--older-than='], ['--session', 'a'], ['7']])
      expect((await cli.run('prune', ...flags)).exit, flags.join(' ')).toBe(2);
    expect((await cli.must('prune')).stdout).toContain('removed nothing older than 30 days');
    expect(existsSync(cli.home)).toBe(false);
  });
});

describe('the limit', () => {
  const chatsIn = (home) => filesIn(join(home, 'chats')).map((name) => name.replace('.jsonl', ''));

  async function begun() {
    const cli = coldCli();
    lay(cli.home, 'chats/earlier.jsonl', 900, 2000 * MB);
    await keepWithinLimit(cli.home);
    ageLimit(cli.home, 400);
    return cli;
  }

  test('takes the oldest when a browser starts, as few as will do, and says so', async () => {
    const cli = await begun();
    for (const days of [300, 200, 100, 1]) lay(cli.home, `chats/${days}.jsonl`, days, 400 * MB);
    const { text } = await cli.must('open', site.page('Hello'));
    expect(text).toContain('removed the oldest 2 chats (800.0 MB)');
    expect(chatsIn(cli.home)).toEqual(['1', '100', 'earlier']);
  });

  test('takes nothing while there is room, and nothing of the last 30 days', async () => {
    const { home } = await begun();
    lay(home, 'chats/old.jsonl', 300, 900 * MB);
    expect(await keepWithinLimit(home)).toEqual([]);
    lay(home, 'chats/young.jsonl', 29, 3000 * MB);
    ageLimit(home, 400);
    await keepWithinLimit(home);
    expect(chatsIn(home)).toEqual(['earlier', 'young']);
  });

  test('spares what was there before it, though it was resumed since or restored, and when its record is damaged', async () => {
    const { home } = await begun();
    backdate(join(home, 'chats/earlier.jsonl'), 100);
    lay(home, 'chats/restored.jsonl', 500, 2000 * MB);
    await keepWithinLimit(home);
    lay(home, 'chats/later.jsonl', 100, 2000 * MB);
    lay(home, 'pruning.json', 0, '{');
    await keepWithinLimit(home);
    ageLimit(home, 400);
    await keepWithinLimit(home);
    expect(chatsIn(home)).toEqual(['earlier', 'later', 'restored']);
  });

  test('is a setting', async () => {
    const cli = await begun();
    lay(cli.home, 'chats/big.jsonl', 100, 2000 * MB);
    for (const [limit, isKept] of [
      ['never', true],
      ['5000', true],
      ['1500', false],
    ]) {
      await cli.must('config', 'set', 'pruneAboveMB', limit);
      ageLimit(cli.home, 400);
      await keepWithinLimit(cli.home);
      expect(chatsIn(cli.home).includes('big'), limit).toBe(isKept);
    }
    for (const bad of ['0', '1.5', '1GB'])
      expect((await cli.run('config', 'set', 'pruneAboveMB', bad)).text).toContain('whole number of megabytes');
  });
});
