import type { Point } from '../../contracts/engine.ts';
import { aimAt } from '../input/aim.ts';
import { type Found, locate, nameOf } from '../locator.ts';
import type { Page } from '../page.ts';
import type { ActionKind } from './kind.ts';

export const click: ActionKind = {
  name: 'click',
  help: 'Click an element',
  operands: ['TARGET'],
  switches: { right: 'use the right button' },
  plan: ({ on, switches: { right } }) => ({
    async perform(step) {
      const found = await step.subject(on, right ? 'edit' : 'press');
      step.summary = `${right ? 'right-clicked' : 'clicked'} ${nameOf(found)}`;
      await step.mouse.click(found, { button: right ? 'right' : 'left' });
    },
  }),
};

export const dblclick: ActionKind = {
  name: 'dblclick',
  help: 'Double-click an element',
  operands: ['TARGET'],
  plan: ({ on }) => ({
    async perform(step) {
      const found = await step.subject(on, 'press');
      step.summary = `double-clicked ${nameOf(found)}`;
      await step.mouse.click(found, { count: 2 });
    },
  }),
};

export const hover: ActionKind = {
  name: 'hover',
  help: 'Move the pointer over an element, and leave it there',
  operands: ['TARGET'],
  plan: ({ on }) => ({
    async perform(step) {
      const found = await step.subject(on, 'edit');
      step.summary = `hovered over ${nameOf(found)}`;
      await step.mouse.hover(found);
    },
  }),
};

export const drag: ActionKind = {
  name: 'drag',
  help: 'Drag an element onto another',
  operands: ['TARGET', 'TO'],
  plan: ({ on, to }) => ({
    async perform(step) {
      const { page } = step;
      const source = await step.subject(on, 'edit');
      const goal = await locate(page, to);
      step.summary = `dragged ${nameOf(source)} to ${nameOf(goal)}`;
      const aimAtGoal = () => aimAt(page, goal, { evenIfDisabled: true });
      // The goal is aimed at beforehand, since the dragged thing will cover it, unless the two are a scroll apart.
      const { point } = await aimAtGoal();
      const areApart = (await aimAt(page, source)).scrolled;
      const overshoot = await overshootOf(source, goal);
      await step.mouse.drag(source, async (from) => past(from, areApart ? await reveal(page, goal) : point, overshoot));
    },
  }),
};

async function reveal(page: Page, goal: Found): Promise<Point> {
  await goal.frame.engine.reveal(goal.node);
  await goal.frame.engine.nextFrame();
  return (await aimAt(page, goal, { evenIfDisabled: true })).point;
}

/** A sortable list swaps two entries when one passes the other's middle, so the middle itself is not far enough. */
async function overshootOf(source: Found, goal: Found): Promise<Point> {
  const [a, b] = await Promise.all([source.frame.engine.box(source.node), goal.frame.engine.box(goal.node)]);
  const areAlike = Math.abs(a.height - b.height) <= a.height / 4;
  const isVertical = Math.abs(a.y - b.y) >= a.height / 2;
  return { x: areAlike && !isVertical ? b.width / 4 : 0, y: areAlike && isVertical ? b.height / 4 : 0 };
}

function past(from: Point, to: Point, by: Point): Point {
  return { x: to.x + Math.sign(to.x - from.x) * by.x, y: to.y + Math.sign(to.y - from.y) * by.y };
}
