// What lies at a point, for a target that is one.

import type { ElementMeaning, Hit } from '../contracts/engine.ts';
import type { Point } from '../contracts/rects.ts';
import { screenRect, subjectAt } from './cover.ts';
import { innerPoint } from './frames.ts';
import { loneLine } from './handles.ts';
import { ownHint } from './hints.ts';
import { meaningOf } from './meaning.ts';
import { idOf } from './nodes.ts';
import { CONTROLS } from './roles.ts';
import { LASTING_ID } from './selectors.ts';
import { closest, elementAt } from './tree.ts';
import type { View } from './view.ts';

/** Controls that do something else in each of their places. */
const SURFACES = /^(slider|separator|textbox|clickable|draggable)$/;

/** Input events and callers count from the visual viewport, and the DOM from the layout viewport. */
function inLayout({ x, y }: Point): Point {
  const { left, top } = screenRect();
  return { x: x + left, y: y + top };
}

export function hitTest(view: View, point: Point): Hit | undefined {
  const at = inLayout(point);
  const hit = elementAt(at.x, at.y);
  if (!hit) return undefined;
  if (hit instanceof HTMLElement && hit.matches('iframe, frame'))
    return { frame: idOf(hit), point: innerPoint(hit, at) };
  const element = subjectAt(view, hit);
  const line = loneLine(view, view.itemFor(element));
  // A wrapper's text is that of everything in it, which says nothing of this point.
  const isWrapper = !view.listed(element) && element.childElementCount > 0;
  return { node: idOf(element), line: isWrapper ? { ...line, name: ownHint(element), within: undefined } : line };
}

export function anchorOf(view: View, point: Point): ElementMeaning {
  const at = inLayout(point);
  const isAnchor = (element: Element) => {
    const item = view.listed(element);
    if (item && CONTROLS.has(item.role) && !item.states.includes('unlabelled')) return true;
    const isAlone = item?.operable === true && view.namesakes(item).length === 1;
    return isAlone || LASTING_ID.test(element.getAttribute('id') ?? '') || element === document.body;
  };
  const anchor = closest(elementAt(at.x, at.y), isAnchor) ?? document.documentElement;
  const meaning = meaningOf(view, anchor, anchor);
  if (CONTROLS.has(meaning.role) && !SURFACES.test(meaning.role)) return meaning;
  const { x, y } = anchor.getBoundingClientRect();
  const id = anchor.getAttribute('id') ?? '';
  const isWorded = view.listed(anchor)?.operable && (meaning.alone || meaning.apart !== undefined);
  return {
    ...meaning,
    offset: { x: Math.floor(at.x - x), y: Math.floor(at.y - y) },
    selector: isWorded ? undefined : LASTING_ID.test(id) ? `#${id}` : anchor.localName,
  };
}

export function revealPoint({ x, y }: Point): Point {
  const onScreen = () => ({
    x: x - (visualViewport?.pageLeft ?? scrollX),
    y: y - (visualViewport?.pageTop ?? scrollY),
  });
  const [now, { width, height }] = [onScreen(), screenRect()];
  const by = (at: number, size: number) => (at >= 0 && at < size ? 0 : at - size / 2);
  scrollBy({ left: by(now.x, width), top: by(now.y, height), behavior: 'instant' });
  return onScreen();
}
