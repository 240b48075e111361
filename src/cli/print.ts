// The client's standard streams. The thin client loads this on every command, so it imports next to nothing.
import { writeSync } from 'node:fs';

export type WriteError = NodeJS.ErrnoException;

/** The pipe was closed by its reader, as after `| head`, which is no failure. */
export const hasLeft = (error: WriteError) => error.code === 'EPIPE';

/**
 * Returns the error, if any. It avoids `process.stdout`, which takes longer to set up than the rest of the client takes
 * to run.
 */
export async function print(fd: 1 | 2, text: string): Promise<WriteError | undefined> {
  let bytes = Buffer.from(text);
  try {
    // A Windows console needs the stream to show anything but ASCII.
    while (bytes.length > 0 && process.platform !== 'win32') bytes = bytes.subarray(writeSync(fd, bytes));
  } catch (error) {
    // When a pipe is full, the stream waits for its reader.
    if ((error as WriteError).code !== 'EAGAIN') return error as WriteError;
  }
  if (bytes.length === 0) return undefined;
  const stream = fd === 1 ? process.stdout : process.stderr;
  return new Promise((resolve) =>
    stream
      .removeAllListeners('error')
      .on('error', resolve)
      .write(bytes, (error) => resolve(error ?? undefined)),
  );
}
