// How a door reaches a session: through the daemon of a named one, or in its own process.

import { join } from 'node:path';
import { advise, command, flag } from '../contracts/advice.ts';
import { DEFAULT_TIMEOUT_MS } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { EXIT, LOOK_FIRST, outcomeOf } from '../contracts/verdicts.ts';
import { homeFolder, sessionFolder } from '../hosts/node/home.ts';
import type { SessionCall } from '../hosts/node/session-call.ts';
import { readSessionRecord } from '../hosts/node/session-file.ts';
import { askStatus } from '../hosts/node/socket.ts';
import { isMachineTool } from '../hosts/node/tools/index.ts';
import { ticketConfirm } from '../tools/confirm.ts';
import { resultOfError, resultOfOutcome } from '../tools/reply.ts';
import { sessionStop } from '../tools/stop.ts';
import type { Result, Tool } from '../tools/tool.ts';
import { type CallListener, exchange, type RoundTrip } from './exchange.ts';
import { forceStop } from './force-stop.ts';
import { SessionService } from './service.ts';
import { makePrivateFolder, startDaemon } from './start.ts';
import type { RequestOrigin } from './wire.ts';

/** A daemon may be on its way out when a command reaches it. */
const MAX_STARTS = 2;
/** A daemon answers a status request without queueing it, so one that takes this long is stuck. */
const STUCK_MS = 1500;

export interface Link {
  /** Never throws: an error is a result too. */
  call(call: SessionCall, listener?: CallListener & { startedAt?: number }): Promise<Result>;
  /** Ends a session of the door's own. A named one stays. */
  close(): Promise<void>;
}

export type CallerProcess = Omit<RequestOrigin, 'startedAt'>;

/** A session that ends with this process. `door` names the folder of its audit log and downloads. */
export function ownLink(door: string, callerProcess: CallerProcess, mounted: Tool[] = []): Link {
  const home = homeFolder(callerProcess.env);
  const folder = join(home, 'private', door);
  let service: SessionService | undefined;
  return {
    async call(call, { startedAt = Date.now(), ...listener } = {}) {
      if (listener.signal?.aborted) return resultOfSilence({ unsent: 'called off' }, folder);
      try {
        if (!isMachineTool(call.tool)) makePrivateFolder(folder);
        if (!service || service.stopped) service = new SessionService(home, folder, { lasting: false, mounted });
        return await service.call({ ...callerProcess, startedAt, call }, listener);
      } catch (error) {
        return resultOfError(error);
      }
    },
    async close() {
      const ending = service;
      service = undefined;
      await ending?.stop(true);
    },
  };
}

/** The session of this name, which the command line shares. Its daemon is started if need be. */
export function daemonLink(session: string, callerProcess: CallerProcess): Link {
  const home = homeFolder(callerProcess.env);
  const folder = sessionFolder(home, session);
  // The tools that need no session run here, and so their tickets are here too.
  const here = ownLink(session, callerProcess);
  const ticketsHere = new Set<unknown>();
  return {
    async call(call, { startedAt = Date.now(), ...listener } = {}) {
      const ticket = call.tool === ticketConfirm.id && (call.input as { ticket?: string } | undefined)?.ticket;
      if (isMachineTool(call.tool) || ticketsHere.has(ticket)) {
        const result = await here.call(call, { startedAt, ...listener });
        if (result.data.ticket) ticketsHere.add(result.data.ticket);
        return result;
      }
      const timeoutMs = call.timeoutMs ?? DEFAULT_TIMEOUT_MS;
      const send = () => exchange(folder, { ...callerProcess, startedAt, call }, timeoutMs, listener);
      const isStop = call.tool === sessionStop.id;
      try {
        if (isStop && (await isStuck(folder, timeoutMs))) return await forceStop(folder);
        let answer = await send();
        for (let starts = 0; 'unsent' in answer && answer.unsent === 'no daemon' && starts < MAX_STARTS; starts++) {
          if (isStop && !readSessionRecord(folder))
            return { exit: EXIT.ok, lines: ['no session was running'], data: { stopped: false, closedBrowser: false } };
          await startDaemon(home, folder, startedAt + timeoutMs - Date.now());
          answer = await send();
        }
        if (isStop && 'unsent' in answer && answer.unsent === 'stuck') return await forceStop(folder);
        return 'reply' in answer ? answer.reply : resultOfSilence(answer, folder);
      } catch (error) {
        return resultOfError(error);
      }
    },
    close: async () => undefined,
  };
}

async function isStuck(folder: string, timeoutMs: number): Promise<boolean> {
  return (await askStatus(folder, Math.max(STUCK_MS, timeoutMs / 4))) === 'stuck';
}

export function resultOfSilence(silence: Exclude<RoundTrip<never>, { reply: never }>, folder: string): Result {
  if ('lost' in silence)
    return resultOfOutcome(outcomeOf('unknown', `${silence.lost} after the input was sent`, { next: LOOK_FIRST }));
  if (silence.unsent === 'called off')
    return resultOfError(new SurefootError('timeout', 'it was called off; nothing was sent', { cause: 'unsent' }));
  return resultOfError(
    new SurefootError('failed', "this session's daemon does not answer; nothing was sent", {
      cause: 'unsent',
      next: advise`Try again, use another ${flag('session')}, or end it with ${command('stop')}. Its log is in ${folder}.`,
    }),
  );
}
