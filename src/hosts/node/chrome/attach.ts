// Reaching a browser that somebody else started.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { advise, flag } from '../../../contracts/advice.ts';
import type { Deadline } from '../../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../../contracts/errors.ts';
import { CdpConnection } from '../../connection.ts';
import { websocketTransport } from '../cdp/websocket.ts';

export async function attach(address: string, deadline: Deadline, env: NodeJS.ProcessEnv): Promise<CdpConnection> {
  const patience = deadline.reserving(200);
  try {
    const url =
      address === 'auto' ? usersChrome(env) : /^wss?:/.test(address) ? address : await discover(address, patience);
    return new CdpConnection(await websocketTransport(url, patience.left));
  } catch (error) {
    if (error instanceof SurefootError) throw error;
    const { code, name } = error as NodeJS.ErrnoException;
    const cause =
      code === 'ECONNREFUSED'
        ? 'nothing is listening there'
        : name === 'AbortError'
          ? 'it did not answer in time'
          : messageOf(error);
    // The address of a hosted browser may hold a key.
    throw new SurefootError(
      'failed',
      `cannot attach to a browser at ${address.replace(/\?.*|(?<=\/\/)[^/]*@/g, '')}: ${cause}`,
      {
        next: advise`Start Chrome with ${flag('remote-debugging-port')}=PORT and a ${flag('user-data-dir')}, or leave out ${flag('cdp')} so that Surefoot starts one.`,
      },
    );
  }
}

async function discover(address: string, deadline: Deadline): Promise<string> {
  const base = /^\d+$/.test(address) ? `http://127.0.0.1:${address}` : address;
  const request = get(new URL('/json/version', base), {
    agent: false,
    signal: AbortSignal.timeout(Math.ceil(deadline.left)),
  });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  const version = (await json(response).catch(() => undefined)) as { webSocketDebuggerUrl?: unknown } | undefined;
  if (typeof version?.webSocketDebuggerUrl === 'string') return version.webSocketDebuggerUrl;
  throw new Error("what answers there is not Chrome's debugging port");
}

/** Chrome writes its debugging address into its profile folder while remote debugging is on. */
function usersChrome(env: NodeJS.ProcessEnv): string {
  const home = env.HOME ?? homedir();
  const folders =
    process.platform === 'darwin'
      ? ['Google/Chrome', 'Chromium', 'Microsoft Edge'].map((name) => join(home, 'Library/Application Support', name))
      : process.platform === 'win32'
        ? ['Google/Chrome', 'Chromium', 'Microsoft/Edge'].map((name) =>
            join(env.LOCALAPPDATA ?? home, name, 'User Data'),
          )
        : ['google-chrome', 'chromium', 'microsoft-edge'].map((name) =>
            join(env.XDG_CONFIG_HOME || join(home, '.config'), name),
          );
  const file = folders.map((folder) => join(folder, 'DevToolsActivePort')).find(existsSync);
  if (!file) {
    throw new SurefootError('failed', 'found no Chrome of yours with remote debugging on', {
      next: advise`Turn it on at chrome://inspect/#remote-debugging, or give ${flag('cdp')} a port.`,
    });
  }
  const [port, path] = readFileSync(file, 'utf8').trim().split(/\s+/);
  return `ws://127.0.0.1:${port}${path}`;
}
