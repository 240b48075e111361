import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { advise, command } from '../../../contracts/advice.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import { isExecutable, pathFolders } from '../../../system/programs.ts';
import { namesIn } from '../records.ts';
import { BROWSER_NAMES, BROWSERS, type BrowserName, browserNamed, type Channel, isPath, type Places } from './names.ts';

const DEFAULTS: BrowserName[] = ['chrome', 'chromium', 'edge', 'cft'];
const LARGEST_WRAPPER_SCRIPT = 16_384;

/** The browser to launch: CHROME_PATH, else the system's, else the newest that `surefoot install` downloaded. */
export function findChrome(home: string, env: NodeJS.ProcessEnv): string | undefined {
  if (env.CHROME_PATH) return programAt(env.CHROME_PATH, 'CHROME_PATH', 'unset it');
  return DEFAULTS.map((name) => findNamed(name, home, env)).find(Boolean);
}

/** The browser of `--browser`, or without one the usual. */
export function requireChrome(home: string, env: NodeJS.ProcessEnv, browser?: string): string {
  if (browser && isPath(browser)) return programAt(browser, '--browser', 'leave it out');
  const name = browser ? browserNamed(browser) : undefined;
  const found = name ? findNamed(name, home, env) : findChrome(home, env);
  if (found) return found;
  const source = name && BROWSERS[name];
  const get = typeof source === 'string' ? `Run \`surefoot install --download --channel ${source}\`` : 'Install it';
  throw new SurefootError('failed', name ? `${name} is not installed` : 'found no Chrome, Chromium or Edge', {
    details: installedBrowsers(home, env).map((each) => `installed: ${each.name}, at ${each.path}`),
    next: name
      ? `${get}, or give --browser another name or a path.`
      : advise`Run ${command('install')}, or point CHROME_PATH at one.`,
  });
}

export function installedBrowsers(home: string, env: NodeJS.ProcessEnv): { name: BrowserName; path: string }[] {
  return BROWSER_NAMES.flatMap((name) => {
    const path = findNamed(name, home, env);
    return path ? { name, path } : [];
  });
}

/** Holds one folder for each downloaded version, named by its number, and a folder like it for each other channel. */
export function downloadsFolder(home: string, channel: Channel = 'stable'): string {
  return resolve(home, 'browsers', channel === 'stable' ? '' : channel);
}

export function newestDownload(home: string, channel: Channel): { version: string; path: string } | undefined {
  const root = downloadsFolder(home, channel);
  return namesIn(root)
    .filter((name) => /^\d+(\.\d+)+$/.test(name))
    .sort((a, b) => compareVersions(b, a))
    .flatMap((version) => programsInArchive().map((program) => ({ version, path: join(root, version, program) })))
    .find(({ path }) => isExecutable(path));
}

export function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

function findNamed(name: BrowserName, home: string, env: NodeJS.ProcessEnv): string | undefined {
  const source = BROWSERS[name];
  if (typeof source === 'string') return newestDownload(home, source)?.path;
  return systemPlaces(source, env).find((file) => isExecutable(file) && !isSnap(file));
}

function programAt(path: string, setting: string, undo: string): string {
  const file = resolve(path);
  if (isExecutable(file)) return file;
  const example = path.endsWith('.app') ? ` (the one in ${join(path, 'Contents', 'MacOS')})` : '';
  throw new SurefootError('usage', `${setting} is set to ${path}, which is not an executable file.`, {
    next: `Point it at the browser's program${example}, or ${undo} so that Surefoot looks for a browser.`,
  });
}

function systemPlaces({ commands, linux, mac, windows }: Places, env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'darwin') {
    const folders = ['/Applications', ...(env.HOME ? [join(env.HOME, 'Applications')] : [])];
    return folders.map((folder) => join(folder, `${mac}.app`, 'Contents', 'MacOS', mac));
  }
  if (process.platform === 'win32') {
    // Windows ignores the case of variable names, but a copy of process.env does not.
    const folders = Object.entries(env).flatMap(([name, folder]) =>
      folder && /^(ProgramFiles|ProgramFiles\(x86\)|ProgramW6432|LocalAppData)$/i.test(name) ? [folder] : [],
    );
    return folders.map((folder) => join(folder, ...windows));
  }
  // Editors and service managers often start us with a bare PATH.
  const folders = [...new Set([...pathFolders(env), '/usr/local/bin', '/usr/bin'])];
  return [...folders.flatMap((folder) => commands.map((command) => join(folder, command))), linux];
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

function programsInArchive(): string[] {
  if (process.platform === 'darwin') {
    const app = 'Google Chrome for Testing';
    return ['chrome-mac-arm64', 'chrome-mac-x64'].map((build) => join(build, `${app}.app`, 'Contents', 'MacOS', app));
  }
  if (process.platform === 'win32') return ['chrome-win64', 'chrome-win32'].map((build) => join(build, 'chrome.exe'));
  return [join('chrome-linux64', 'chrome')];
}
