// Opening and closing what a widget shows.
import type { Found } from '../locator.ts';
import type { Field } from './field.ts';

export async function openPopup({ engine, step }: Field, trigger: Found): Promise<void> {
  await engine.markClosed();
  await step.mouse.click(trigger);
  await step.settle();
}

/** Tries the ways that a person has, until `isOpen` says no. Inside a dialog, Escape might close the dialog too. */
export async function closePopup({ step, traits }: Field, isOpen: () => Promise<boolean>): Promise<void> {
  for (const key of traits.inDialog ? ['Tab', 'Escape'] : ['Escape', 'Tab', 'Tab']) {
    if (!(await isOpen())) return;
    await step.keyboard.press(key);
    await step.settle();
  }
}
