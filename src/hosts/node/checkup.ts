// What `doctor` looks at. It mends nothing.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { engines } from '../../../package.json';
import type { Deadline } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { FREE_SPACE, isDiskFull } from '../../system/disk.ts';
import { forShell } from '../../system/programs.ts';
import { plural } from '../../text/text.ts';
import { compareVersions, downloadsFolder, installedBrowsers, requireChrome } from './chrome/find.ts';
import { leftoversIn } from './chrome/profile.ts';
import { tryBrowser } from './chrome/trial.ts';
import { isRunning } from './owner.ts';
import { namesIn } from './records.ts';
import { listSessions, type SessionSummary } from './sessions.ts';
import { settingsIn } from './settings.ts';

export interface Diagnosis {
  check: 'node' | 'browser' | 'home' | 'settings' | 'sessions' | 'leftovers';
  /** Surefoot works in spite of a warning. */
  status: 'ok' | 'warning' | 'broken';
  message: string;
  /** The command or step that mends it. */
  fix?: string | undefined;
}

const ANSWER_MS = 3000;
const CLEAN_UP_MS = 1000;

export async function checkUp(
  home: string,
  env: NodeJS.ProcessEnv,
  browser: string | undefined,
  deadline: Deadline,
): Promise<Diagnosis[]> {
  const patience = deadline.reserving(CLEAN_UP_MS);
  const [ofBrowser, sessions] = await Promise.all([
    checkBrowser(home, env, browser, patience),
    listSessions(home, patience.within(ANSWER_MS)),
  ]);
  return [
    checkNode(),
    ofBrowser,
    checkHome(home),
    ...checkSettings(home),
    ...checkSessions(sessions),
    ...checkLeftovers(home, sessions),
  ];
}

function checkNode(): Diagnosis {
  const [version, needed] = [process.versions.node, engines.node.replace('>=', '')];
  if (compareVersions(version, needed) >= 0) return { check: 'node', status: 'ok', message: version };
  const fix = `Install Node ${needed} or later from https://nodejs.org.`;
  return { check: 'node', status: 'broken', message: `${version} is too old`, fix };
}

async function checkBrowser(
  home: string,
  env: NodeJS.ProcessEnv,
  browser: string | undefined,
  deadline: Deadline,
): Promise<Diagnosis> {
  try {
    const executable = requireChrome(home, env, browser);
    const product = await tryBrowser(executable, env, deadline);
    const others = installedBrowsers(home, env).filter(({ path }) => path !== executable);
    const also = others.length > 0 ? `; --browser can also start ${others.map(({ name }) => name).join(', ')}` : '';
    return { check: 'browser', status: 'ok', message: `${product} starts from ${executable}${also}` };
  } catch (error) {
    const { details = [], next = `Check that you can write to ${tmpdir()}.` } =
      error instanceof SurefootError ? error.advice : {};
    return { check: 'browser', status: 'broken', message: [messageOf(error), ...details].join(' / '), fix: next };
  }
}

function checkHome(home: string): Diagnosis {
  const broken = (why: string, fix = 'Point SUREFOOT_HOME at a folder that you can write to.'): Diagnosis => ({
    check: 'home',
    status: 'broken',
    message: `${home} ${why}`,
    fix,
  });
  try {
    const stats = statSync(home, { throwIfNoEntry: false });
    if (stats && !stats.isDirectory()) return broken('is not a folder');
    accessSync(nearestFolder(home), constants.W_OK | constants.X_OK);
    if (isDiskFull(nearestFolder(home))) return broken('is on a disk that is full', FREE_SPACE);
    if (!stats) return { check: 'home', status: 'ok', message: `${home} will be made on first use` };
    // Windows has no such modes.
    if (process.platform === 'win32' || (stats.mode & 0o077) === 0)
      return { check: 'home', status: 'ok', message: home };
    return broken('is open to other users', `Run \`chmod 700 ${forShell(home)}\`.`);
  } catch (error) {
    return broken(`cannot be written to (${(error as NodeJS.ErrnoException).code})`);
  }
}

function checkSettings(home: string): Diagnosis[] {
  const broken = Object.values(settingsIn(home)).flatMap((file): Diagnosis | [] => {
    try {
      file.read();
      return [];
    } catch (error) {
      return { check: 'settings', status: 'broken', message: messageOf(error), fix: 'Mend the file, or remove it.' };
    }
  });
  return broken.length > 0 ? broken : [{ check: 'settings', status: 'ok', message: 'they can be read' }];
}

function checkSessions(sessions: SessionSummary[]): Diagnosis[] {
  const troubled = sessions.flatMap(({ name, state }): Diagnosis | [] => {
    const stop = `\`surefoot --session ${name} stop\``;
    if (state === 'running') return [];
    if (state === 'stale') {
      const message = `"${name}" is stale: its daemon has ended`;
      return { check: 'sessions', status: 'warning', message, fix: `Run ${stop}, or any command to start it afresh.` };
    }
    const fix = `Run ${stop}, which kills it.`;
    return { check: 'sessions', status: 'broken', message: `"${name}" is stuck: its daemon does not answer`, fix };
  });
  return [{ check: 'sessions', status: 'ok', message: `${sessions.length - troubled.length} running` }, ...troubled];
}

function checkLeftovers(home: string, sessions: SessionSummary[]): Diagnosis[] {
  const inside = (folder: string, keep: (name: string) => boolean) =>
    namesIn(folder)
      .filter(keep)
      .map((name) => join(folder, name));
  const leftovers = [
    // Stopping a session takes its leftovers along.
    ...inside(join(home, 'sessions'), (name) => !sessions.some((each) => each.name === name)).flatMap(leftoversIn),
    ...inside(join(home, 'private'), () => true).flatMap(leftoversIn),
    ...inside(downloadsFolder(home), (name) => name.startsWith('partial-') && !isRunning(name)),
  ];
  if (leftovers.length === 0) return [];
  const message = `${plural(leftovers.length, 'folder')} of processes that were killed`;
  const remove = process.platform === 'win32' ? 'rmdir /s /q' : 'rm -r';
  return [
    { check: 'leftovers', status: 'warning', message, fix: `Run \`${remove} ${leftovers.map(forShell).join(' ')}\`.` },
  ];
}

function nearestFolder(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestFolder(dirname(path));
}
