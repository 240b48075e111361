import type { Point } from '../../contracts/engine.ts';
import type { Gesture } from '../../contracts/widgets.ts';
import { aimAt } from '../input/aim.ts';
import type { Mouse } from '../input/mouse.ts';
import { type Found, locate, nameOf } from '../locator/locator.ts';
import type { Use } from '../pipeline/plan.ts';
import type { Page } from '../tab/page.ts';
import type { ActionKind } from './kind.ts';

const GESTURES: Record<Gesture, { done: string; use: Use; send(mouse: Mouse, found: Found): Promise<void> }> = {
  click: { done: 'clicked', use: 'press', send: (mouse, found) => mouse.click(found) },
  dblclick: { done: 'double-clicked', use: 'press', send: (mouse, found) => mouse.click(found, { count: 2 }) },
  'right-click': {
    done: 'right-clicked',
    use: 'edit',
    send: (mouse, found) => mouse.click(found, { button: 'right' }),
  },
  hover: { done: 'hovered over', use: 'edit', send: (mouse, found) => mouse.hover(found) },
};

function pointing(name: Gesture, help: string): ActionKind {
  return {
    name,
    help,
    operands: ['TARGET'],
    unlisted: ['force'],
    plan: ({ on, switches: { right, force } }) => ({
      looks: name === 'hover' || right,
      async resolve(actor) {
        const gesture = right ? 'right-click' : name;
        const { done, use, send } = GESTURES[gesture];
        const found = await actor.locate(on);
        return {
          summary: `${done} ${nameOf(found)}`,
          found,
          use,
          send: () =>
            force ? actor.force(() => found.frame.engine.force(found.node, gesture)) : send(actor.mouse, found),
        };
      },
    }),
  };
}

export const click: ActionKind = {
  ...pointing('click', 'Click an element'),
  switches: { right: 'use the right button' },
};
export const dblclick = pointing('dblclick', 'Double-click an element');
export const hover = pointing('hover', 'Move the pointer over an element, and leave it there');

export const drag: ActionKind = {
  name: 'drag',
  help: 'Drag an element onto another',
  operands: ['TARGET', 'TO'],
  plan: ({ on, to }) => ({
    async resolve(actor) {
      const { page } = actor;
      const source = await actor.locate(on);
      const destination = await locate(page, to);
      const aimAtDestination = () => aimAt(page, destination, { evenIfDisabled: true });
      // Aim at the destination first, since the dragged element will cover it. If it needs a scroll, aim again
      // mid-drag.
      const { point } = await aimAtDestination();
      const areApart = (await aimAt(page, source)).scrolled;
      const overshoot = await overshootOf(source, destination);
      const end = async (from: Point) => past(from, areApart ? await reveal(page, destination) : point, overshoot);
      return {
        summary: `dragged ${nameOf(source)} to ${nameOf(destination)}`,
        found: source,
        send: () => actor.mouse.drag(source, end),
      };
    },
  }),
};

async function reveal(page: Page, destination: Found): Promise<Point> {
  await destination.frame.engine.reveal(destination.node);
  await destination.frame.engine.nextFrame();
  return (await aimAt(page, destination, { evenIfDisabled: true })).point;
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
