// Runs Surefoot's own checks on its repository, through the built command.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CHECKS = { coding_validate: { type: 'repo-consistency' }, coding_trapCheck: { path: 'src' } };

const cwd = fileURLToPath(new URL('..', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'surefoot-self-'));
const options = { cwd, env: { ...process.env, SUREFOOT_HOME: home }, encoding: 'utf8' };
const surefoot = (...argv) => spawnSync(process.execPath, ['dist/cli.cjs', '--timeout', '5m', ...argv], options);

try {
  for (const [tool, input] of Object.entries(CHECKS)) {
    const { status, stdout, stderr } = surefoot('call', tool, JSON.stringify(input));
    process.stdout.write(stdout + stderr);
    if (status !== 0 || !/ 0 warnings/.test(stdout)) process.exitCode = 1;
  }
} finally {
  surefoot('stop');
  rmSync(home, { recursive: true, force: true });
}
