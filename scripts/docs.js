// Writes the skill's reference from the registry. With --check it writes nothing, and fails if that has drifted.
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
const { reference } = createRequire(import.meta.url)(outfile);
rmSync(outfile);
const text = await reference();

const path = join(root, 'skills/surefoot/REFERENCE.md');
if (!process.argv.includes('--check')) writeFileSync(path, text);
else if (readFileSync(path, 'utf8') !== text) {
  console.error(`${path} no longer matches the registry. Run \`npm run docs\`.`);
  process.exitCode = 1;
}
