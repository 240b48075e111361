// Opening and closing what a widget shows.

import { hasCode } from '../../contracts/errors.ts';
import type { Move } from '../../contracts/moves.ts';
import type { Found } from '../locator/locator.ts';
import type { Field } from './field.ts';

export const TAB: Move = { do: 'press', value: 'Tab' };

/** Returns the move that it made, as closing does. */
export async function openPopup({ engine, actor, progress, moves }: Field, trigger: Found): Promise<Move> {
  const [, opening] = await Promise.all([engine.markClosed(), moves.at(trigger.node, { do: 'click' }, 'surface')]);
  progress.openedPopup = true;
  await actor.mouse.click(trigger);
  await actor.settle();
  return opening;
}

export async function closePopup(
  field: Field,
  trigger: Found,
  isOpen: () => Promise<boolean>,
  keepsDraft = false,
): Promise<Move[]> {
  const closing = await tryClosing(field, trigger, isOpen, keepsDraft);
  if (!closing) field.actor.notes.add('what it opened would not close');
  return closing ?? [];
}

/**
 * Tries each way of closing a popup until `isOpen` is false. Escape comes late, since it may also close a dialog around
 * the form. Tab comes late, since it may choose an option, but first with `keepsDraft`, to commit what was typed.
 * Returns the moves that closed it, and nothing if it is still open.
 */
export async function tryClosing(
  field: Field,
  trigger: Found,
  isOpen: () => Promise<boolean>,
  keepsDraft = false,
): Promise<Move[] | undefined> {
  const { engine, actor, moves } = field;
  let hasBlurred = false;
  const blur = async () => {
    await actor.passGate();
    hasBlurred = await engine.blur(trigger.node);
  };
  const refocus = async () => {
    if (hasBlurred && !(await engine.focused())) await engine.focus(trigger.node);
  };
  const cancel = () => refocus().then(() => field.cancel('popup', trigger.node));
  const leave = () => refocus().then(() => field.leave());
  // Some close only when another control gets the focus.
  const moveOn = () => field.focus(trigger).then(() => actor.keyboard.press('Tab'));
  const toggle = () =>
    actor.mouse
      .click(field.part(trigger.node))
      .catch((error) => (hasCode(error, 'refused') ? undefined : Promise.reject(error)));
  if (!(await isOpen())) return [];
  // A click among chosen values may remove one.
  const hasChips = (await engine.chips(trigger.node)).length > 0;
  const ways = keepsDraft
    ? [leave, toggle, cancel, moveOn]
    : hasChips
      ? [blur, cancel, leave, toggle]
      : [blur, toggle, cancel, leave];
  for (const way of ways) {
    await way();
    await actor.settle();
    if (await isOpen()) continue;
    const commit = keepsDraft && way !== leave ? [TAB] : [];
    if (way === leave) return [TAB];
    if (way === cancel) return [...commit, { do: 'press', value: 'Escape' }];
    if (way === toggle) return [...commit, await moves.at(trigger.node, { do: 'click' }, 'surface')];
    return way === blur ? [{ do: 'blur' }] : [await moves.at(trigger.node, { do: 'focus' }), TAB];
  }
  return undefined;
}
