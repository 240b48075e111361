import { advise, command } from '../../contracts/advice.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { plural } from '../../text/text.ts';
import type { Manner } from '../input/pointer.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import type { Actor } from '../pipeline/actor.ts';
import type { ActionKind } from './kind.ts';
import { assertTimeToHold } from './manner.ts';

export const click: ActionKind = {
  name: 'click',
  help: 'Click an element or a point',
  operands: ['TARGET'],
  takesSeveral: true,
  switches: { right: 'use the right button' },
  options: ['at', 'with', 'hold', 'times'],
  unlisted: ['force'],
  plan: ({ on, options, switches: { right, force } }) => ({
    looks: right,
    async resolve(actor) {
      assertTimeToHold(options, actor.page.deadline);
      const found = await actor.locate(on);
      const { times, keys, holdMs } = options;
      const manner: Manner = { button: right ? 'right' : 'left', keys, holdMs };
      const done = right
        ? 'right-clicked'
        : holdMs
          ? 'pressed and held'
          : actor.page.tab.hasTouch && !keys?.length
            ? 'tapped'
            : 'clicked';
      return {
        summary: `${done} ${nameOf(found)}${times > 1 ? ` ${times} times` : ''}`,
        found,
        use: right ? 'edit' : 'press',
        times,
        send: () =>
          force
            ? actor.force(() => found.frame.engine.force(found.node, right ? 'right-click' : 'click'))
            : clickTimes(actor, found, times, manner),
      };
    },
  }),
};

/** Each click is aimed and guarded by itself, since the one before may have put another record under the pointer. */
async function clickTimes(actor: Actor, first: Found, times: number, manner: Manner): Promise<void> {
  await actor.mouse.click(first, manner);
  for (let count = 2, found: Found | undefined = first; count <= times; count++) {
    await actor.awaitRender();
    found = await stillThere(found).catch((error) => (hasCode(error, 'lost') ? undefined : Promise.reject(error)));
    if (!found) {
      throw new SurefootError('failed', `${nameOf(first)} changed or went away after ${plural(count - 1, 'click')}`, {
        next: advise`Run ${command('snapshot')} to see what is there now.`,
      });
    }
    await actor.mouse.click(found, { ...manner, counts: [count] });
  }
}

/** The same control after a click, which may have drawn it anew or counted up in its label. */
async function stillThere(found: Found): Promise<Found | undefined> {
  const { frame, node, line } = found;
  const resolved = line.handle ? await frame.engine.resolve(line.handle) : undefined;
  if (resolved && 'node' in resolved) return { ...found, node: resolved.node };
  const now = await frame.engine.describe(node);
  const wordsOf = ({ name, within }: Found['line']) => `${name.replace(/\d+/g, '')} ${within}`;
  return now && wordsOf(now) === wordsOf(line) ? { ...found, line: now } : undefined;
}

export const dblclick: ActionKind = {
  name: 'dblclick',
  help: 'Double-click an element or a point',
  operands: ['TARGET'],
  options: ['at', 'with'],
  unlisted: ['force'],
  plan: ({ on, options: { keys }, switches: { force } }) => ({
    async resolve(actor) {
      const found = await actor.locate(on);
      return {
        summary: `double-clicked ${nameOf(found)}`,
        found,
        use: 'press',
        send: () =>
          force
            ? actor.force(() => found.frame.engine.force(found.node, 'dblclick'))
            : actor.mouse.click(found, { keys, counts: [1, 2] }),
      };
    },
  }),
};

export const hover: ActionKind = {
  name: 'hover',
  help: 'Move the pointer over an element or a point, and leave it there',
  operands: ['TARGET'],
  takesSeveral: true,
  options: ['at', 'with'],
  unlisted: ['force'],
  plan: ({ on, options: { keys }, switches: { force } }) => ({
    looks: true,
    async resolve(actor) {
      const found = await actor.locate(on);
      return {
        summary: `hovered over ${nameOf(found)}`,
        found,
        send: () =>
          force ? actor.force(() => found.frame.engine.force(found.node, 'hover')) : actor.mouse.hover(found, { keys }),
      };
    },
  }),
};
