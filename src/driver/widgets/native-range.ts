import { hasCode } from '../../contracts/errors.ts';
import type { Field } from './field.ts';

/** Moves a focused range input, and lets go of it as a person does: an application may take the value only then. */
export async function slideTo(field: Field, value: string): Promise<void> {
  const { engine, actor, traits } = field;
  const direction = Number(value) > Number(await field.value()) ? 1 : -1;
  const press = async (stepping: -1 | 0 | 1) => {
    await engine.slideOnKey(traits.node, value, stepping);
    await actor.keyboard.press(direction > 0 ? 'ArrowUp' : 'ArrowDown');
    await actor.settle();
  };
  const hasSteps = traits.step?.toLowerCase() !== 'any';
  if (hasSteps) await press(direction);
  // A page that has its own idea of the keys has one of the pointer too, and would move the thumb under it.
  if (hasSteps && (await field.value()) !== value) return press(0);
  if (!hasSteps) await press(0);
  if (actor.hasWritten || !traits.visible) return;

  // Nothing shows whether the page has heard the key, and some listen only to the pointer.
  await engine.pinThumb(traits.node, true);
  try {
    await actor.mouse.click(field.part(traits.node));
  } catch (error) {
    if (!hasCode(error, 'refused')) throw error;
  }
  await engine.pinThumb(traits.node, false);
  if ((await field.value()) !== value) await press(0);
}
