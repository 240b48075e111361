import { advise, flag } from '../../contracts/advice.ts';
import type { Option } from '../../contracts/widgets.ts';
import { plural, quote } from '../../text/text.ts';
import { isSameSet, optionsNamed } from '../../values/same-value.ts';
import { NotYet } from '../tab/page.ts';
import { type Adapter, type Field, quoteAll } from './field.ts';

export const nativeSelect: Adapter = {
  fits: ({ tag, standIn }) => tag === 'select' && standIn === undefined,
  set(field, values) {
    field.moves.add({ do: 'select' });
    return setNativeSelect(field, values);
  },
};

/** With `byIndex`, the values are positions, from 0. */
export async function setNativeSelect(field: Field, values: string[], { byIndex = false, force = false } = {}) {
  const { engine, traits, actor } = field;
  if (traits.tag !== 'select')
    field.refuse('is not a <select>', advise`Leave out ${flag('by-index')} and ${flag('force')}.`);
  if (values.length > 1 && !traits.multiple) field.refuse('takes one value', 'Give only one.');
  const { options } = await engine.options(traits.node);
  // A dependent select is empty, but for a prompt, until its options have been fetched.
  if (
    options.length < 2 &&
    !byIndex &&
    !values.every((value) => optionsNamed(options, value).length > 0 || options[0]?.value === value)
  ) {
    throw new NotYet(`${field.name} has no options yet`, { next: 'Fill in the field that it depends on first.' });
  }
  const wanted =
    values.length === 1 && values[0] === '' && traits.multiple
      ? []
      : values.map((value) => (byIndex ? optionAt : optionFor)(field, options, value));
  const labels = wanted.map(({ lines }) => lines.join(' '));
  field.expect(
    quoteAll(labels),
    ({ chosen = [] }) => ({
      holds: isSameSet(chosen, labels),
      actual: quoteAll(chosen),
    }),
    { ownValue: true },
  );
  if (options.every((option) => option.selected === wanted.includes(option)))
    return void actor.notes.add('it was so already');

  const choose = () =>
    engine.setOptions(
      traits.node,
      wanted.map((option) => option.node),
    );
  if (force) return actor.force(choose);
  await field.focus();
  await choose();
  await field.releaseKey();
}

function optionAt(field: Field, options: Option[], index: string): Option {
  const option = /^\d+$/.test(index) ? options[Number(index)] : undefined;
  if (option && !option.disabled) return option;
  field.refuse(
    `has no option to choose at ${quote(index, 20)}`,
    `Count its ${plural(options.length, 'option')} from 0.`,
  );
}

/** By label, as a person would; by value only if no label fits. */
function optionFor(field: Field, options: Option[], value: string): Option {
  const named = optionsNamed(options, value);
  const matches = named.length > 0 ? named : options.filter((option) => option.value === value);
  const usable = matches.filter((option) => !option.disabled);
  const labels = options.filter((option) => !option.disabled).map(({ lines }) => lines.join(' '));
  if (new Set(usable.map((option) => option.value)).size > 1) {
    field.refuseChoice(
      value,
      'ambiguous',
      usable.map((option) => option.value ?? ''),
    );
  }
  return usable[0] ?? field.refuseChoice(value, matches.length > 0 ? 'disabled' : 'missing', labels);
}
