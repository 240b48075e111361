// `surefoot worker`: the rows of queued batches, done in a session of this machine.

import { sessionRunner } from '../../batches/runner.ts';
import { countOf, sessionOf } from '../../commands/options.ts';
import { printer } from '../../commands/output.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { daemonLink } from '../../daemon/link.ts';
import { MAX_TABS } from '../../hosts/node/batches/request.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { readPolicy } from '../../hosts/node/settings.ts';
import { plural } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import type { CommandContext } from '../handler.ts';
import { queueOf } from './options.ts';
import { say, stopOnSignals } from './progress.ts';

export async function work(context: CommandContext): Promise<Result> {
  const { flags, options, callerProcess } = context;
  const url = queueOf(context);
  if (url === undefined)
    throw new SurefootError('usage', 'a worker needs a queue', {
      next: 'Give --queue redis://HOST:PORT, or set SUREFOOT_QUEUE.',
    });
  if (options.yes)
    throw new SurefootError('usage', 'worker takes no --yes', { next: 'A batch brings its own approval.' });
  const lanes = countOf(flags, 'parallel', { most: MAX_TABS }) ?? 1;
  const session = sessionOf(options, callerProcess.env);
  const { browser, restrictions } = options;
  if (readPolicy(homeFolder(callerProcess.env), callerProcess.cwd, restrictions).humanOnly)
    say("! approval is set to human here, so a batch's approval does not count: a step that needs one fails its row");

  // The browser has no use for the queue's password.
  const { SUREFOOT_QUEUE, ...env } = callerProcess.env;
  const link = daemonLink(session, { ...callerProcess, env });
  const signal = stopOnSignals();

  const { serveQueue } = await import('../../hosts/node/batches/queue/queue.ts');
  const { rows, obstacle } = await serveQueue({
    url,
    env,
    lanes,
    say,
    print: printer({ emit: (line) => process.stdout.write(`${line}\n`) }, options.json),
    signal,
    // A job is not this machine's user: like an MCP client, it gets only the allowed folders, and is never a person.
    runnerOf: ({ approvedOn, ...task }) =>
      sessionRunner(task, (request) =>
        link.call({ ...request, browser, restrictions, authority: { asker: 'client', approvedOn } }),
      ),
  });
  const advice = [`! ${obstacle}`, `See to that in the session ${session}, and start the worker again.`];
  return {
    exit: obstacle ? EXIT.failed : EXIT.ok,
    lines: [`stopped after ${plural(rows, 'row')}`, ...(obstacle ? advice : [])],
    data: { rows, obstacle },
  };
}
