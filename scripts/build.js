// Bundles the package into dist/. Nothing else is needed at run time.
import { execFileSync } from 'node:child_process';
import { chmod, copyFile, mkdir, rename, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { pageScriptsForEsbuild } from './page-scripts.js';

const root = fileURLToPath(new URL('..', import.meta.url));

/** What a command loads only if it must is a bundle of its own, so that the others need not parse it. */
const ENTRIES = {
  agent: 'src/cli/agent/agent.ts',
  batch: 'src/hosts/node/batch/batch.ts',
  cli: 'src/cli/client.ts',
  coding: 'src/coding/coding.ts',
  cold: 'src/cli/cold.ts',
  daemon: 'src/daemon/main.ts',
  index: 'src/index.ts',
  mcp: 'src/mcp/mcp.ts',
  plugins: 'src/plugins/plugins.ts',
  queue: 'src/hosts/node/queue/queue.ts',
  install: 'src/hosts/node/chrome/install.ts',
};

const lazyBundles = {
  name: 'lazy-bundles',
  setup(bundler) {
    bundler.onResolve({ filter: /\/(agent|batch|coding|cold|install|mcp|plugins|queue)\.ts$/ }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path: `./${basename(path, '.ts')}.cjs`, external: true } : undefined,
    );
  },
};

/** Zod's messages in other languages are never used, and would be a sixth of each bundle. */
const englishZod = {
  name: 'english-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ENTRIES,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  // The `main` of each hides its imports from a bundler.
  alias: {
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    bullmq: 'bullmq/dist/esm/index.js',
    // Its module declares a `require` of its own, which would hide the bundle's.
    'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs',
  },
  target: 'node20.19',
  minifyWhitespace: true,
  minifySyntax: true,
  // Node prints the whole line that an uncaught error came from.
  lineLimit: 200,
  define: { 'import.meta.url': 'bundleUrl' },
  inject: ['scripts/bundle-url.js'],
  supported: { 'dynamic-import': false },
  // Native speed-ups, and BullMQ's other back ends. Each is optional, and is asked for inside a `try` or never.
  external: ['bufferutil', 'utf-8-validate', 'msgpackr-extract', 'pg', '@valkey/valkey-glide'],
  plugins: [pageScriptsForEsbuild, lazyBundles, englishZod],
  write: false,
});

// It imports a plugin's entry, which only a module can do.
const thread = await build({
  absWorkingDir: root,
  entryPoints: ['src/plugins/thread.ts'],
  outfile: 'dist/plugin-thread.mjs',
  format: 'esm',
  target: 'node20.19',
  write: false,
});

await mkdir(`${root}/dist`, { recursive: true });
for (const { path, text } of [...outputFiles, ...thread.outputFiles]) {
  // A command that starts during a build must find either the old file or the new one.
  const draft = `${path}.${process.pid}`;
  const isCommand = basename(path) === 'cli.cjs';
  await writeFile(draft, isCommand ? `#!/usr/bin/env node\n${text}` : text);
  if (isCommand) await chmod(draft, 0o755);
  await rename(draft, path);
}

for (const wasm of [
  'web-tree-sitter/web-tree-sitter.wasm',
  '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
]) {
  const path = `${root}/dist/${basename(wasm)}`;
  await copyFile(new URL(import.meta.resolve(wasm)), `${path}.${process.pid}`);
  await rename(`${path}.${process.pid}`, path);
}

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'src/library'], {
  cwd: root,
  stdio: 'inherit',
});
