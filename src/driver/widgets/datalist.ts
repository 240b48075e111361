import { optionsNamed } from '../../values/same-value.ts';
import type { Adapter, Field } from './field.ts';
import { expectText, leave, typeInto } from './text.ts';

/** The browser draws a datalist's suggestions outside the page. Choosing one only fills in its value. */
export const datalist: Adapter = {
  fits: ({ hasDatalist }, verb) => hasDatalist && verb === 'select',

  async set(field: Field, [value = '', ...others]) {
    if (others.length > 0) field.refuse('takes one value', 'Give only one.');
    const { options } = await field.engine.options(field.traits.node);
    const option = options.find((each) => each.value === value) ?? optionsNamed(options, value)[0];
    const text =
      option?.value ??
      field.refuseChoice(
        value,
        'missing',
        options.map(({ lines }) => lines.join(' ')),
      );
    field.moves.add({ do: 'fill', value: text === value ? undefined : text });
    expectText(field, text);
    await typeInto(field, text);
    await leave(field);
  },
};
