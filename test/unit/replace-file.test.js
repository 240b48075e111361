import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { PRIVATE, replaceFile } from '../../src/system/files.ts';

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'surefoot-replace-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

test('a file gets its mode whatever it had and whatever the umask, also under the longest name', () => {
  const path = join(folder, 'n'.repeat(255));
  for (const mode of [0o666, PRIVATE, 0o775]) {
    replaceFile(path, `${mode}`, mode);
    expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual([`${mode}`, mode]);
  }
});

test('a write that fails leaves no copy of its content', () => {
  mkdirSync(join(folder, 'taken'));
  expect(() => replaceFile(join(folder, 'taken'), 'secret', PRIVATE)).toThrow();
  expect(readdirSync(folder)).toEqual(['taken']);
});
