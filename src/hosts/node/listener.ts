// The listening end of a private socket, for a daemon or the relay.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { isSameToken } from '../../system/tokens.ts';
import { newPipe, publishPipe } from './named-pipe.ts';
import { socketIn } from './socket.ts';

/** Gives the client's next line, or nothing once it has gone. */
export type NextLine = () => Promise<string | undefined>;

/** Takes the place of any earlier listener. `serve` gets only the clients that can read `folder`. */
export async function listenIn(folder: string, serve: (socket: Socket, next: NextLine) => unknown): Promise<Server> {
  const pipe = process.platform === 'win32' ? newPipe() : undefined;
  const server = createServer(async (socket) => {
    const next = linesOf(socket);
    if (pipe) {
      if (!isSameToken((await next()) ?? '', pipe.password)) return void socket.destroy();
      socket.write(`${pipe.countersign}\n`);
    }
    await serve(socket, next);
  });
  if (!pipe) rmSync(socketIn(folder), { force: true });
  await once(server.listen(pipe?.address ?? socketIn(folder)), 'listening');
  if (pipe) publishPipe(folder, pipe);
  return server;
}

function linesOf(socket: Socket): NextLine {
  // The reader of lines stops listening for errors once the client has hung up.
  const closed = new Promise<undefined>((resolve) =>
    socket.on('close', () => resolve(undefined)).on('error', () => socket.destroy()),
  );
  const lines = createInterface({ input: socket })
    .on('error', () => socket.destroy())
    [Symbol.asyncIterator]();
  const read = () =>
    lines.next().then(
      ({ value }): string | undefined => value,
      () => undefined,
    );
  return () => Promise.race([read(), closed]);
}
