import { Deadline } from '../../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../../contracts/errors.ts';
import { compareVersions, findChrome, newestDownload } from './find.ts';
import { downloadChrome, latestVersion } from './install-download.ts';
import { findPackageManager, installPackage } from './install-packages.ts';
import { checkLoads, type Installation, MINUTE } from './install-run.ts';
import type { Channel } from './names.ts';
import { tryBrowser } from './trial.ts';

interface Route {
  name: string;
  install: (installation: Installation) => Promise<string>;
}

const TRIAL_MS = 2 * MINUTE;

/**
 * Returns the path of a browser that starts, and installs one first if there is none. One that the system keeps from
 * building its sandbox stays installed, since the remedy is to allow it.
 */
export async function installChrome(
  home: string,
  env: NodeJS.ProcessEnv,
  say: (line: string) => void,
): Promise<string> {
  const browser = await findOrInstall({ home, env, say });
  await tryBrowser(browser, env, new Deadline(TRIAL_MS));
  return browser;
}

async function findOrInstall({ home, env, say }: Installation): Promise<string> {
  const found = findChrome(home, env);
  if (found) {
    await checkLoads(found, env).catch((error) => {
      throw new SurefootError('failed', `The browser at ${found} does not start: ${messageOf(error)}`, {
        next: 'Repair or remove it, or set CHROME_PATH to another Chrome, Chromium or Edge.',
      });
    });
    say(`Found a browser: ${found}`);
    return found;
  }

  say('Found no Chrome, Chromium or Edge that Surefoot can use.');
  const causes: string[] = [];
  for (const route of routes(env)) {
    if (causes.length > 0) say(`That did not work. ${causes.at(-1)}`);
    try {
      const browser = await route.install({ home, env, say });
      say(`Installed a browser: ${browser}`);
      const preferred = findChrome(home, env);
      if (preferred !== browser) say(`Set CHROME_PATH to it, or remove ${preferred}, which would be used instead.`);
      return browser;
    } catch (error) {
      causes.push(`${route.name}: ${explain(error)}`);
    }
  }
  throw new SurefootError('failed', 'Could not install a browser:', {
    details: causes,
    next:
      'Fix one of these and run `surefoot install` again, or install Chrome, Chromium or Edge yourself ' +
      '(set CHROME_PATH if it is in an unusual place).',
  });
}

export interface Update {
  latest: string;
  /** The newest version that is here now. */
  installed: string | undefined;
  path: string | undefined;
  upToDate: boolean;
  downloaded: boolean;
}

/** Downloads the channel's latest Chrome for Testing, unless it is here. An older one stays, since it may be running. */
export async function updateDownload(
  installation: Installation,
  channel: Channel,
  { onlyCheck }: { onlyCheck: boolean },
): Promise<Update> {
  const update = await getLatest(installation, channel, onlyCheck);
  if (update.path && !onlyCheck) await tryBrowser(update.path, installation.env, new Deadline(TRIAL_MS));
  return update;
}

async function getLatest(installation: Installation, channel: Channel, onlyCheck: boolean): Promise<Update> {
  try {
    const latest = await latestVersion(channel, installation.env);
    const here = newestDownload(installation.home, channel);
    const upToDate = here !== undefined && compareVersions(here.version, latest) >= 0;
    if (upToDate || onlyCheck)
      return { latest, installed: here?.version, path: here?.path, upToDate, downloaded: false };
    const path = await downloadChrome(installation, channel, latest);
    return { latest, installed: latest, path, upToDate: true, downloaded: true };
  } catch (error) {
    throw new SurefootError(
      'failed',
      `Could not ${onlyCheck ? 'check for' : 'get'} Chrome for Testing: ${explain(error)}`,
      {
        next: 'Try again, or name another download host with SUREFOOT_CHROME_MIRROR.',
      },
    );
  }
}

/** The system's package comes first, because it brings its libraries and gets security updates. */
function routes(env: NodeJS.ProcessEnv): Route[] {
  const download: Route = { name: 'Chrome for Testing', install: downloadChrome };
  const packageManager = findPackageManager(env);
  if (!packageManager) return [download];
  return [
    { name: packageManager.name, install: (installation) => installPackage(packageManager, installation) },
    download,
  ];
}

/** Node hides the reason for a network failure in `cause`, or in `errors` when it tried several addresses. */
function explain(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(explain).join(', ');
  const message = messageOf(error).replace(/\s*\n\s*/g, ' ');
  return error instanceof Error && error.cause ? `${message}: ${explain(error.cause)}` : message;
}
