import type { Traits } from '../../contracts/widgets.ts';
import { type Field, quoteAll } from './field.ts';

export const isToggle = ({ role }: Traits) => /checkbox|radio|switch/.test(role);

const word = (checked: boolean | 'mixed' | undefined) =>
  checked === 'mixed' ? checked : checked ? 'checked' : 'unchecked';

export async function setChecked(field: Field, wanted: boolean, force = false): Promise<void> {
  const { actor, traits } = field;
  const { checked } = await field.read();
  if (checked === undefined && !isToggle(traits)) {
    if (traits.parts.length === 0)
      field.refuse('has no checked state to read', 'Use `click`, and look at what changes.');
    field.refuse(
      `holds several controls: ${quoteAll(traits.parts.map((part) => part.name))}`,
      'Target one of them, or use `select` with their labels.',
    );
  }
  field.expect(word(wanted), (reading) => ({
    holds: (reading.checked ?? false) === wanted,
    actual: word(reading.checked),
  }));
  if (await field.isAlreadySet()) return;
  if (!wanted && traits.role.endsWith('radio'))
    field.refuse('cannot be turned off by itself', 'Check another button of its group.');
  if (traits.readOnly) field.assertWritable();

  if (force) return actor.force(() => field.engine.force(traits.node, 'click'));
  await actor.mouse.click(field.found);
  if (checked !== 'mixed') return;
  // From the mixed state, one click leads to either of the others.
  await actor.settle();
  if ((await field.read()).checked === !wanted) await actor.mouse.click(field.part(traits.node));
}
