import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { filesAt, writeTo } from '../../src/hosts/node/files.ts';

let folder;
const at = (name) => join(folder, name);
const modeOf = (name) => fs.statSync(at(name)).mode & 0o777;
const save = async (name, options) =>
  filesAt(folder).save('new', 'page.txt', await filesAt(folder).writable(name), options);

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'surefoot-output-'));
  fs.writeFileSync(at('old'), 'old');
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

test.each(['old', 'new', '.'])('a write to %s that breaks off leaves the folder as it was', async (place) => {
  const half = async (draft) => {
    await writeFile(draft, 'ha');
    throw Object.assign(new Error('write'), { code: 'ENOSPC' });
  };
  await expect(writeTo(at(place), 'page.txt', half)).rejects.toThrow('the disk is full');
  expect([fs.readdirSync(folder), fs.readFileSync(at('old'), 'utf8')]).toEqual([['old'], 'old']);
});

test('a file keeps its mode, a new one gets the usual, and a secret one is private', async () => {
  const usual = modeOf('old');
  fs.chmodSync(at('old'), 0o664);
  for (const name of ['old', 'new', '.']) await save(name);
  expect(['old', 'new', 'page.txt'].map(modeOf)).toEqual([0o664, usual, usual]);
  await save('old', { secret: true });
  expect(modeOf('old')).toBe(0o600);
});

test.each(['old', 'missing'])('a link to the %s file stays, and that file is written', async (target) => {
  fs.symlinkSync(target, at('link'));
  await save('link');
  expect([fs.readlinkSync(at('link')), fs.readFileSync(at(target), 'utf8')]).toEqual([target, 'new']);
});

test.each([false, true])('a pipe is written to and stays a pipe (secret: %s)', async (secret) => {
  execFileSync('mkfifo', [at('pipe')]);
  const [read] = await Promise.all([readFile(at('pipe'), 'utf8'), save('pipe', { secret })]);
  expect([read, fs.statSync(at('pipe')).isFIFO()]).toEqual(['new', true]);
});

test.each(['/dev/stdout', '/dev/fd/3'])("%s is refused, since it would be the daemon's", async (path) => {
  await expect(filesAt(folder).writable(path)).rejects.toThrow('another process');
});
