// npm runs this after installing in a checkout, and before packing one, which an install from git also does.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const LIMIT_MS = 20 * 60_000;

function run(what, command, args, options = {}) {
  // Output goes to stderr because `npm pack --json` owns stdout.
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    stdio: ['ignore', 2, 2],
    timeout: LIMIT_MS,
    ...options,
  });
  if (status === 0) return;
  console.error(`Could not ${what}: ${error?.message ?? 'see the output above'}.`);
  process.exit(status ?? 1);
}

// For a global install from git, npm leaves its temporary clone without devDependencies. The flags undo
// the settings that the outer npm hands down through the environment.
if (!existsSync(join(ROOT, 'node_modules', 'esbuild', 'package.json'))) {
  const flags = '--global=false --prefix . --include=dev --ignore-scripts --install-links=false --no-audit --no-fund';
  // npm suggests --allow-scripts for a global install, but `npm ci` refuses to inherit it. No scripts run here.
  const env = { ...process.env, npm_config_allow_scripts: undefined };
  // On Windows npm is a batch file, which only a shell can start.
  run("install Surefoot's build tools", `npm ci ${flags}`, [], { shell: true, env });
}
run('build Surefoot', process.execPath, ['scripts/build.js']);
run('build the extension', process.execPath, ['node_modules/wxt/bin/wxt.mjs', 'build']);
