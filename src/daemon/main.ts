// The daemon: one process for each session. It owns the browser, and answers on a socket in a private folder.
import { DEFAULT_TIMEOUT_MS } from '../contracts/deadline.ts';
import { listenIn } from '../hosts/node/listener.ts';
import { stampOf } from '../hosts/node/owner.ts';
import { writeDaemonStamp } from '../hosts/node/session-file.ts';
import { hasDaemon, STATUS_REQUEST, socketIdentity } from '../hosts/node/socket.ts';
import { withNews } from '../tools/reply.ts';
import { sessionStop } from '../tools/stop.ts';
import { runCommand } from './command.ts';
import type { DaemonSender } from './exchange.ts';
import { watchForUpgrade } from './outdated.ts';
import { type Client, SessionService } from './service.ts';
import type { CallRequest, DaemonMessage, DaemonRequest } from './wire.ts';

const IDLE_MS = 60 * 60_000;
/** A daemon whose browser failed to start exits after this long without a command. */
const UNUSED_MS = 1000;
const FIRST_COMMAND_MS = 15_000;
const REACHABLE_EVERY_MS = 2000;
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;
const OUTDATED =
  'this session runs an older Surefoot than is installed, since ending it would lose work; the user can run `surefoot stop` when that is done';

async function main(home: string, folder: string): Promise<void> {
  if (await hasDaemon(folder)) return;

  // Stderr is the log file, and a full disk must not crash the daemon.
  process.stderr.on('error', () => undefined);
  writeDaemonStamp(folder, stampOf(process.pid));
  const isNewer = watchForUpgrade(__filename);
  const service = new SessionService(home, folder);
  let running = 0;
  let timer: NodeJS.Timeout | undefined;
  const end = async (forget: boolean) => {
    server.close();
    await service.stop(forget);
    process.exit(0);
  };
  // The socket is left open: closing it would remove that of a daemon which has taken our place.
  let leaving: Promise<never> | undefined;
  const leave = () => {
    leaving ??= service.stop(false).then(() => process.exit(0));
    return leaving;
  };
  /**
   * When this daemon is being replaced, a command waits here until the process exits. It has not begun, so its client
   * starts a new daemon and sends it there.
   */
  const serve = async (request: CallRequest, client: Client, sender: DaemonSender | undefined) => {
    if (leaving) return leaving;
    if (request.call.tool === sessionStop.id || !isNewer(sender)) return service.call(request, client);
    if (running > 1 || service.holdsWork)
      return withNews(await service.call(request, client), [{ kind: 'remark', text: OUTDATED }]);
    service.supervisor.noteUpgrade();
    return leave();
  };
  const endIn = (ms: number) => {
    clearTimeout(timer);
    timer = setTimeout(() => (running > 0 || service.supervisor.isHeaded ? endIn(ms) : void end(false)), ms);
  };

  const server = await listenIn(folder, async (socket, next) => {
    const line = await next();
    if (!line) return;
    const request: (DaemonRequest & { sender?: DaemonSender }) | typeof STATUS_REQUEST = JSON.parse(line);
    if (request === STATUS_REQUEST) return void socket.end(`${JSON.stringify(service.status)}\n`);
    running++;
    const left = new AbortController();
    // The client has called the command off, or has gone.
    void next().then(() => {
      left.abort();
      socket.end();
    });
    const say = (message: DaemonMessage<unknown>) =>
      new Promise<void>((resolve) => socket.write(`${JSON.stringify(message)}\n`, () => resolve()));
    const client: Client = {
      signal: left.signal,
      journal: () => say({ sending: true }),
      // A reader that has stalled loses lines, and costs no memory.
      emit: (line) => socket.writableLength < MAX_UNREAD_BYTES && void say({ line }),
      expect: (timeoutMs) => timeoutMs > DEFAULT_TIMEOUT_MS && void say({ timeoutMs }),
    };
    const call: SessionService['call'] = (...args) => serve(...args, request.sender);
    const output = await ('argv' in request ? runCommand({ call }, request, client) : call(request, client));
    // The next command must find either this daemon in working order, or none.
    const ending = service.stopped && !leaving;
    if (ending) server.close();
    await say(output ? { output, ending } : { local: true });
    running--;
    if (service.stopped && !leaving && running === 0) process.exit(0);
    if (!ending) socket.end();
    endIn(service.isInUse ? IDLE_MS : UNUSED_MS);
  });
  service.supervisor.onWindowClosed = () => void setTimeout(() => running === 0 && void end(true), UNUSED_MS);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void end(false));
  // One stray failure must not cost the user the browser and its sign-ins.
  process.on('unhandledRejection', (error) => console.error(error));
  // Once the home is deleted, no command can reach this daemon, not even `stop`.
  const own = socketIdentity(folder);
  const isLost = () => running === 0 && !service.stopped && socketIdentity(folder) !== own;
  setInterval(() => isLost() && void leave(), REACHABLE_EVERY_MS).unref();
  endIn(FIRST_COMMAND_MS);
}

const [home = '', folder = ''] = process.argv.slice(2);
void main(home, folder);
