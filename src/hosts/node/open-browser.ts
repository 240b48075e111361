// From a choice to a browser that is ready: started, attached to, or reached through the extension.
import { basename } from 'node:path';
import { advise, flag } from '../../contracts/advice.ts';
import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { BrowserPort } from '../../contracts/ports.ts';
import { HttpAuth } from '../../driver/network/http-auth.ts';
import type { Shared } from '../../driver/session.ts';
import { Emulation } from '../../driver/tab/emulation.ts';
import type { CdpConnection } from '../connection.ts';
import { BridgedBrowser } from './bridge/browser.ts';
import { dial } from './bridge/line.ts';
import { BrowserOwner } from './bridge/owner.ts';
import { NodeBrowser } from './browser.ts';
import { type BrowserChoice, isBorrowed } from './choice.ts';
import { requireChrome } from './chrome/find.ts';
import { launch } from './chrome/launch.ts';
import { removeLeftovers, throwawayProfile } from './chrome/profile.ts';
import { parseProxy, proxyFlags, signInToProxy } from './chrome/proxy.ts';
import { passkeysIn } from './passkeys.ts';
import { profileFolder, takeProfile } from './profiles.ts';
import { permissionsOf, surroundingsOf, switchesOf } from './surroundings.ts';

/** The extension's worker may be starting. */
const RELAY_MS = 3000;

/** The call that needs the browser. */
export interface Opener {
  deadline: Deadline;
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Gets a line when a person is being waited for. */
  say?: ((line: string) => void) | undefined;
}

/** The session that it is for. */
export interface Place {
  home: string;
  folder: string;
  isNamed: boolean;
  onWindowClosed(): void;
}

export interface OpenBrowser {
  port: BrowserPort;
  shared: Partial<Shared>;
  /** Set in the user's own Chrome. */
  owner?: BrowserOwner;
  /** Set if Surefoot started it. */
  executable?: string;
  pid?: number;
  close(): Promise<void>;
}

type Connected = Pick<OpenBrowser, 'close' | 'executable' | 'pid'> & { connection: CdpConnection };

export function notResponding(): SurefootError {
  return new SurefootError('timeout', 'the browser is not responding', {
    next: advise`Give it longer with ${flag('timeout')}.`,
  });
}

export async function openBrowser(choice: BrowserChoice, place: Place, opener: Opener): Promise<OpenBrowser> {
  const { home, folder } = place;
  const { deadline, cwd } = opener;
  const [borrowed, headed] = [isBorrowed(choice), choice.headed === true];
  const credentials = choice.proxy === undefined ? undefined : parseProxy(choice.proxy).credentials;
  const shared = {
    emulation: new Emulation(surroundingsOf(choice)),
    httpAuth: new HttpAuth(headed || borrowed, credentials),
    instruments: choice.passkeys ? [passkeysIn(choice.profile && profileFolder(home, choice.profile))] : [],
  };
  if (choice.extension) {
    const line = await dial(
      home,
      { name: basename(folder), folder: cwd },
      deadline.reserving(200).within(RELAY_MS),
      deadline,
    );
    return { port: new BridgedBrowser(line), shared, owner: new BrowserOwner(line), close: () => line.close() };
  }

  const { connection, ...rest } = await (choice.cdp
    ? borrow(choice.cdp, choice, opener)
    : start(choice, place, opener));
  const port = new NodeBrowser(connection, { borrowed, visible: headed || borrowed, folder });
  if (headed) port.onEmpty(place.onWindowClosed);
  const permissions = permissionsOf(choice);
  const ready = Promise.all([
    credentials && signInToProxy(connection.root, shared.httpAuth),
    permissions.length > 0 && connection.root.send('Browser.grantPermissions', { permissions }),
    port.start(),
  ]);
  await deadline.race(ready, notResponding).catch(async (error) => {
    await rest.close();
    throw error;
  });
  return { port, shared, ...rest };
}

async function start(
  choice: BrowserChoice,
  { home, folder, isNamed }: Place,
  { deadline, env }: Opener,
): Promise<Connected> {
  const executable = requireChrome(home, env, choice.browser);
  const route = choice.proxy ? proxyFlags(parseProxy(choice.proxy), choice['proxy-bypass']) : [];
  const profile = choice.profile
    ? await takeProfile(home, choice.profile, isNamed ? basename(folder) : undefined, deadline)
    : throwawayProfile(folder);
  const flags = [...route, ...switchesOf(choice)];
  const [{ connection, close, pid }] = await Promise.all([
    launch(executable, { profile, headed: choice.headed === true, flags, env }, deadline),
    removeLeftovers(folder),
  ]);
  return { connection, close, pid, executable };
}

async function borrow(address: string, choice: BrowserChoice, { deadline, env, say }: Opener): Promise<Connected> {
  // Node's HTTP and TLS cost time and memory that a browser of our own does not need.
  const { attach } = await import('./chrome/attach.ts');
  const connection = await attach(address, deadline, { headers: choice['cdp-header'] ?? [], env, say });
  return { connection, close: async () => connection.close() };
}
