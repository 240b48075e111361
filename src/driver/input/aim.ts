import { advise, command } from '../../contracts/advice.ts';
import type { Aim, AimOptions } from '../../contracts/engine.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { labelOf } from '../../contracts/lines.ts';
import { type Point, showSize } from '../../contracts/rects.ts';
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
export async function aimAt(
  page: Page,
  found: Found,
  options: Omit<AimOptions, 'offset' | 'patient'> = {},
): Promise<Aimed> {
  if (found.point) {
    const isDisabled = found.line.states.includes('disabled') && !options.evenIfDisabled;
    if (isDisabled) throw refusal(page, found, found.frame, { obstacle: 'disabled' });
    return { point: found.point, scrolled: false };
  }
  const arrival = page.deadline.within(ARRIVAL_MS);
  for (let scrolls = 0; ; ) {
    let { frame } = found;
    let aim = await frame.engine.aim(found.node, { ...options, offset: found.offset, patient: !arrival.passed });
    let moved = 'point' in aim && aim.scrolled;
    while ('point' in aim && frame.owner) {
      const { node } = frame.owner;
      frame = frame.owner.frame;
      aim = await frame.engine.aimThrough(node, aim.point, options.still);
      moved ||= 'point' in aim && aim.scrolled;
    }
    if ('point' in aim && (!moved || scrolls === MAX_SCROLLS)) return { point: aim.point, scrolled: scrolls > 0 };
    if ('hovered' in aim && aim.hovered && !options.still) await stepBack(page);
    // A scroll might have cleared what covers it.
    if ('by' in aim && options.still) aim = { obstacle: 'unreachable' };
    if ('obstacle' in aim && aim.obstacle !== 'moving') throw refusal(page, found, frame, aim);
    if (moved) scrolls++;
    // Lists recycle their rows a frame after a scroll, and Chrome learns where a cross-site frame is a frame later still.
    await frame.engine.nextFrame();
    if (found.frame.owner) await frame.engine.nextFrame();
  }
}

/** A toast or a tooltip stays for as long as the pointer rests on it. Leaving the page presses nothing, so it needs no review. */
async function stepBack(page: Page): Promise<void> {
  if (!page.tab.isActing) await page.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: -1, y: -1 });
}

function refusal(page: Page, found: Found, frame: Frame, aim: Exclude<Aim, { point: Point }>): SurefootError {
  const name = nameOf(found);
  switch (aim.obstacle) {
    case 'covered':
      return new NotYet(`${name} is covered by ${labelOf(aim.by)}`, {
        cause: aim.toast ? 'under-toast' : 'covered',
        details: aim.exits.map((line) => page.format(frame, line)),
        next:
          aim.exits.length > 0
            ? 'Deal with that first, through one of these.'
            : advise`Close that first; ${command('press Escape')} often does.`,
      });
    case 'disabled':
      return new NotYet(`${name} is disabled`, {
        cause: 'disabled',
        about: { name: found.line.name },
        next: advise`Run ${command('snapshot')} to see what the page still needs.`,
      });
    case 'hidden':
      return new NotYet(`${name} is hidden`, { cause: 'hidden', next: 'Open or hover over whatever shows it first.' });
    case 'outside':
      return new SurefootError('refused', `the offset is outside ${name}, which is ${showSize(aim.box)}`, {
        next: 'Count it from the top left corner of the element.',
      });
    case 'painted':
      return new SurefootError('refused', `${name} is painted on a canvas, which does not say where`, {
        next: advise`Run ${command('screenshot')} and use its point, or give it a key with ${command('press Enter --on TARGET')}.`,
      });
    case 'detached':
      return new NotYet(`${name} has left the page`, {
        cause: 'stale',
        next: advise`Run ${command('snapshot')} to see what is there now.`,
      });
    default:
      return new NotYet(`the pointer cannot reach ${name}: it is out of view, or ignores the pointer`, {
        cause: 'out-of-view',
        next: advise`Run ${command('screenshot')} to see why.`,
      });
  }
}
