// Lets a person point at elements, in any frame.
import { advise, flag } from '../../contracts/advice.ts';
import { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { NodeId } from '../../contracts/lines.ts';
import type { Frame, Page } from '../tab/page.ts';
import type { World } from '../tab/world.ts';

const POLL_MS = 60;
/** How often the page is searched for new frames. */
const LOOK_MS = 1000;
/** The picker stays this much longer, to swallow the second half of a double click or a key's release. */
const LINGER_MS = 300;
const CLEAN_UP_MS = 300;
const MAX_PICKED = 20;

interface Picked {
  frame: Frame;
  node: NodeId;
}

export async function pick(page: Page, prompt: string): Promise<Picked[]> {
  const patience = page.deadline.reserving(1000);
  const armed = new Set<World>();
  let picked: Picked[] = [];
  let frames: Frame[] = [];
  let look = new Deadline(0);
  let finished = false;

  /** Polls once more after the final gesture, since an earlier one in another frame may not have been collected yet. */
  const listen = async (): Promise<boolean> => {
    const isLast = finished;
    if (look.passed || frames.some(({ world }) => world.ended)) {
      frames = await page.look();
      look = new Deadline(LOOK_MS);
    }
    picked = picked.filter(({ frame }) => !frame.world.ended);
    for (const world of armed) if (world.ended) armed.delete(world);
    const answers = await page.ask(frames, ({ world, engine, owner }) => {
      armed.add(world);
      const chosen = picked.filter(({ frame }) => frame.world === world).map(({ node }) => node);
      return engine.pick(chosen, owner ? undefined : `${prompt}\n${hintFor(picked.length)}`);
    });
    for (const [frame, gestures] of answers) {
      for (const gesture of gestures) {
        if (gesture.did === 'escape') throw new SurefootError('refused', 'the person cancelled, and picked nothing');
        if (finished && gesture.did === 'click') continue;
        if ('node' in gesture) {
          const others = picked.filter((each) => each.frame.world !== frame.world || each.node !== gesture.node);
          const takesBack = gesture.did === 'toggle' && others.length < picked.length;
          picked = takesBack ? others : [...others, { frame, node: gesture.node }].slice(0, MAX_PICKED);
        }
        finished ||= gesture.did !== 'toggle';
      }
    }
    if (isLast) finished = picked.length > 0;
    return isLast && finished;
  };

  await page.sendToBrowser('Page.bringToFront');
  try {
    if (await patience.poll(() => page.retry(listen), POLL_MS)) return picked;
    throw new SurefootError('timeout', 'nothing was picked in time', {
      next: advise`Give it longer with ${flag('timeout')}.`,
    });
  } finally {
    await patience.sleep(LINGER_MS);
    // These are sent even if the deadline has passed, as it has when the caller leaves.
    const lifted = Promise.allSettled([...armed].map((world) => world.call('endPick')));
    await page.deadline.within(CLEAN_UP_MS).allows(lifted);
  }
}

function hintFor(count: number): string {
  return count === 0
    ? 'Click to pick · Ctrl/⌘+click for several · Esc cancels'
    : `${count} picked · Ctrl/⌘+click for more · Enter finishes · Esc cancels`;
}
