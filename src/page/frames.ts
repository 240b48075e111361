// Carries points between a frame's viewport and the document around it.
import type { Point } from '../contracts/rects.ts';
import { selfAndAncestors } from './tree.ts';

/** Transforms keep a box's centre at the centre of its bounds, so only their linear part is needed. */
export function outerPoint(frame: HTMLElement, inner: Point): Point {
  let linear = new DOMMatrix();
  for (const at of selfAndAncestors(frame)) {
    const { transform, scale, rotate, zoom } = getComputedStyle(at);
    const own = [
      rotate !== 'none' && !rotate.includes(' ') ? `rotate(${rotate})` : '',
      scale !== 'none' ? `scale(${scale.split(' ').slice(0, 2).join(',')})` : '',
      transform !== 'none' ? transform : '',
      `scale(${Number(zoom) || 1})`,
    ];
    linear = new DOMMatrix(own.join(' ')).multiply(linear);
  }
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const x = frame.clientLeft + Number.parseFloat(paddingLeft) + inner.x - frame.offsetWidth / 2;
  const y = frame.clientTop + Number.parseFloat(paddingTop) + inner.y - frame.offsetHeight / 2;
  const bounds = frame.getBoundingClientRect();
  return {
    x: bounds.x + bounds.width / 2 + linear.a * x + linear.c * y,
    y: bounds.y + bounds.height / 2 + linear.b * x + linear.d * y,
  };
}

export function innerPoint(frame: HTMLElement, outer: Point): Point {
  const from = (x: number, y: number) => outerPoint(frame, { x, y });
  const [origin, across, down] = [from(0, 0), from(1, 0), from(0, 1)];
  const axes = [across, down].flatMap(({ x, y }) => [x - origin.x, y - origin.y]);
  const { x, y } = new DOMMatrix([...axes, origin.x, origin.y]).inverse().transformPoint(outer);
  return { x, y };
}
