import { accessSync, constants, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';

const LINUX_BROWSERS = [
  { commands: ['google-chrome-stable', 'google-chrome'], file: '/opt/google/chrome/chrome' },
  { commands: ['chromium', 'chromium-browser'], file: '/usr/lib/chromium/chromium' },
  { commands: ['microsoft-edge-stable', 'microsoft-edge'], file: '/opt/microsoft/msedge/msedge' },
];
const MAC_BROWSERS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_BROWSERS = [
  ['Google', 'Chrome', 'Application', 'chrome.exe'],
  ['Chromium', 'Application', 'chrome.exe'],
  ['Microsoft', 'Edge', 'Application', 'msedge.exe'],
];
const LARGEST_WRAPPER_SCRIPT = 16_384;

/** The browser to launch: CHROME_PATH, else the system's, else the newest that `surefoot install` downloaded. */
export function findChrome(home: string, env: NodeJS.ProcessEnv): string | undefined {
  if (env.CHROME_PATH) return chosenChrome(env.CHROME_PATH);
  return systemPlaces(env).find((file) => isExecutable(file) && !isSnap(file)) ?? downloads(home).find(isExecutable);
}

export function findOnPath(command: string, env: NodeJS.ProcessEnv): string | undefined {
  return pathFolders(env)
    .map((folder) => join(folder, command))
    .find(isExecutable);
}

/** Holds one folder for each downloaded version, named by its number. */
export function downloadsFolder(home: string): string {
  return resolve(home, 'browsers');
}

function chosenChrome(setting: string): string {
  const file = resolve(setting);
  if (isExecutable(file)) return file;
  const example = setting.endsWith('.app') ? ` (the one in ${join(setting, 'Contents', 'MacOS')})` : '';
  throw new SurefootError('usage', `CHROME_PATH is set to ${setting}, which is not an executable file.`, {
    next: `Point it at the browser's program${example}, or unset it so that Surefoot looks for a browser.`,
  });
}

function systemPlaces(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'darwin') {
    const folders = ['/Applications', ...(env.HOME ? [join(env.HOME, 'Applications')] : [])];
    return MAC_BROWSERS.flatMap((app) => folders.map((folder) => join(folder, `${app}.app`, 'Contents', 'MacOS', app)));
  }
  if (process.platform === 'win32') {
    // Windows ignores the case of variable names, but a copy of process.env does not.
    const folders = Object.entries(env).flatMap(([name, folder]) =>
      folder && /^(ProgramFiles|ProgramFiles\(x86\)|ProgramW6432|LocalAppData)$/i.test(name) ? [folder] : [],
    );
    return WINDOWS_BROWSERS.flatMap((parts) => folders.map((folder) => join(folder, ...parts)));
  }
  // Editors and service managers often start us with a bare PATH.
  const folders = [...new Set([...pathFolders(env), '/usr/local/bin', '/usr/bin'])];
  return LINUX_BROWSERS.flatMap(({ commands, file }) => [
    ...folders.flatMap((folder) => commands.map((command) => join(folder, command))),
    file,
  ]);
}

/** Relative entries are left out, or the current folder could decide what runs. */
function pathFolders(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? '').split(delimiter).filter(isAbsolute);
}

/**
 * Ubuntu's `chromium-browser` is a script that starts the snap or only asks for it. An installed snap is
 * no use either: its confinement keeps it out of hidden folders and our /tmp, where profiles live.
 */
function isSnap(file: string): boolean {
  try {
    const target = realpathSync(file);
    if (basename(target) === 'snap' || target.startsWith('/snap/')) return true;
    return statSync(target).size <= LARGEST_WRAPPER_SCRIPT && readFileSync(target, 'utf8').includes('/snap/bin/');
  } catch {
    return false;
  }
}

function downloads(home: string): string[] {
  const root = downloadsFolder(home);
  return namesIn(root)
    .filter((name) => /^\d+(\.\d+)+$/.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .flatMap((version) => programsInArchive().map((program) => join(root, version, program)));
}

function programsInArchive(): string[] {
  if (process.platform === 'darwin') {
    const app = 'Google Chrome for Testing';
    return ['chrome-mac-arm64', 'chrome-mac-x64'].map((build) => join(build, `${app}.app`, 'Contents', 'MacOS', app));
  }
  if (process.platform === 'win32') return ['chrome-win64', 'chrome-win32'].map((build) => join(build, 'chrome.exe'));
  return [join('chrome-linux64', 'chrome')];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function isExecutable(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
