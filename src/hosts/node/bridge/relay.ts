// The program that Chrome starts for the extension. It passes text between the extension and a socket in Surefoot's
// home, reads none of it, and ends with the extension's worker.
import { mkdirSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { RelayMessage } from '../../bridge.ts';
import { listenIn } from '../listener.ts';

/** Chrome puts its length before each message. */
const HEADER_BYTES = 4;
/** Chrome takes at most 1 MB in one message, and a character may take six bytes in JSON. */
const PIECE = /.{1,100000}/gsu;

const guests = new Map<number, Socket>();
let lastGuest = 0;

function tell(message: RelayMessage): void {
  const body = Buffer.from(JSON.stringify(message));
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(body.length);
  process.stdout.write(Buffer.concat([header, body]));
}

function listen(folder: string): Promise<unknown> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // The socket's address may be relative to it.
  process.chdir(folder);
  return listenIn(folder, async (socket, next) => {
    const guest = ++lastGuest;
    guests.set(guest, socket);
    for (let line = await next(); line !== undefined; line = await next())
      for (const [text] of `${line}\n`.matchAll(PIECE)) tell({ kind: 'text', guest, text });
    guests.delete(guest);
    tell({ kind: 'end', guest });
  });
}

function take(message: RelayMessage, bridgeFolder: string): void {
  if (message.kind === 'listen') void listen(join(bridgeFolder, message.name));
  else if (message.kind === 'text') guests.get(message.guest)?.write(message.text);
  else guests.get(message.guest)?.destroySoon();
}

function main(bridgeFolder: string): void {
  const { stdin } = process;
  let length: number | undefined;
  stdin.on('end', () => process.exit(0));
  stdin.on('readable', () => {
    for (
      let bytes: Buffer | null = stdin.read(length ?? HEADER_BYTES);
      bytes;
      bytes = stdin.read(length ?? HEADER_BYTES)
    ) {
      if (length !== undefined) take(JSON.parse(bytes.toString()), bridgeFolder);
      length = length === undefined ? bytes.readUInt32LE() : undefined;
    }
  });
}

main(process.argv[2] as string);
