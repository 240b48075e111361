import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import type { ClientRequest } from 'node:http';
import { dirname, join, relative } from 'node:path';
import { messageOf } from '../../../contracts/errors.ts';
import { findOnPath } from '../../../system/programs.ts';
import { renameWhenFree } from '../../../system/rename.ts';
import { stampOf } from '../owner.ts';
import { downloadsFolder } from './find.ts';
import { installAptLibraries } from './install-packages.ts';
import { checkLoads, type Installation, MINUTE } from './install-run.ts';
import type { Channel } from './names.ts';

const SILENCE_LIMIT_MS = MINUTE;
const UNPACK_LIMIT_MS = 10 * MINUTE;
const TOTAL_LIMIT_MS = 60 * MINUTE;
const REQUESTS = 'http.client.request.start';

/**
 * Downloads Chrome for Testing. SUREFOOT_CHROME_MIRROR names another host for it, which serves
 * `LATEST_RELEASE_<CHANNEL>` and `<version>/<platform>/chrome-<platform>.zip`.
 */
export async function downloadChrome(
  installation: Installation,
  channel: Channel = 'stable',
  version?: string,
): Promise<string> {
  const { home, env, say } = installation;
  if (process.platform === 'linux' && process.arch !== 'x64') {
    throw new Error(`Surefoot can download it for Linux on x64 only, and this is ${process.arch}.`);
  }
  const root = downloadsFolder(home, channel);
  say(`Downloading Chrome for Testing into ${root}.`);
  await mkdir(root, { recursive: true, mode: 0o700 });

  // Only a browser that can be loaded gets a name that findChrome looks for.
  const staging = await mkdtemp(join(downloadsFolder(home), `partial-${stampOf(process.pid)}-`));
  try {
    const buildId = version ?? (await latestVersion(channel, env));
    const { path, executablePath } = await fetchAndUnpack(staging, buildId, installation);
    await makeItStart(executablePath, installation);
    const folder = join(root, buildId);
    const browser = join(folder, relative(path, executablePath));
    await renameWhenFree(path, folder).catch(async () => {
      // Another installation may have finished first, and its browser may be running by now.
      if (existsSync(browser)) return;
      await rm(folder, { recursive: true, force: true });
      await renameWhenFree(path, folder);
    });
    await checkLoads(browser, env);
    return browser;
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 3 });
  }
}

export async function latestVersion(channel: Channel, env: NodeJS.ProcessEnv): Promise<string> {
  const { resolveBuildId, browser, platform } = await downloader();
  const mirror = mirrorOf(env);
  const version = await watched(() =>
    mirror ? latestOnMirror(mirror, channel) : resolveBuildId(browser, platform, channel),
  );
  if (!/^\d+(\.\d+){3}$/.test(version)) throw new Error('The download host did not answer with a version number.');
  return version;
}

async function downloader() {
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import('@puppeteer/browsers');
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error(`There is no build for ${process.platform}.`);
  return { install, resolveBuildId, browser: Browser.CHROME, platform };
}

const mirrorOf = (env: NodeJS.ProcessEnv) => env.SUREFOOT_CHROME_MIRROR?.replace(/\/+$/, '') || undefined;

async function fetchAndUnpack(cacheDir: string, buildId: string, { env, say }: Installation) {
  const { install, browser, platform } = await downloader();
  let quartersSaid = 0;
  return watched((allow) =>
    install({
      browser,
      platform,
      buildId,
      cacheDir,
      baseUrl: mirrorOf(env),
      downloadProgressCallback(received, total) {
        allow(received === total ? UNPACK_LIMIT_MS : SILENCE_LIMIT_MS);
        const quarters = Math.floor((received / total) * 4);
        if (quarters > quartersSaid) {
          quartersSaid = quarters;
          say(`  ${quarters * 25}% of ${Math.ceil(total / 1e6)} MB`);
        }
      },
    }).catch((error) => {
      throw new Error(
        messageOf(error).replace(/^All providers failed.*?DefaultProvider:/s, 'Could not fetch and unpack it:'),
      );
    }),
  );
}

async function latestOnMirror(mirror: string, channel: Channel): Promise<string> {
  const file = `LATEST_RELEASE_${channel.toUpperCase()}`;
  const response = await fetch(`${mirror}/${file}`, { signal: AbortSignal.timeout(SILENCE_LIMIT_MS) });
  const text = await response.text();
  if (!response.ok) throw new Error(`The mirror answered ${response.status} for ${file}.`);
  return text.trim();
}

/**
 * The library takes no signal and has no timeouts: it waits for ever on a connection that stalls or is cut.
 * So we watch its requests from outside, and end them so that they cannot keep the process alive.
 * That takes in every `node:http` request of the process, so this belongs in a command, not in the daemon.
 * `allow` gives the work that much more time to show progress.
 */
async function watched<T>(work: (allow: (ms: number) => void) => Promise<T>): Promise<T> {
  const requests: ClientRequest[] = [];
  let giveUp: (error: Error) => void;
  const givenUp = new Promise<never>((_, reject) => {
    giveUp = reject;
  });
  const onRequest = (message: unknown) => {
    const { request } = message as { request: ClientRequest };
    requests.push(request);
    request.on('error', giveUp).on('response', (response) => {
      response.on('error', () => giveUp(new Error('The connection broke before the download was complete.')));
    });
  };
  const failIn = (ms: number, what: string) => setTimeout(() => giveUp(new Error(`${what} ${ms / 1000} s.`)), ms);

  const total = failIn(TOTAL_LIMIT_MS, 'The download did not finish in');
  let silence: NodeJS.Timeout | undefined;
  const allow = (ms: number) => {
    clearTimeout(silence);
    silence = failIn(ms, 'The download made no progress for').unref();
  };
  allow(SILENCE_LIMIT_MS);
  subscribe(REQUESTS, onRequest);
  try {
    return await Promise.race([work(allow), givenUp]);
  } finally {
    unsubscribe(REQUESTS, onRequest);
    clearTimeout(total);
    clearTimeout(silence);
    for (const request of requests) request.destroy();
  }
}

/** A server or container rarely has Chrome's libraries. The archive lists them, for apt only. */
async function makeItStart(browser: string, installation: Installation): Promise<void> {
  const { env } = installation;
  try {
    await checkLoads(browser, env);
  } catch (startError) {
    const list = join(dirname(browser), 'deb.deps');
    if (!existsSync(list) || !findOnPath('apt-get', env)) throw startError;
    const lines = (await readFile(list, 'utf8')).split('\n');
    // Anything else, such as a leading dash, is no package and must not reach a command that runs as root.
    const dependencies = lines.filter((line) => /^[a-z0-9]/.test(line));
    await installAptLibraries(dependencies, installation).catch((error) => {
      throw new Error(`${messageOf(startError)}; its libraries could not be installed: ${messageOf(error)}`);
    });
    await checkLoads(browser, env);
  }
}
