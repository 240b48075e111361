// Gets what test/windows/ needs on Linux: Wine from the system's packages, and the Node of Windows from conda-forge.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { NODE_EXE, NODE_FOLDER, RECEIPT, WINE_ENV } from './wine.js';

const LIMIT_MS = 15 * 60_000;

function run(program, args, env = process.env) {
  execFileSync(program, args, { env, stdio: ['inherit', 2, 2], timeout: LIMIT_MS });
}

function install() {
  run(process.execPath, [fileURLToPath(new URL('install-programs.js', import.meta.url)), 'wine']);
  if (existsSync(RECEIPT)) return;
  console.error('Installing the Node of Windows with micromamba, and setting Wine up for it.');
  const node = ['--platform', 'win-64', '--no-deps', '-c', 'conda-forge', 'nodejs=20'];
  if (!existsSync(NODE_EXE)) run('micromamba', ['create', '-y', '-q', '-p', NODE_FOLDER, ...node]);
  // Node refuses to start on the version that Wine claims by default.
  run('wine', ['winecfg', '-v', 'win10'], WINE_ENV);
  writeFileSync(RECEIPT, '');
}

try {
  if (process.platform === 'linux' && process.arch === 'x64') install();
} catch (error) {
  console.error(`These tests need Wine and micromamba: ${error.message}\nInstall them, and run the tests again.`);
  process.exitCode = 1;
}
