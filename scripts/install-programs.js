// Gets the named programs, which tests start, from the system's package manager if they are missing.
import { spawnSync } from 'node:child_process';

const LIMIT_MS = 10 * 60_000;
const INSTALLS = {
  'apt-get': ['install', '-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=120'],
  dnf: ['install', '-y'],
  apk: ['add', '--no-cache'],
  zypper: ['--non-interactive', 'install'],
  brew: ['install'],
};
/** For each program, the packages to try in turn, since systems name them differently. */
const PACKAGES = {
  'redis-server': ['redis-server', 'redis', '/usr/bin/redis-server'],
  'chromium-headless-shell': ['chromium-headless-shell'],
  Xvfb: ['xvfb', 'xorg-x11-server-Xvfb'],
  xdotool: ['xdotool'],
  bwrap: ['bubblewrap'],
  java: ['default-jdk-headless'],
  mvn: ['maven default-jdk-headless', 'maven'],
  cargo: ['cargo'],
  'rust-analyzer': ['rust-analyzer', 'rust-web-analyzer'],
  pip3: ['python3-pip', 'py3-pip', 'python'],
  wine: ['wine'],
  pylsp: ['python3-pylsp python3-pyflakes', 'python-lsp-server'],
};

/** rustup leaves a program of this name on the PATH even where the real one is missing. */
const works = (program) =>
  spawnSync(program, [program === 'Xvfb' ? '-help' : '--version'], { stdio: 'ignore' }).status === 0;

function run(manager, args) {
  const needsSudo = manager !== 'brew' && process.getuid() !== 0;
  const sudo = needsSudo ? ['sudo', ...(process.stdin.isTTY ? [] : ['-n'])] : [];
  const [program, ...rest] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', manager, ...args];
  spawnSync(program, rest, { stdio: ['inherit', 2, 2], timeout: LIMIT_MS });
}

const missing = process.argv.slice(2).filter((program) => !works(program));
const manager = missing.length > 0 && Object.keys(INSTALLS).find(works);
if (manager === 'apt-get') run(manager, ['update']);
for (const program of missing) {
  const installs = (packages) => {
    console.error(`Installing ${packages} with ${manager}.`);
    run(manager, [...INSTALLS[manager], ...packages.split(' ')]);
    return works(program);
  };
  if (manager && PACKAGES[program].some(installs)) continue;
  console.error(`These tests need ${program} on the PATH. Install it, and run them again.`);
  process.exitCode = 1;
}
