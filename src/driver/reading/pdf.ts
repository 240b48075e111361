import type { Protocol } from 'devtools-protocol';
import { advise, command, flag } from '../../contracts/advice.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { bytesOf } from '../../text/base64.ts';
import type { Page } from '../tab/page.ts';
import { type PatternsFor, withSecretsVeiled } from './veil.ts';

const CHUNK_BYTES = 256 * 1024;
const MAX_MB = 50;

/** It comes in chunks, because one message would hold the whole file several times over, as text. */
export async function printPdf(
  page: Page,
  settings: Protocol.Page.PrintToPDFRequest,
  secrets: PatternsFor,
): Promise<Uint8Array> {
  const { session } = page.tab;
  await page.checkFramesForPicture();
  const print = () => page.send('Page.printToPDF', { ...settings, transferMode: 'ReturnAsStream' });
  const { stream: handle = '' } = await withSecretsVeiled(page, secrets, print).catch((error) => {
    if (hasCode(error, 'failed') && /Printing failed/.test(error.message))
      throw new SurefootError('failed', 'the page could not be printed; it may have closed', {
        next: advise`Run ${command('tab')}, and try again.`,
      });
    if (!hasCode(error, 'failed') || !/page range/i.test(error.message)) throw error;
    throw new SurefootError('refused', 'the document has no such pages', {
      next: advise`Give other ${flag('page-ranges')}.`,
    });
  });
  try {
    const buffer = new ArrayBuffer(0, { maxByteLength: MAX_MB * 2 ** 20 });
    const file = new Uint8Array(buffer);
    for (let ended = false; !ended; ) {
      const { data, eof } = await page.sendToBrowser('IO.read', { handle, size: CHUNK_BYTES });
      const [chunk, at] = [bytesOf(data), file.length];
      if (at + chunk.length > buffer.maxByteLength)
        throw new SurefootError('refused', `the PDF has more than ${MAX_MB} MB`, {
          next: advise`Print it in parts, with ${flag('page-ranges')}.`,
        });
      buffer.resize(at + chunk.length);
      file.set(chunk, at);
      ended = eof;
    }
    return file;
  } finally {
    unawaited(session.send('IO.close', { handle }));
  }
}

/** Overwrites the PDF's title, which Chrome puts near the start. Spaces keep the file's offsets valid. */
export function blankTitle(file: Uint8Array): void {
  const head = new TextDecoder('latin1').decode(file.subarray(0, CHUNK_BYTES));
  const title = /\/Title [^\n]*(?=\n)/.exec(head);
  if (title) file.fill(0x20, title.index, title.index + title[0].length);
}
