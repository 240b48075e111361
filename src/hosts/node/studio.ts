// A video is drawn and encoded in a headless browser of its own. The session's browser gets no tab for it, and may be the
// user's own, a remote one, or gone before the film ends.

import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import studioSource from 'page-script:studio';
import { Deadline, outOfTime } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { type Encoded, STUDIO_GLOBAL, type StudioPort } from '../../contracts/film.ts';
import type { CdpSession } from '../../contracts/ports.ts';
import { PRIVATE } from '../../system/files.ts';
import type { CdpConnection } from '../connection.ts';
import { launch } from './chrome/launch.ts';
import { throwawayProfile } from './chrome/profile.ts';

const CALL = `function (method, ...args) { return this[method](...args); }`;
const CALL_MS = 30_000;

/** The draft is kept in `folder`. */
export async function openStudio(
  executable: string,
  { folder, env }: { folder: string; env: NodeJS.ProcessEnv },
  deadline: Deadline,
): Promise<StudioPort> {
  const profile = throwawayProfile(folder);
  const browser = await launch(executable, { profile, headed: false, flags: [], env }, deadline);
  const draft = join(folder, `video-${crypto.randomUUID().slice(0, 8)}.webm`);
  const length = { ms: 0, bytes: 0 };
  try {
    const { page, objectId } = await deadline.race(loadScript(browser.connection, profile.path), outOfTime);
    const file = await open(draft, 'wx', PRIVATE);
    return {
      draft,
      length,
      async run(...args) {
        const call = { objectId, functionDeclaration: CALL, arguments: args.map((value) => ({ value })) };
        const { result, exceptionDetails } = await new Deadline(CALL_MS).race(
          page.send('Runtime.callFunctionOn', { ...call, awaitPromise: true, returnByValue: true }),
          () => new SurefootError('timeout', 'the encoder is not responding'),
        );
        if (exceptionDetails)
          throw new SurefootError('failed', `the encoder failed: ${result.description?.split('\n')[0]}`);
        const { pieces, ms } = result.value as Encoded;
        for (const { position, data } of pieces) {
          const { bytesWritten } = await file.write(data, position, 'base64');
          length.bytes = Math.max(length.bytes, position + bytesWritten);
        }
        length.ms = ms;
      },
      close: async () => void (await Promise.all([file.close(), browser.close()])),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** WebCodecs needs a secure context. A blank page is none, and a file is one. */
async function loadScript({ root }: CdpConnection, folder: string): Promise<{ page: CdpSession; objectId?: string }> {
  const file = join(folder, 'studio.html');
  await writeFile(file, '<!doctype html>');
  const { targetId } = await root.send('Target.createTarget', { url: 'about:blank' });
  const page = root.child((await root.send('Target.attachToTarget', { targetId, flatten: true })).sessionId);
  await page.send('Page.navigate', { url: pathToFileURL(file).href });
  const { result } = await page.send('Runtime.evaluate', { expression: `${studioSource}\n${STUDIO_GLOBAL}` });
  return { page, objectId: result.objectId };
}
