// `surefoot workflow record NAME`: starts a recording, and stays with the person until it is saved.
import { sessionOf } from '../commands/options.ts';
import { advise, command, flag } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { daemonLink } from '../daemon/link.ts';
import { isBorrowed } from '../hosts/node/choice.ts';
import { homeFolder, sessionFolder } from '../hosts/node/home.ts';
import { readSessionRecord } from '../hosts/node/session-file.ts';
import { errorIn } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';
import { say } from './batches/progress.ts';
import type { CommandContext } from './handler.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export async function record({
  operands: [name, url],
  flags,
  options,
  callerProcess,
}: CommandContext): Promise<Result> {
  const session = sessionOf(options, callerProcess.env);
  const link = daemonLink(session, callerProcess);
  const { browser, restrictions, timeoutMs, yes } = options;
  const terms = { browser, restrictions, authority: { asker: 'user', yes } as const };
  // A session that is running keeps its browser, and with it the sign-ins.
  const hasBrowser = isBorrowed(browser) || readSessionRecord(sessionFolder(homeFolder(callerProcess.env), session));
  const input = { name, url, replace: flags.replace && true };
  const started = await link.call(
    {
      ...terms,
      tool: 'workflow_record',
      input,
      timeoutMs,
      browser: hasBrowser ? browser : { ...browser, headed: true },
    },
    { emit: say },
  );
  if (errorIn(started)?.advice.cause === 'no-display') throw noDisplay();
  if (!started.data.recording) return started;

  const finish = (how: { wait?: true }) =>
    link.call({ ...terms, browser: {}, tool: 'workflow_finish', input: how }, { emit: (line) => say(`  ${line}`) });
  const asked = askedToFinish();
  for (const line of started.lines) say(line);
  say('Do the task once. Then press Enter here, close the window, or run `surefoot workflow finish`.');
  return Promise.race([finish({ wait: true }), asked.then(() => finish({}))]);
}

/** The end of a piped input is no request, since a program may give none. A second Ctrl+C ends only this process. */
function askedToFinish(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of SIGNALS) process.once(signal, () => resolve());
    process.stdin.on('data', () => resolve()).on('error', () => undefined);
  });
}

function noDisplay(): SurefootError {
  return new SurefootError('failed', 'there is no display for a window in which to do the task', {
    cause: 'no-display',
    next: advise`Record in a Chrome that you can see, with ${flag('extension')} or ${flag('cdp')}. Or run ${command('open URL')} and ${command('view')} first, and do the task in that view.`,
  });
}
