import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { Deadline, outOfTime } from '../../../contracts/deadline.ts';
import { fullDiskError } from '../../../system/disk.ts';
import { killChild, OWN_GROUP } from '../../../system/programs.ts';
import { CdpConnection } from '../../connection.ts';
import { pipeTransport } from '../cdp/pipe.ts';
import type { Profile } from './profile.ts';
import { startFailure } from './start-failure.ts';
import { systemFlags } from './system-flags.ts';

const CALLING_HOME = [
  'Translate',
  'OptimizationHints',
  'MediaRouter',
  'AutofillServerCommunication',
  'NetworkTimeServiceQuerying',
];
/** Even with no window, Chrome starts a renderer for its toolbar's popups, which takes most of a start's processor time. */
const PRELOADED_UI = [
  'PreloadTopChromeWebUI',
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'InitialWebUI',
  'WebUIReloadButton',
];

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
  `--disable-features=${[...CALLING_HOME, ...PRELOADED_UI]}`,
  '--password-store=basic',
  '--use-mock-keychain',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-hang-monitor',
  // Chrome would ask again by itself for a page that failed to load, and an address may be a write.
  '--disable-auto-reload',
  // It applies only to a client on the pipe, which is Surefoot.
  '--enable-unsafe-extension-debugging',
  '--window-size=1280,900',
];
// With no mouse attached, Chrome would tell pages that nothing can hover.
const HEADLESS_FLAGS = [
  '--headless',
  '--disable-gpu',
  '--mute-audio',
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];
// Chrome keeps session cookies only for a profile whose session it restores.
const LASTING_FLAGS = ['--restore-last-session', '--hide-crash-restore-bubble'];
const SAVE_MS = 5000;
const EXIT_MS = 2000;
/** Enough that a stack trace does not push out the reason before it. */
const MAX_COMPLAINTS_CHARS = 32_000;

interface Launched {
  connection: CdpConnection;
  /** Its name and version. */
  product: string;
  pid: number;
  /** Ends the browser and all its processes, and releases its profile. */
  close(): Promise<void>;
}

/** Starts a browser. It ends when its pipe closes, so it cannot outlive us. */
export async function launch(
  executable: string,
  options: { profile: Profile; headed: boolean; flags: string[]; env: NodeJS.ProcessEnv },
  deadline: Deadline,
): Promise<Launched> {
  const { profile, headed, env } = options;
  const flags = [
    ...FLAGS,
    ...(headed ? [] : HEADLESS_FLAGS),
    ...(profile.lasts ? LASTING_FLAGS : []),
    ...systemFlags(),
    ...options.flags,
  ];
  const child = spawn(executable, [...flags, `--user-data-dir=${profile.path}`, 'about:blank'], {
    env,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    ...OWN_GROUP,
  });
  if (child.pid) profile.onStart?.(child.pid);
  // The browser must not keep Node running. During a call, the timer of its deadline does that.
  for (const handle of [child, ...(child.stdio as (Socket | null)[])]) handle?.unref();
  let complaints = '';
  child.stderr?.on('data', (text) => {
    complaints = (complaints + text).slice(-MAX_COMPLAINTS_CHARS);
  });
  const exited = once(child, 'exit').catch((error: Error) => {
    complaints += error.message;
  });
  const connection = new CdpConnection(pipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable));

  let ending: Promise<void> | undefined;
  const end = async (saves: boolean) => {
    connection.close();
    // Chrome takes the end of its pipe as the order to save and exit.
    if (saves) await new Deadline(SAVE_MS).allows(exited);
    killChild(child);
    await new Deadline(EXIT_MS).allows(exited);
    await profile.release();
  };
  const version = await deadline.race(connection.root.send('Browser.getVersion'), outOfTime).catch(() => undefined);
  if (version)
    return {
      connection,
      product: version.product,
      pid: child.pid as number,
      close: () => (ending ??= end(profile.lasts)),
    };
  const wasSlow = deadline.passed;
  // Check for a full disk now, before removing the profile frees some space.
  const noRoom = fullDiskError('the browser did not start', profile.path);
  await end(false);
  throw noRoom ?? startFailure(executable, wasSlow, complaints);
}
