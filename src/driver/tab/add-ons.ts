// Scripts that few commands need, and that join the engine of a document on demand. See src/page/add-ons/.
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import type { Frame, Page, Remote } from './page.ts';
import type { World } from './world.ts';

const loaded = new WeakMap<World, Set<string>>();

/** Runs a script in a frame's isolated world, once for each document. Returns the engine with what it has added. */
export async function withAddOn<AddOn>(page: Page, frame: Frame, source: string): Promise<Remote<AddOn>> {
  const { world } = frame;
  const sources = loaded.get(world) ?? new Set();
  if (!sources.has(source)) {
    const { deadline } = page;
    const { exceptionDetails } = await page.tab.wait(() => world.evaluate(source, deadline.left), deadline);
    if (exceptionDetails) {
      const why = exceptionDetails.exception?.description ?? exceptionDetails.text;
      throw new SurefootError('failed', `a script of ours could not start in this document: ${quote(why, 200)}`);
    }
    loaded.set(world, sources.add(source));
  }
  return page.engineOf(frame) as Remote<AddOn>;
}
