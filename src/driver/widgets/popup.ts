// Opening and closing what a widget shows.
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
export async function closePopup(field: Field, isOpen: () => Promise<boolean>, keepsDraft = false): Promise<void> {
  const { step, traits } = field;
  for (const key of traits.inDialog || keepsDraft ? ['Tab', 'Escape'] : ['Escape', 'Tab']) {
    if (!(await isOpen())) return;
    await (key === 'Tab' ? field.leave() : step.keyboard.press(key));
    await step.settle();
  }
}
