import { advise, command } from '../../contracts/advice.ts';
import type { Aim, Point } from '../../contracts/engine.ts';
import { labelOf } from '../../contracts/lines.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import { type Frame, NotYet, type Page } from '../tab/page.ts';

/** After this long, an element that is still moving is assumed never to stop, and is aimed at anyway. */
const ARRIVAL_MS = 1200;
const MAX_SCROLLS = 4;

export interface Aimed {
  /** In the top frame's viewport. */
  point: Point;
  scrolled: boolean;
}

/** A point at which a press reaches the element through every frame around it, scrolling if need be. */
export async function aimAt(page: Page, found: Found, { evenIfDisabled = false } = {}): Promise<Aimed> {
  const arrival = page.deadline.within(ARRIVAL_MS);
  for (let scrolls = 0; ; ) {
    let { frame } = found;
    let aim = await frame.engine.aim(found.node, { evenIfDisabled, patient: !arrival.passed });
    let moved = 'point' in aim && aim.scrolled;
    while ('point' in aim && frame.owner) {
      const { node } = frame.owner;
      frame = frame.owner.frame;
      aim = await frame.engine.aimThrough(node, aim.point);
      moved ||= 'point' in aim && aim.scrolled;
    }
    if ('point' in aim && (!moved || scrolls === MAX_SCROLLS)) return { point: aim.point, scrolled: scrolls > 0 };
    if ('obstacle' in aim && aim.obstacle !== 'moving') throw refusal(page, found, frame, aim);
    if (moved) scrolls++;
    // Lists recycle their rows a frame after a scroll, and Chrome learns where a cross-site frame is a frame later still.
    await frame.engine.nextFrame();
    if (found.frame.owner) await frame.engine.nextFrame();
  }
}

function refusal(page: Page, found: Found, frame: Frame, aim: Exclude<Aim, { point: Point }>): NotYet {
  const name = nameOf(found);
  switch (aim.obstacle) {
    case 'covered':
      return new NotYet(`${name} is covered by ${labelOf(aim.by)}`, {
        details: aim.exits.map((line) => page.format(frame, line)),
        next:
          aim.exits.length > 0
            ? 'Deal with that first, through one of these.'
            : advise`Close that first; ${command('press Escape')} often does.`,
      });
    case 'disabled':
      return new NotYet(`${name} is disabled`, {
        next: advise`Run ${command('snapshot')} to see what the page still needs.`,
      });
    case 'hidden':
      return new NotYet(`${name} is hidden`, { next: 'Open or hover over whatever shows it first.' });
    case 'detached':
      return new NotYet(`${name} has left the page`, {
        next: advise`Run ${command('snapshot')} to see what is there now.`,
      });
    default:
      return new NotYet(`the pointer cannot reach ${name}: it is out of view, or ignores the pointer`, {
        next: advise`Run ${command('screenshot')} to see why.`,
      });
  }
}
