// Gets the redis-server that the queue's tests start, from the system's package manager.
import { spawnSync } from 'node:child_process';

const LIMIT_MS = 10 * 60_000;
const INSTALLS = {
  'apt-get': ['install', '-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=120', 'redis-server'],
  dnf: ['install', '-y', '/usr/bin/redis-server'],
  apk: ['add', '--no-cache', 'redis'],
  zypper: ['--non-interactive', 'install', 'redis'],
  brew: ['install', 'redis'],
};

const has = (program) => !spawnSync(program, ['--version'], { stdio: 'ignore' }).error;

function run(manager, args) {
  const needsSudo = manager !== 'brew' && process.getuid() !== 0;
  const sudo = needsSudo ? ['sudo', ...(process.stdin.isTTY ? [] : ['-n'])] : [];
  const [program, ...rest] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', manager, ...args];
  spawnSync(program, rest, { stdio: ['inherit', 2, 2], timeout: LIMIT_MS });
}

if (!has('redis-server')) {
  const manager = Object.keys(INSTALLS).find(has);
  if (manager) {
    console.error(`Installing Redis with ${manager}.`);
    if (manager === 'apt-get') run(manager, ['update']);
    run(manager, INSTALLS[manager]);
  }
  if (!has('redis-server')) {
    console.error("The queue's tests need redis-server 6.2 or later on the PATH. Install it, and run them again.");
    process.exitCode = 1;
  }
}
