import { hasCode } from '../../contracts/errors.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Frame, Page } from '../tab/page.ts';

/** The sources of patterns for the secrets that a document at this address may show. */
export type PatternsFor = (url: string) => string[];

/** Takes a picture while every frame draws its secrets as dots. */
export async function withSecretsVeiled<T>(page: Page, patternsFor: PatternsFor, take: () => Promise<T>): Promise<T> {
  // A document that the engine cannot run in, such as a PDF, has no text of its own to veil.
  const frames = await page.look().catch((error) => (hasCode(error, 'failed') ? [] : Promise.reject(error)));
  try {
    await page.ask(frames, async (frame) => frame.engine.veil(patternsFor(await addressOf(frame)), page.deadline.left));
    return await take();
  } finally {
    for (const { engine } of frames) unawaited(engine.unveil());
  }
}

/** A blank frame has its content from the one around it. */
async function addressOf({ engine, owner }: Frame): Promise<string> {
  const { url } = await engine.about();
  return owner && !/^https?:/.test(url) ? addressOf(owner.frame) : url;
}
