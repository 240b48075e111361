import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/system/package.ts';

test('the check of the layers names each kind of breach, and nothing else', ({ onTestFinished }) => {
  const root = mkdtempSync(join(tmpdir(), 'surefoot-layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const layers = { cli: ['driver/actions', 'text'], 'driver/actions': ['text'], text: ['cli'] };
  const files = {
    'layers.json': JSON.stringify(layers),
    'cli/deep/a.ts': "import '../../driver/actions/a.ts'; const sample = `import '../../stray/a.ts'`;",
    'driver/actions/a.ts': "export * from '../../text/a.ts'; page.send('Page.reload');",
    'driver/actions/b.ts': "import type { A } from '../../cli/a.ts'; await import('../../cli/b.ts');",
    'stray/a.ts': '',
  };
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  }
  const script = join(PACKAGE_ROOT, 'scripts/check-layers.js');
  const { status, stderr } = spawnSync(process.execPath, [script, root], { encoding: 'utf8' });
  expect(stderr.split('\n').slice(0, -2)).toEqual([
    'driver/actions/a.ts calls Page.reload, but driver/actions may not speak CDP',
    'driver/actions/b.ts imports cli/a.ts, but driver/actions may not import cli',
    'driver/actions/b.ts imports cli/b.ts, but driver/actions may not import cli',
    'stray/a.ts is in no layer',
    'cli may import text, but does not',
    'text may import cli, which is not below it',
  ]);
  expect(status).toBe(1);
});
