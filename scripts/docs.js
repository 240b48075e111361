// Writes the files that generated.js lists. With --check it writes nothing, and fails if one has drifted.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { pageScriptsForEsbuild } from './page-scripts.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outfile = join(root, 'node_modules', '.cache', `surefoot-docs-${process.pid}.cjs`);
await build({
  entryPoints: [join(root, 'scripts/generated.js')],
  outfile,
  bundle: true,
  platform: 'node',
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  define: { 'import.meta.url': JSON.stringify(import.meta.url) },
  external: ['bufferutil', 'utf-8-validate'],
  plugins: [pageScriptsForEsbuild],
});
const { GENERATED } = createRequire(import.meta.url)(outfile);
rmSync(outfile);

for (const [file, generate] of Object.entries(GENERATED)) {
  const path = join(root, file);
  const present = readFileSync(path, 'utf8');
  const text = await generate(present);
  if (text === present) continue;
  if (process.argv.includes('--check')) {
    console.error(`${file} no longer matches the source. Run \`npm run docs\`.`);
    process.exitCode = 1;
  } else writeFileSync(path, text);
}
