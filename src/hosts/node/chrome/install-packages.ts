import { messageOf } from '../../../contracts/errors.ts';
import { findOnPath } from '../../../system/programs.ts';
import { findChrome } from './find.ts';
import { checkLoads, type Installation, type InstallCommand, MINUTE, run } from './install-run.ts';

export interface PackageManager {
  name: string;
  install: string[];
  /** Without a font, a bare system draws no text and lays pages out wrongly. */
  font: string;
  beforeInstall?: (asRoot: AsRoot, installation: Installation) => Promise<void>;
}

type AsRoot = (command: InstallCommand, limitMs: number) => Promise<string>;

const INSTALL_LIMIT_MS = 15 * MINUTE;
const APT_FONT = 'fonts-liberation';
// A machine that has just booted often holds the lock for its own upgrades.
const APT_OPTIONS = ['-y', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=120'];

const PACKAGE_MANAGERS: PackageManager[] = [
  { name: 'apt-get', install: ['install', ...APT_OPTIONS], font: APT_FONT, beforeInstall: prepareApt },
  { name: 'dnf', install: ['install', '-y'], font: 'liberation-sans-fonts' },
  { name: 'apk', install: ['add', '--no-cache'], font: 'font-liberation' },
  // No -y: refreshing Arch's lists without upgrading the whole system can break it.
  { name: 'pacman', install: ['-S', '--needed', '--noconfirm'], font: 'ttf-liberation' },
  { name: 'zypper', install: ['--non-interactive', 'install'], font: 'liberation-fonts' },
];

export function findPackageManager(env: NodeJS.ProcessEnv): PackageManager | undefined {
  return process.platform === 'linux' ? PACKAGE_MANAGERS.find(({ name }) => findOnPath(name, env)) : undefined;
}

export async function installPackage(packageManager: PackageManager, installation: Installation): Promise<string> {
  const { name, install, font, beforeInstall } = packageManager;
  const { home, env, say } = installation;
  say(`Installing the packages chromium and ${font} with ${name}. This can take a few minutes.`);
  const asRoot = await becomeRoot(installation);
  await beforeInstall?.(asRoot, installation);
  await asRoot([name, ...install, 'chromium', font], INSTALL_LIMIT_MS);

  const browser = findChrome(home, env);
  if (!browser) throw new Error('It reported success but left no browser that Surefoot can use.');
  await checkLoads(browser, env);
  return browser;
}

/** `dependencies` are in Debian's notation, such as `libnss3 (>= 2:3.35)`. */
export async function installAptLibraries(dependencies: string[], installation: Installation): Promise<void> {
  installation.say('Installing the libraries that Chrome for Testing needs, with apt-get.');
  const asRoot = await becomeRoot(installation);
  await updateApt(asRoot, installation);
  await asRoot(['apt-get', 'satisfy', ...APT_OPTIONS, ...dependencies, APT_FONT], INSTALL_LIMIT_MS);
}

async function prepareApt(asRoot: AsRoot, installation: Installation): Promise<void> {
  await updateApt(asRoot, installation);
  // Asked for chromium, Ubuntu would install snapd and a stub in its place.
  const policy = await run(['apt-cache', 'policy', 'chromium'], { ...installation.env, LC_ALL: 'C' }, MINUTE);
  if (policy.includes('Candidate: (none)')) {
    throw new Error('This system has no chromium package, or has it only as a snap, which Surefoot cannot use.');
  }
}

async function updateApt(asRoot: AsRoot, { say }: Installation): Promise<void> {
  try {
    await asRoot(['apt-get', 'update'], 5 * MINUTE);
  } catch (error) {
    // One dead third-party source fails the update, though the lists that we need may be fine.
    say(`Going on with the package lists at hand, because ${messageOf(error)}`);
  }
}

async function becomeRoot({ env, say }: Installation): Promise<AsRoot> {
  if (process.getuid?.() === 0) {
    return (command, limitMs) => run(command, { ...env, DEBIAN_FRONTEND: 'noninteractive' }, limitMs);
  }
  if (!findOnPath('sudo', env)) throw new Error('Installing packages needs root, and there is no sudo.');

  const hasTerminal = process.stdin.isTTY;
  try {
    await run(['sudo', '-n', 'true'], env, MINUTE / 2);
  } catch (error) {
    if (!hasTerminal) {
      throw new Error(`Installing packages needs root, and there is no terminal for a password: ${messageOf(error)}`);
    }
    say('This needs root, so sudo will ask for your password.');
    await run(['sudo', '-v'], env, 2 * MINUTE);
  }
  const sudo: InstallCommand = hasTerminal ? ['sudo'] : ['sudo', '-n'];
  // sudo clears the environment, so the setting has to travel in the command.
  return (command, limitMs) => run([...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', ...command], env, limitMs);
}
