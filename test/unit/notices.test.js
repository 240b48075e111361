import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { noticesFor } from '../../scripts/notices.js';

const root = mkdtempSync(join(tmpdir(), 'surefoot-notices-'));
afterAll(() => rmSync(root, { recursive: true }));

function library(name, license, files = {}) {
  const folder = join(root, 'node_modules', name);
  mkdirSync(folder, { recursive: true });
  const all = { 'package.json': JSON.stringify({ name, version: '1.0.0', license }), ...files };
  for (const [file, text] of Object.entries(all)) writeFileSync(join(folder, file), text);
  return join(folder, 'lib', 'index.js');
}

test('each library keeps its copyright and its notice, and a shared text is printed once', () => {
  const notices = noticesFor([
    join(root, 'src', 'own.ts'),
    library('left', 'MIT', { LICENSE: 'Copyright (c) 2020 Left Ltd\n\nUse it freely.' }),
    library('@scope/right', '(GPL-3.0 OR MIT)', { 'licence.md': 'Copyright 2021 Right Ltd\r\n\r\nUse it\r\nfreely.' }),
    library('third', 'Apache-2.0', { LICENSE: 'Other terms.', NOTICE: 'Made at Third Ltd.' }),
  ]);
  for (const part of [
    'left 1.0.0 (MIT)',
    '2020 Left Ltd',
    '@scope/right 1.0.0',
    '2021 Right Ltd',
    'Made at Third Ltd.',
  ])
    expect(notices).toContain(part);
  expect(notices.match(/freely/g)).toHaveLength(1);
});

test.each([['GPL-3.0'], ['(MIT AND GPL-2.0)'], [undefined]])('a library under %s is refused by name', (license) => {
  expect(() => noticesFor([library('strict', license)])).toThrow('may not be bundled: strict 1.0.0');
});
