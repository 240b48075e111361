// What the user, or a branch, holds beside the tools' own changes.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();
const write = (path, content = 'tool') => workspace.must('write', { path, content });
const remove = (path) => workspace.must('delete', { path, recursive: true });
const mine = (path) => workspace.lay({ [path]: 'mine' });

test.each([
  ['an edit after the tool’s', () => write('a').then(() => mine('a'))],
  [
    'an edit between two of the tool’s',
    () =>
      write('a')
        .then(() => mine('a'))
        .then(() => write('a', 'again')),
  ],
  ['an edit of a new file', () => write('n/b').then(() => mine('n/b'))],
  ['a file in place of a deleted folder', () => remove('d').then(() => mine('d'))],
  [
    'a file that the tool deleted with its own folder',
    () =>
      write('n/b')
        .then(() => mine('n/c'))
        .then(() => remove('n')),
  ],
])('revert keeps a copy of %s', async (_, change) => {
  workspace.lay({ a: 'first', 'd/a': 'first' });
  const first = workspace.state();
  await change();
  const { data, text } = await workspace.must('revert', { path: '.' });
  expect(workspace.state()).toEqual(first);
  expect(data.copies.map(({ copy }) => readFileSync(copy, 'utf8'))).toEqual(['mine']);
  expect(text).toContain(data.copies[0].copy);
});

test('revert leaves what others have added, and what they do after a revert', async () => {
  workspace.lay({ a: 'first' });
  await write('a');
  await workspace.must('revert', { path: 'a' });
  await write('n/b');
  for (const path of ['a', 'n/c', 'n/e/f']) mine(path);
  expect((await workspace.must('revert', { path: '.' })).data).toMatchObject({ left: ['n/c', 'n/e'], copies: [] });
  expect(Object.keys(workspace.state())).toEqual(['a', 'n', 'n/c', 'n/e', 'n/e/f']);
  expect(workspace.read('a')).toBe('mine');
});

testWith('bwrap', 'git')('git commits no stale protected file, but all else, and runs its own hooks', async () => {
  const git = (...args) => execFileSync('git', args, { cwd: workspace.root, encoding: 'utf8' }).trim();
  const shell = (command) => workspace.call('shell', { command });
  git('init', '-q');
  git('config', 'user.name', 'Tester');
  git('config', 'user.email', 'tester@example.test');
  for (const [branch, version] of [
    ['main', '1'],
    ['next', '2'],
  ]) {
    git('checkout', '-qB', branch);
    workspace.lay({ VERSION: version, notes: '' });
    git('add', '.');
    git('commit', '-qm', version);
  }
  git('checkout', '-q', 'main');
  workspace.lay({ '.git/hooks/commit-msg': '#!/bin/sh\necho hooked > "$1"\n', VERSION: 'by the user' });
  chmodSync(join(workspace.root, '.git/hooks/commit-msg'), 0o755);
  expect((await shell('git commit -qam own')).exit).toBe(0);
  expect([git('log', '-1', '--format=%s'), git('show', 'main:VERSION')]).toEqual(['hooked', 'by the user']);

  for (const command of [
    'git checkout next',
    'echo x >> notes; git commit --no-verify -am x',
    'git add -A; git commit -m x',
  ])
    expect(await shell(command)).toMatchObject({
      exit: 1,
      text: expect.stringContaining('earlier commit:\n  VERSION'),
    });
  expect((await shell('git commit -qm notes notes')).exit).toBe(0);
  expect([git('show', 'next:VERSION'), git('show', 'next:notes')]).toEqual(['2', 'x']);
});
