// `pair` and `pair remove`.
import { resolve } from 'node:path';
import { DEFAULT_TIMEOUT_MS, Deadline } from '../contracts/deadline.ts';
import { usageError } from '../contracts/errors.ts';
import { readPairingCode } from '../hosts/bridge.ts';
import { dial } from '../hosts/node/bridge/line.ts';
import { pair, unpair } from '../hosts/node/bridge/pairing.ts';
import { userDataFolders } from '../hosts/node/chrome/user-data.ts';
import { homeFolder } from '../hosts/node/home.ts';
import type { Handler } from './handler.ts';
import { readHidden } from './settings.ts';

export const PAIRING_HANDLERS = {
  async pair(context) {
    const { cwd, env } = context.callerProcess;
    const code = readPairingCode(await readHidden("The pairing code from the extension's options", context));
    if (!code)
      throw usageError('that is not a pairing code', "Press Pair in the extension's options, and copy the whole code.");
    const given = context.flags['user-data-dir']?.flat().map((folder) => resolve(cwd, folder));
    const home = homeFolder(env);
    pair(home, code, given ?? userDataFolders(env));
    const deadline = new Deadline(context.options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    await (await dial(home, { name: 'pair', folder: cwd }, deadline.reserving(1000), deadline)).close();
    return { exit: 0, lines: ['paired; give --extension to work in that Chrome'], data: { paired: true } };
  },

  async 'pair remove'({ callerProcess }) {
    const removed = unpair(homeFolder(callerProcess.env));
    return { exit: 0, lines: [removed ? 'removed the pairing' : 'nothing was paired'], data: { removed } };
  },
} satisfies Record<string, Handler>;
