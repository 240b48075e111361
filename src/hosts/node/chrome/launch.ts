import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { Deadline } from '../../../contracts/deadline.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import { Connection } from '../cdp/connection.ts';
import { pipeTransport } from '../cdp/pipe.ts';

const FLAGS = [
  '--remote-debugging-pipe',
  '--no-first-run',
  '--no-default-browser-check',
  // Surefoot is local only, and so is a browser that it starts.
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--disable-breakpad',
  '--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,NetworkTimeServiceQuerying',
  '--password-store=basic',
  '--use-mock-keychain',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-hang-monitor',
  '--window-size=1280,900',
];
// With no mouse attached, Chrome would tell pages that nothing can hover.
const HEADLESS_FLAGS = [
  '--headless',
  '--disable-gpu',
  '--mute-audio',
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];
const PROFILE_PREFIX = 'profile-';
const EXIT_MS = 2000;

export interface Launched {
  connection: Connection;
  /** Ends the browser and all its processes, and removes its profile. */
  close(): Promise<void>;
}

/** Starts a browser with a throwaway profile in `folder`. It ends when its pipe closes, so it cannot outlive us. */
export async function launch(
  executable: string,
  options: { folder: string; headed: boolean; env: NodeJS.ProcessEnv },
  deadline: Deadline,
): Promise<Launched> {
  const { folder, headed, env } = options;
  const leftovers = readdirSync(folder).filter((name) => name.startsWith(PROFILE_PREFIX));
  const profile = mkdtempSync(join(folder, PROFILE_PREFIX));
  // Chrome refuses to run its sandbox as root.
  const flags = [...FLAGS, ...(headed ? [] : HEADLESS_FLAGS), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const child = spawn(executable, [...flags, `--user-data-dir=${profile}`, 'about:blank'], {
    env,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
  });
  let complaints = '';
  child.stderr?.on('data', (text) => {
    complaints = (complaints + text).slice(-4000);
  });
  const exited = once(child, 'exit').catch((error: Error) => {
    complaints += error.message;
  });
  const connection = new Connection(pipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable));

  const close = async () => {
    connection.close();
    // The profile is thrown away, so there is nothing for a graceful exit to save.
    if (child.pid) killGroup(child.pid);
    await new Deadline(EXIT_MS).allows(exited);
    await Promise.allSettled(
      [profile, ...leftovers.map((name) => join(folder, name))].map((path) =>
        rm(path, { recursive: true, force: true, maxRetries: 3 }),
      ),
    );
  };
  const started = await deadline.allows(connection.root.send('Browser.getVersion')).catch(() => false);
  if (started) return { connection, close };
  const wasSlow = deadline.passed;
  await close();
  throw startFailure(executable, wasSlow, complaints);
}

function killGroup(pid: number): void {
  try {
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch (error) {
    if (!/^(ESRCH|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

function startFailure(executable: string, wasSlow: boolean, complaints: string): SurefootError {
  const failure = (why: string, next: string, details?: string[]) =>
    new SurefootError('failed', `${executable} did not start: ${why}`, { next, details });
  if (wasSlow) return failure('it took too long', 'Give it longer with --timeout.');
  if (/X server|\$DISPLAY/.test(complaints))
    return failure('there is no display for its window', 'Leave out --headed.');
  if (/No usable sandbox/.test(complaints)) {
    return failure(
      'this system does not let it build its sandbox',
      "Install Chrome from your system's packages, and point CHROME_PATH at it.",
    );
  }
  const lastWords = complaints.trim().split('\n').slice(-3).filter(Boolean);
  return failure('it exited at once', 'Check CHROME_PATH, or run `surefoot install`.', lastWords);
}
