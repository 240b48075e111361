// Writes what is derived from the registry: the skill's reference, and the README's list of commands.
// With --check it writes nothing, and fails if either has drifted.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { pageScriptsForEsbuild } from './page-scripts.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outfile = join(root, 'node_modules', '.cache', `surefoot-docs-${process.pid}.cjs`);
await build({
  entryPoints: [join(root, 'src/cli/reference.ts')],
  outfile,
  bundle: true,
  platform: 'node',
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  define: { 'import.meta.url': JSON.stringify(import.meta.url) },
  external: ['bufferutil', 'utf-8-validate'],
  plugins: [pageScriptsForEsbuild],
});
const { reference, commandList } = createRequire(import.meta.url)(outfile);
rmSync(outfile);
const text = await reference();

const DERIVED = {
  'skills/surefoot/REFERENCE.md': () => text,
  'README.md': (old) =>
    old.replace(
      /(<!-- commands -->\n).*(<!-- \/commands -->)/s,
      (_, start, end) => `${start}\n${commandList()}\n${end}`,
    ),
};

for (const [name, derive] of Object.entries(DERIVED)) {
  const old = readFileSync(join(root, name), 'utf8');
  const derived = derive(old);
  if (derived === old) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} no longer matches the registry. Run \`npm run docs\`.`);
    process.exitCode = 1;
  } else writeFileSync(join(root, name), derived);
}
