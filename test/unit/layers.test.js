// biome.json against the layers of docs/architecture.md: each folder tries to import each other one.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/system/package.ts';

const SHARED = ['values', 'lexicon', 'contracts'];
const PORTABLE = ['agent', 'workflows', 'tools', 'guardrails', 'driver', ...SHARED];
const ON_NODE = ['coding', 'plugins', 'system', ...PORTABLE, 'node:fs'];
const MAY_IMPORT = {
  hosts: ON_NODE,
  coding: ON_NODE,
  plugins: ON_NODE,
  system: ['contracts', 'node:fs'],
  agent: PORTABLE,
  workflows: PORTABLE,
  tools: ['guardrails', 'driver', ...SHARED],
  guardrails: ['driver', ...SHARED],
  driver: SHARED,
  page: SHARED,
  values: SHARED,
  lexicon: ['contracts'],
  contracts: [],
};
const ALL = ['cli', 'daemon', 'mcp', 'library', 'extension', ...Object.keys(MAY_IMPORT), 'node:fs'];

test('Biome refuses every import that does not point downward, and no other', ({ onTestFinished }) => {
  const cwd = mkdtempSync(join(tmpdir(), 'surefoot-layers-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  copyFileSync(join(PACKAGE_ROOT, 'biome.json'), join(cwd, 'biome.json'));
  const wrong = [];
  for (const [layer, allowed] of Object.entries(MAY_IMPORT)) {
    mkdirSync(join(cwd, 'src', layer), { recursive: true });
    for (const used of ALL.filter((each) => each !== layer)) {
      const file = `src/${layer}/uses-${used.replace(':', '-')}.ts`;
      writeFileSync(join(cwd, file), `import '${used === 'node:fs' ? used : `../${used}/index.ts`}';\n`);
      if (!allowed.includes(used)) wrong.push(file);
    }
  }
  const biome = join(PACKAGE_ROOT, 'node_modules/.bin/biome');
  const args = ['lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none', 'src'];
  const { stdout } = spawnSync(biome, args, { cwd, encoding: 'utf8' });
  expect(stdout.match(/src\/\w+\/uses-[\w-]+\.ts/g).sort()).toEqual(wrong.sort());
});
