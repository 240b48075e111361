import type { Output } from '../commands/output.ts';
import { outputOf, printer } from '../commands/output.ts';
import { parse, wantsJson } from '../commands/parse.ts';
import { resultOfError } from '../tools/reply.ts';
import type { Client, SessionService } from './service.ts';
import type { CommandRequest } from './wire.ts';

/** From a command line to its output. Returns nothing for a command that the client is to run itself. */
export async function runCommand(
  service: Pick<SessionService, 'call'>,
  { argv, ...origin }: CommandRequest,
  client: Client,
): Promise<Output | undefined> {
  try {
    const invocation = parse(argv);
    if (!('call' in invocation) || invocation.runsInClient) return undefined;
    const { json } = invocation.options;
    const emit = printer(client, json);
    return outputOf(await service.call({ ...origin, call: invocation.call }, { ...client, emit }), json);
  } catch (error) {
    return outputOf(resultOfError(error), wantsJson(argv));
  }
}
