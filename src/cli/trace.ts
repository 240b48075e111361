// `trace`, which writes a stored chat or hands over to the session's own tool.
import { flagOf, sessionOf } from '../commands/options.ts';
import { advise, command } from '../contracts/advice.ts';
import { DEFAULT_TIMEOUT_MS } from '../contracts/deadline.ts';
import { usageError } from '../contracts/errors.ts';
import { daemonLink } from '../daemon/link.ts';
import { Chats } from '../hosts/node/chats.ts';
import { filesAt } from '../hosts/node/files.ts';
import { homeFolder, sessionFolder } from '../hosts/node/home.ts';
import { askStatus } from '../hosts/node/socket.ts';
import type { Result } from '../tools/tool.ts';
import { chatPage } from '../traces/chat-page.ts';
import { sessionTrace } from '../traces/trace-tool.ts';
import type { CommandContext } from './handler.ts';

/** With no operand, it is the last chat's, unless the session has begun since. */
export async function trace({ operands: [name], flags, options, callerProcess }: CommandContext): Promise<Result> {
  const home = homeFolder(callerProcess.env);
  const chats = new Chats(home);
  const output = flagOf(flags, 'output');
  if (name === undefined) {
    const { timeoutMs, browser, restrictions } = options;
    const session = sessionOf(options, callerProcess.env);
    const status = await askStatus(sessionFolder(home, session), timeoutMs ?? DEFAULT_TIMEOUT_MS);
    const since = typeof status === 'object' ? status.since : undefined;
    const [last] = chats.ids();
    if (last ? since && since > chats.writtenAt(last) : since || status === 'stuck') {
      const call = { tool: sessionTrace.id, input: { do: 'save', output }, timeoutMs, browser, restrictions };
      return daemonLink(session, callerProcess).call({ ...call, authority: { asker: 'user', yes: false } });
    }
    if (!last)
      throw usageError(
        'there is no chat yet, and no session is running',
        advise`Run it before ${command('stop')}. After ${command('trace start')}, a session saves its trace as it ends.`,
      );
  }
  const id = chats.resolve(name ?? 'last');
  const files = filesAt(callerProcess.cwd, { inThisProcess: true });
  const destination = await files.writable(output ?? '.');
  const page = chatPage(await chats.read(id, { pictures: true }));
  const path = await files.save(page, `trace-${id}.html`, destination, { secret: true });
  return { exit: 0, lines: [`saved ${path}`], data: { path, chat: id } };
}
