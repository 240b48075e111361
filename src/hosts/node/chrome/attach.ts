// Reaching a browser that somebody else started.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { advise, flag } from '../../../contracts/advice.ts';
import type { Deadline } from '../../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../../contracts/errors.ts';
import { CdpConnection, type Transport } from '../../connection.ts';
import { type Handshake, websocketTransport } from '../cdp/websocket.ts';
import { userDataFolders } from './user-data.ts';

/** A browser on this machine that has not answered by then is asking its user. */
const PROMPT_MS = 1000;
const PROMPT = 'Chrome is asking whether to allow remote debugging';

interface Attaching {
  /** Each as `Name: value`. */
  headers: string[];
  env: NodeJS.ProcessEnv;
  /** Gets a line when a person is being waited for. */
  say: ((line: string) => void) | undefined;
}

type Failure = NodeJS.ErrnoException & { statusCode?: number };

export async function attach(address: string, deadline: Deadline, given: Attaching): Promise<CdpConnection> {
  const patience = deadline.reserving(200);
  const headers = Object.fromEntries(given.headers.map((header) => header.split(/:\s*(.*)/, 2)));
  const givingUp = new AbortController();
  const handshake = { headers, signal: givingUp.signal };
  const reaching = address === 'auto' ? reachUsers(handshake, patience, given) : reach(address, handshake);
  if (!(await patience.allows(Promise.allSettled([reaching])))) givingUp.abort();
  return new CdpConnection(await reaching);
}

async function reach(address: string, handshake: Handshake): Promise<Transport> {
  try {
    return await websocketTransport(/^wss?:/.test(address) ? address : await discover(address, handshake), handshake);
  } catch (error) {
    const { code, name, statusCode } = error as Failure;
    const cause =
      code === 'ECONNREFUSED'
        ? 'nothing is listening there'
        : name === 'AbortError'
          ? 'it did not answer in time'
          : messageOf(error);
    const next =
      statusCode === 401 || statusCode === 403
        ? advise`If it is a hosted browser, give its key with ${flag('cdp-header')}.`
        : advise`Start Chrome with ${flag('remote-debugging-port')}=PORT and a ${flag('user-data-dir')}, or leave out ${flag('cdp')} so that Surefoot starts one.`;
    // The address of a hosted browser may hold a key.
    const shown = address.replace(/\?.*|(?<=\/\/)[^/]*@/g, '');
    throw new SurefootError('failed', `cannot attach to a browser at ${shown}: ${cause}`, { next });
  }
}

async function discover(address: string, { headers, signal }: Handshake): Promise<string> {
  const url = new URL('/json/version', /^\d+$/.test(address) ? `http://127.0.0.1:${address}` : address);
  const request = (url.protocol === 'https:' ? https : http).get(url, { agent: false, headers, signal });
  const [response] = (await once(request, 'response')) as [http.IncomingMessage];
  const version = (await json(response).catch(() => undefined)) as { webSocketDebuggerUrl?: unknown } | undefined;
  const found = version?.webSocketDebuggerUrl;
  if (typeof found !== 'string')
    throw Object.assign(new Error("what answers there is not Chrome's debugging port"), {
      statusCode: response.statusCode,
    });
  if (Object.keys(headers).length === 0 || new URL(found).hostname === url.hostname) return found;
  throw new Error(`it points to ${new URL(found).host}, for which the headers were not given`);
}

/** Chrome writes its debugging address into its profile folder, and leaves the file there when it ends. */
async function reachUsers(handshake: Handshake, deadline: Deadline, { env, say }: Attaching): Promise<Transport> {
  const files = userDataFolders(env).map((folder) => join(folder, 'DevToolsActivePort'));
  for (const file of files.filter(existsSync)) {
    const [port, path] = readFileSync(file, 'utf8').trim().split(/\s+/);
    const opening = websocketTransport(`ws://127.0.0.1:${port}${path}`, handshake);
    if (!(await deadline.within(PROMPT_MS).allows(Promise.allSettled([opening]))))
      say?.(`${PROMPT}. Press Allow there.`);
    try {
      return await opening;
    } catch (error) {
      const { name, statusCode } = error as Failure;
      if (name === 'AbortError')
        throw new SurefootError('timeout', `${PROMPT}, and nobody has answered; nothing was sent`, {
          cause: 'unsent',
          next: 'Run the command again, and press Allow in Chrome.',
        });
      if (statusCode === 403)
        throw new SurefootError('refused', 'remote debugging was not allowed in Chrome', {
          next: 'Only the user can allow it.',
        });
    }
  }
  throw new SurefootError('failed', 'found no Chrome of yours with remote debugging on', {
    next: advise`Turn it on at chrome://inspect/#remote-debugging, or use ${flag('extension')}, or give ${flag('cdp')} a port.`,
  });
}
