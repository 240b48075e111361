import { SurefootError } from '../../contracts/errors.ts';
import type { ScrollPosition } from '../../contracts/widgets.ts';
import { quote } from '../../text/text.ts';
import { nameOf } from '../locator/locator.ts';
import { NotYet } from '../tab/page.ts';
import type { ActionKind } from './kind.ts';

type Move = (from: ScrollPosition) => { x?: number; y?: number };

/** The share of the viewport that one step scrolls, so that the two views overlap. */
const PAGE = 0.9;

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
  if (!/^[+-]?\d+(px)?$/.test(where)) return undefined;
  return ({ y }) => ({ y: (/^[+-]/.test(where) ? y : 0) + Number.parseInt(where, 10) });
}

export const scroll: ActionKind = {
  name: 'scroll',
  help: 'Scroll an element into view, or scroll it or the page: up, down, left, right, top, bottom, 800, +200, X,Y',
  operands: ['[TARGET]', '[WHERE]'],
  plan({ optionalOn, value }) {
    // A lone operand is a direction if it can be one.
    const isWhere = !value && optionalOn !== undefined && moveOf(optionalOn.source) !== undefined;
    const [target, where] = isWhere ? [undefined, optionalOn.source] : [optionalOn, value];
    const move = moveOf(where);
    if (!move && (where || !target)) {
      throw new SurefootError(
        'usage',
        where ? `${quote(where, 40)} is not a place to scroll to` : 'scroll needs a target or a direction',
        {
          next: 'Use up, down, left, right, top, bottom, a position such as 800, or a distance such as +200.',
        },
      );
    }
    return {
      looks: true,
      async resolve(actor) {
        const found = target && (await actor.locate(target));
        const inner = found && move && found.frame.children.get(found.node);
        const { engine } = inner ?? found?.frame ?? (await actor.page.look())[0];
        const node = inner ? undefined : found?.node;
        if (found && !(await found.frame.engine.box(found.node)).height) throw new NotYet(`${nameOf(found)} is hidden`);
        const from = await engine.scrollPosition(node);
        const what = found ? nameOf(found) : 'the page';
        return {
          summary: move ? `scrolled ${what} ${/^\D+$/.test(where) ? where : 'to it'}` : `scrolled to ${what}`,
          found,
          async send() {
            await actor.passGate();
            if (move) {
              const { x, y } = { ...from, ...move(from) };
              await engine.scrollTo(node, x, y);
            } else if (found) await engine.reveal(found.node);

            const to = await engine.scrollPosition(node);
            const position = /left|right|,$/.test(where)
              ? `${to.x} of ${to.maxX} px across`
              : `${to.y} of ${to.maxY} px`;
            if (to.x !== from.x || to.y !== from.y) return { facts: [{ kind: 'scrolled', position }] };
            actor.notes.add(`it was at ${position} already`);
            return undefined;
          },
        };
      },
    };
  },
};
