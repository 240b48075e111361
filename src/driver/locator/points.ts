// From a target that is a point to what lies there, through any frames.
import { advise, command } from '../../contracts/advice.ts';
import type { Match } from '../../contracts/engine.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { pagePointOf } from '../../contracts/pictures.ts';
import { type Point, showPoint, showSize } from '../../contracts/rects.ts';
import type { Target } from '../../contracts/target.ts';
import { type Frame, NotYet, type Page } from '../tab/page.ts';

export interface Spot extends Match {
  frame: Frame;
  /** In the tab's viewport. */
  point: Point;
  /** The same point in its frame's. */
  inFrame: Point;
}

const TAKE_PICTURE = advise`Run ${command('screenshot')}, and read the point off that.`;

export async function spotAt(top: Frame, point: Point): Promise<Spot> {
  for (let [frame, inFrame] = [top, point]; ; ) {
    const hit = await frame.engine.hitTest(inFrame);
    if (!hit) {
      const size = showSize(await top.engine.environment());
      throw new SurefootError('refused', `${showPoint(point)} is outside the viewport, which is ${size}`, {
        next: 'Scroll first, or name an element and an offset from it: A >> at=X,Y.',
      });
    }
    if ('node' in hit) return { ...hit, frame, point, inFrame };
    const child = frame.children.get(hit.frame);
    // What cannot be read cannot be reviewed.
    if (!child) throw new NotYet(`${showPoint(point)} is in a frame that does not answer, or is not allowed`);
    [frame, inFrame] = [child, hit.point];
  }
}

/** A point of a picture is scrolled to, if the page has moved since or the picture showed more than the viewport. */
export async function viewportPointOf(
  page: Page,
  top: Frame,
  { of, ...point }: NonNullable<Target['point']>,
): Promise<Point> {
  if (of === 'viewport') return point;
  const { picture, navigation } = page.tab;
  if (picture?.documents !== navigation.documents)
    throw new SurefootError('refused', 'no picture has been taken of this page', { next: TAKE_PICTURE });
  const onPage = pagePointOf(picture, point);
  if (onPage) return top.engine.revealPoint(onPage);
  throw new SurefootError('refused', `${showPoint(point)} is outside the picture`, { next: TAKE_PICTURE });
}
