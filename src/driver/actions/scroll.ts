import { usageError } from '../../contracts/errors.ts';
import type { NodeId } from '../../contracts/lines.ts';
import { parsePoint } from '../../contracts/rects.ts';
import type { ScrollPosition } from '../../contracts/widgets.ts';
import { quote } from '../../text/text.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import { spotAt } from '../locator/points.ts';
import { type Frame, NotYet, type RemoteEngine } from '../tab/page.ts';
import type { ActionKind } from './kind.ts';

type Move = (from: ScrollPosition) => { x?: number; y?: number };

/** The share of the viewport that one step scrolls, so that the two views overlap. */
const PAGE = 0.9;
const MAX_GLIDE_FRAMES = 60;

const MOVES: Record<string, Move> = {
  top: () => ({ y: 0 }),
  bottom: ({ maxY }) => ({ y: maxY }),
  up: ({ y, pageY }) => ({ y: y - pageY * PAGE }),
  down: ({ y, pageY }) => ({ y: y + pageY * PAGE }),
  left: ({ x, pageX }) => ({ x: x - pageX * PAGE }),
  right: ({ x, pageX }) => ({ x: x + pageX * PAGE }),
};

function moveOf(where: string): Move | undefined {
  if (Object.hasOwn(MOVES, where)) return MOVES[where];
  const [, x, y] = /^(\d+),(\d*)$/.exec(where) ?? [];
  if (x) return (from) => ({ x: Number(x), y: y ? Number(y) : from.y });
  const by = /^[+-]/.test(where) ? parsePoint(where) : undefined;
  if (by) return (from) => ({ x: from.x + by.x, y: from.y + by.y });
  if (!/^[+-]?\d+(px)?$/.test(where)) return undefined;
  return ({ y }) => ({ y: (/^[+-]/.test(where) ? y : 0) + Number.parseInt(where, 10) });
}

const isRelative = (where: string) => /^(up|down|left|right|[+-].*)$/.test(where);

export const scroll: ActionKind = {
  name: 'scroll',
  help: 'Scroll an element into view, or scroll it or the page: up, down, left, right, top, bottom, 800, +200, X,Y. At a point, turn the wheel',
  operands: ['[TARGET]', '[WHERE]'],
  options: ['at', 'with'],
  plan({ optionalOn, value, options: { keys = [] } }) {
    // A lone operand is a direction if it can be one.
    const isWhere = !value && optionalOn !== undefined && moveOf(optionalOn.source) !== undefined;
    const [target, where] = isWhere ? [undefined, optionalOn.source] : [optionalOn, value];
    const move = moveOf(where);
    if (!move && (where || !target)) {
      throw usageError(
        where ? `${quote(where, 40)} is not a place to scroll to` : 'scroll needs a target or a direction',
        'Use up, down, left, right, top, bottom, a position such as 800, or a distance such as +200.',
      );
    }
    const wantsWheel = keys.length > 0 || (target?.point ?? target?.offset) !== undefined;
    if (wantsWheel && !isRelative(where))
      throw usageError('a wheel turns by a distance', 'Use up, down, left, right, or a distance such as +200.');
    return {
      looks: true,
      isGesture: target !== undefined,
      async resolve(actor) {
        const found = target && (await actor.locate(target));
        const inner = found && move && found.frame.children.get(found.node);
        const frame = inner ?? found?.frame ?? (await actor.page.look())[0];
        const { engine } = frame;
        const node = inner ? undefined : found?.node;
        if (found && !(await found.frame.engine.box(found.node)).height) throw new NotYet(`${nameOf(found)} is hidden`);
        const from = await engine.scrollPosition(node);
        const usesWheel =
          move && (wantsWheel || from.wheel === 'only' || (from.wheel === 'first' && isRelative(where)));
        const under = usesWheel ? (found ?? (await middleOf(frame))) : undefined;
        const what = found ? nameOf(found) : 'the page';
        return {
          summary: move
            ? `scrolled ${what} ${/^\D+$/.test(where) ? where : wantsWheel ? `by ${where}` : 'to it'}`
            : `scrolled to ${what}`,
          found: under ?? found,
          async send() {
            const { x, y } = { ...from, ...move?.(from) };
            if (under) await actor.mouse.wheel(under, { x: x - from.x, y: y - from.y }, { keys });
            else {
              await actor.passGate();
              await (move ? engine.scrollTo(node, x, y) : engine.reveal(node as NodeId));
            }
            const to = await (under ? awaitRest(engine, node) : engine.scrollPosition(node));
            const position = /left|right|,$/.test(where)
              ? `${to.x} of ${to.maxX} px across`
              : `${to.y} of ${to.maxY} px`;
            if (to.x !== from.x || to.y !== from.y) return { facts: [{ kind: 'scrolled', position }] };
            // A map or a canvas takes the wheel, and has no position.
            if (!wantsWheel)
              actor.notes.add(under ? 'it turned the wheel, and no scrollbar moved' : `it was at ${position} already`);
            return undefined;
          },
        };
      },
    };
  },
};

async function middleOf(top: Frame): Promise<Found> {
  const { width, height } = await top.engine.environment();
  return spotAt(top, { x: width / 2, y: height / 2 });
}

/** A wheel event is answered before the page has scrolled. */
async function awaitRest(engine: RemoteEngine, node: NodeId | undefined): Promise<ScrollPosition> {
  for (let last: ScrollPosition | undefined, frames = 0; ; frames++) {
    await engine.nextFrame();
    const now = await engine.scrollPosition(node);
    if ((frames > 1 && now.x === last?.x && now.y === last.y) || frames === MAX_GLIDE_FRAMES) return now;
    last = now;
  }
}
