import { hasCode } from '../../contracts/errors.ts';
import { type Point, showPoint } from '../../contracts/rects.ts';
import type { Target } from '../../contracts/target.ts';
import { aimAt } from '../input/aim.ts';
import type { Stop } from '../input/drag.ts';
import { type Found, locate, nameOf } from '../locator/locator.ts';
import type { Page } from '../tab/page.ts';
import type { ActionKind } from './kind.ts';
import { assertTimeToHold } from './manner.ts';

const AS_STOP = { evenIfDisabled: true, loosely: true };
const NO_OVERSHOOT = { x: 0, y: 0 };

export const drag: ActionKind = {
  name: 'drag',
  help: 'Drag from an element or a point to another, or by a distance',
  operands: ['TARGET', 'TO'],
  options: ['by', 'via', 'at', 'with', 'hold'],
  plan: ({ on, to, options }) => ({
    isGesture: true,
    async resolve(actor) {
      const { page } = actor;
      const { by, via, keys, holdMs } = options;
      assertTimeToHold(options, page.deadline);
      const targets = by ? via : [...via, to];
      // The destination is brought into view first, and the source after it. Then often both show.
      if (!by && !to.point && ![on, ...via].some(isPoint)) await aimAt(page, await locate(page, to), AS_STOP);
      const source = await actor.locate(on);
      const { point: start } = await aimAt(page, source);
      const places: Found[] = [];
      for (const target of targets) places.push(await locate(page, target));
      // The dragged element will cover them, so they are aimed at now if they show.
      const shown = await Promise.all(places.map((place) => pointInView(page, place)));
      const destination = by ? undefined : places.at(-1);
      const overshoot =
        destination && !isExact(source) && !isExact(destination)
          ? await overshootOf(source, destination)
          : NO_OVERSHOOT;

      const stops = places.map((place, at): Stop => {
        return async (from) =>
          past(from, shown[at] ?? (await reveal(page, place)), place === destination ? overshoot : NO_OVERSHOOT);
      });
      const end = by ? { x: start.x + by.x, y: start.y + by.y } : shown.at(-1);
      if (by) stops.push(async () => end as Point);
      const { draggable } = await source.frame.engine.traits(source.node);
      return {
        summary: `dragged ${nameOf(source)} ${destination ? `to ${nameOfStop(destination, source)}` : `by ${showPoint(by as Point)}`}`,
        found: source,
        // A drag that ends where it began is a click.
        use: end && (await endsOn(source, start, end)) ? 'press' : 'edit',
        send: () =>
          actor.mouse.drag(source, stops, {
            keys,
            holdMs,
            isNative: draggable,
            toward: shown.length > 0 ? shown[0] : end,
          }),
      };
    },
  }),
};

const isPoint = ({ point }: Target) => point !== undefined;
const isExact = ({ point, offset }: Found) => (point ?? offset) !== undefined;

function nameOfStop(stop: Found, source: Found): string {
  if (stop.point && stop.node === source.node) return showPoint(stop.point);
  return stop.offset ? `${showPoint(stop.offset)} in ${nameOf(stop)}` : nameOf(stop);
}

/** Nothing, if it must be scrolled to. One that is hidden or has gone is refused. */
async function pointInView(page: Page, stop: Found): Promise<Point | undefined> {
  try {
    return (await aimAt(page, stop, { ...AS_STOP, still: true })).point;
  } catch (error) {
    if (hasCode(error, 'refused') && error.advice.cause === 'out-of-view') return undefined;
    throw error;
  }
}

async function reveal(page: Page, stop: Found): Promise<Point> {
  await stop.frame.engine.reveal(stop.node);
  await stop.frame.engine.nextFrame();
  return (await aimAt(page, stop, AS_STOP)).point;
}

async function endsOn({ frame, node }: Found, start: Point, end: Point): Promise<boolean> {
  const { width, height } = await frame.engine.box(node);
  return Math.abs(end.x - start.x) < width && Math.abs(end.y - start.y) < height;
}

/** A sortable list swaps two entries when one passes the other's middle, so the middle itself is not far enough. */
async function overshootOf(source: Found, destination: Found): Promise<Point> {
  const [a, b] = await Promise.all([
    source.frame.engine.box(source.node),
    destination.frame.engine.box(destination.node),
  ]);
  const areAlike = Math.abs(a.height - b.height) <= a.height / 4;
  const isVertical = Math.abs(a.y - b.y) >= a.height / 2;
  return { x: areAlike && !isVertical ? b.width / 4 : 0, y: areAlike && isVertical ? b.height / 4 : 0 };
}

function past(from: Point, to: Point, by: Point): Point {
  return { x: to.x + Math.sign(to.x - from.x) * by.x, y: to.y + Math.sign(to.y - from.y) * by.y };
}
