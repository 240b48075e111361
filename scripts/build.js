// Bundles the package into dist/. Nothing else is needed at run time.
import { execFile } from 'node:child_process';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { build, transform } from 'esbuild';
import { NOTICES_FILE, noticesFor } from './notices.js';
import { pageScriptInputs, pageScriptsForEsbuild } from './page-scripts.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

const SYNTAX = {
  platform: 'node',
  target: 'node20.19',
  minifyWhitespace: true,
  minifySyntax: true,
  // Node prints the whole line that an uncaught error came from.
  lineLimit: 200,
};
const COMMON_JS = { ...SYNTAX, format: 'cjs', supported: { 'dynamic-import': false } };

/** Every file that has gone into the package. */
const inputs = [];

async function bundle(options) {
  const result = await build({
    ...SYNTAX,
    absWorkingDir: root,
    bundle: true,
    write: false,
    metafile: true,
    ...options,
  });
  for (const output of Object.values(result.metafile.outputs))
    inputs.push(...Object.keys(output.inputs).map((path) => join(root, path)));
  return result;
}

/** Zod's messages in other languages are never used. */
const englishZod = {
  name: 'english-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

/**
 * Each module is in one chunk, and an `import()` loads its chunks only when it runs. esbuild splits only ES modules,
 * which Jest and Node 22.11 cannot `require`, so the chunks are then turned into CommonJS.
 */
async function chunks() {
  const { outputFiles, metafile } = await bundle({
    entryPoints: {
      cold: 'src/cli/cold.ts',
      daemon: 'src/daemon/main.ts',
      index: 'src/index.ts',
      relay: 'src/hosts/node/bridge/relay.ts',
    },
    outdir: dist,
    outExtension: { '.js': '.cjs' },
    format: 'esm',
    splitting: true,
    // The `main` of each hides its imports from a bundler.
    alias: {
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      bullmq: 'bullmq/dist/esm/index.js',
      // Its module declares a `require` of its own, which would hide the bundle's.
      'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs',
    },
    define: { 'import.meta.url': 'bundleUrl' },
    inject: ['scripts/bundle-url.js'],
    // Native speed-ups, and BullMQ's other back ends. Each is optional, and is asked for inside a `try` or never.
    external: ['bufferutil', 'utf-8-validate', 'msgpackr-extract', 'pg', '@valkey/valkey-glide', '@napi-rs/canvas'],
    plugins: [pageScriptsForEsbuild, englishZod],
  });
  return Promise.all(
    outputFiles.map(async ({ path, text }) => {
      const name = basename(path);
      const minifyIdentifiers = isOfLibraries(metafile.outputs[`dist/${name}`]);
      return { name, content: (await transform(text, { ...COMMON_JS, minifyIdentifiers })).code };
    }),
  );
}

/** A large chunk that is mostly libraries gets short names. The others keep theirs, for their stack traces. */
function isOfLibraries({ inputs, bytes }) {
  const own = Object.entries(inputs).filter(([path]) => !path.includes('node_modules'));
  return bytes > 500_000 && own.reduce((sum, [, { bytesInOutput }]) => sum + bytesInOutput, 0) < bytes / 5;
}

/** It runs on every command, so it is one small file that shares no chunk. */
async function client() {
  const coldOutside = {
    name: 'cold-outside',
    setup: (bundler) => bundler.onResolve({ filter: /\/cold\.ts$/ }, () => ({ path: './cold.cjs', external: true })),
  };
  const { outputFiles } = await bundle({
    ...COMMON_JS,
    entryPoints: ['src/cli/client.ts'],
    banner: { js: '#!/usr/bin/env node' },
    plugins: [coldOutside],
  });
  return { name: 'cli.cjs', content: outputFiles[0].text, mode: 0o755 };
}

/** It imports a plugin's entry, which only an ES module can do. */
async function pluginThread() {
  const { outputFiles } = await bundle({ entryPoints: ['src/plugins/thread.ts'], format: 'esm' });
  return { name: 'plugin-thread.mjs', content: outputFiles[0].text };
}

/** A grammar packs to a tenth of its size, and axe-core to less than a third. */
async function packed(specifier) {
  const path = fileURLToPath(import.meta.resolve(specifier));
  inputs.push(path);
  const content = await readFile(path);
  return { name: `${basename(specifier)}.gz`, content: gzipSync(content) };
}

const declarations = () =>
  promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'src/library'], { cwd: root });

/** A command that starts during a build must find either the old file or the new one. */
async function replace({ name, content, mode }) {
  const draft = join(dist, `${name}.${process.pid}`);
  await writeFile(draft, content, { mode });
  await rename(draft, join(dist, name));
}

const [, ...parts] = await Promise.all([
  declarations(),
  chunks(),
  client(),
  pluginThread(),
  packed('axe-core/axe.min.js'),
  packed('web-tree-sitter/web-tree-sitter.wasm'),
  packed('@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm'),
]);
const files = [...parts.flat(), { name: NOTICES_FILE, content: noticesFor([...inputs, ...pageScriptInputs]) }];
await mkdir(dist, { recursive: true });
await Promise.all(files.map(replace));

// A chunk's name changes with its content, so those of earlier builds would pile up.
for (const name of await readdir(dist)) {
  if (/\.(cjs|wasm)$/.test(name) && !files.some((file) => file.name === name))
    await rm(join(dist, name), { force: true });
}
