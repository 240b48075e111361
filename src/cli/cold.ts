// What the thin client cannot do alone: help, install, starting a daemon, and explaining one that was lost.
import { version } from '../../package.json';
import { SurefootError } from '../contracts/errors.ts';
import { EXIT, LOOK_FIRST, outcomeOf } from '../contracts/verdicts.ts';
import type { Output, Request } from '../daemon/wire.ts';
import { sessionFolder } from '../hosts/node/home.ts';
import { readSessionRecord } from '../hosts/node/session-file.ts';
import { outcomeLines, resultOfError } from '../tools/reply.ts';
import { sessionStop } from '../tools/stop.ts';
import type { Result } from '../tools/tool.ts';
import { type Exchange, exchange } from './exchange.ts';
import { help } from './help.ts';
import { outputOf } from './output.ts';
import { checkSessionName, type Invocation, parse, wantsJson } from './parse.ts';
import { makePrivateFolder, startDaemon } from './start.ts';

/** A daemon may be on its way out when a command reaches it. */
const MAX_STARTS = 2;

export async function runCold(home: string, request: Request, first: Exchange): Promise<Output> {
  const json = wantsJson(request.argv);
  try {
    const invocation = parse(request.argv);
    if ('local' in invocation) return outputOf(await runLocal(invocation, home), json);
    const { session = process.env.SUREFOOT_SESSION || 'default', timeoutMs } = invocation.options;
    checkSessionName(session);
    const folder = sessionFolder(home, session);

    let answer = first;
    for (let starts = 0; 'unsent' in answer && answer.unsent !== 'stuck' && starts < MAX_STARTS; starts++) {
      if (invocation.tool === sessionStop.id && !readSessionRecord(folder)) {
        return outputOf(
          { exit: EXIT.ok, lines: ['no session was running'], data: { stopped: false, closedBrowser: false } },
          json,
        );
      }
      await startDaemon(home, folder, request.startedAt + timeoutMs - Date.now());
      answer = await exchange(folder, request, timeoutMs);
    }
    if ('output' in answer) return answer.output;
    if ('lost' in answer) return outputOf(lostResult(answer.lost), json);
    throw new SurefootError('failed', "this session's daemon does not answer; nothing was sent", {
      next: `Try again, or use another --session. Its log is in ${folder}.`,
    });
  } catch (error) {
    return outputOf(resultOfError(error), json);
  }
}

async function runLocal(
  { local, topic, options }: Extract<Invocation, { local: string }>,
  home: string,
): Promise<Result> {
  if (local === 'version') return { exit: EXIT.ok, lines: [version], data: { version } };
  if (local === 'help') return { exit: EXIT.ok, lines: help(topic), data: { help: help(topic).join('\n') } };
  makePrivateFolder(home);
  // The downloader's unzip library uses a deprecated Buffer constructor.
  process.noDeprecation = true;
  const { installChrome } = await import('../hosts/node/chrome/install.ts');
  const path = await installChrome(home, process.env, options.json ? console.error : console.log);
  return { exit: EXIT.ok, lines: ['Surefoot is ready.'], data: { path } };
}

function lostResult(why: string): Result {
  const outcome = outcomeOf('unknown', `${why} after the input was sent`, {
    next: LOOK_FIRST,
  });
  return { exit: EXIT.unknown, lines: outcomeLines(outcome), data: { ...outcome } };
}
