// Opening and closing what a widget shows.
import { hasCode } from '../../contracts/errors.ts';
import type { Found } from '../locator.ts';
import type { Field } from './field.ts';

export async function openPopup({ engine, step }: Field, trigger: Found): Promise<void> {
  await engine.markClosed();
  step.openedPopup = true;
  await step.mouse.click(trigger);
  await step.settle();
}

/**
 * Tries the ways that a person has, until `isOpen` says no. Escape comes last where it might close a dialog too, or
 * throw away a draft that leaving would commit.
 */
export async function closePopup(
  field: Field,
  trigger: Found,
  isOpen: () => Promise<boolean>,
  keepsDraft = false,
): Promise<void> {
  const { step, traits } = field;
  const [cancel, leave] = [() => step.keyboard.press('Escape'), () => field.leave()];
  const toggle = () =>
    step.mouse
      .click(field.part(trigger.node))
      .catch((error) => (hasCode(error, 'refused') ? undefined : Promise.reject(error)));
  for (const way of traits.inDialog
    ? [leave, toggle, cancel]
    : keepsDraft
      ? [leave, cancel, toggle]
      : [cancel, leave, toggle]) {
    if (!(await isOpen())) return;
    await way();
    await step.settle();
  }
  if (await isOpen()) step.notes.add('what it opened would not close');
}
