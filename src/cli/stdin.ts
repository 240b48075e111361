import { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { decodeText } from '../text/encoding.ts';

const MAX_BYTES = 16 * 1024 * 1024;

/** All of standard input, which must have ended by the time `endsAt`. */
export function readStdin(endsAt: number): Promise<string> {
  const unfinished = () =>
    new SurefootError('timeout', 'standard input did not end in time; nothing was sent', {
      next: 'Pipe the text in, or give it in place of the "-".',
    });
  return new Deadline(endsAt - Date.now()).reserving(100).race(readAll(), unfinished);
}

async function readAll(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES)
      throw new SurefootError('usage', 'standard input is longer than 16 MB', { next: 'Send less.' });
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}
