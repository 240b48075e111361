import type { WidgetPart } from '../../contracts/widgets.ts';
import { isSameSet, optionsNamed } from '../../values/same-value.ts';
import { type Adapter, type Field, quoteAll } from './field.ts';

/** Options that are all on the page already: radio buttons, checkboxes, tabs, an open list. */
export const choices: Adapter = {
  fits: ({ parts, opens }) =>
    !opens && parts.length > 0 && parts.every((part) => /^(radio|checkbox|switch|option|tab)$/.test(part.role)),

  async set(field: Field, values) {
    const { actor, traits } = field;
    const parts = traits.parts.map((part) => ({ ...part, lines: [part.name] }));
    const multiple = traits.multiple || parts.every((part) => /checkbox|switch/.test(part.role));
    if (values.length > 1 && !multiple) field.refuse('takes one value', 'Give only one.');
    const offered = parts.filter((part) => !part.disabled).map((part) => part.name);
    const wanted = values
      .filter((value) => value !== '' || !multiple)
      .map((value) => {
        const [part, another] = optionsNamed(parts, value);
        if (!part || another || part.disabled)
          field.refuseChoice(value, !part ? 'missing' : another ? 'ambiguous' : 'disabled', offered);
        return part;
      });
    const labels = wanted.map((part) => part.name);
    field.expect(
      quoteAll(labels),
      (_, readings) => {
        const chosen = parts.filter((_part, at) => readings[at]?.checked).map((part) => part.name);
        return { holds: isSameSet(chosen, labels), actual: quoteAll(chosen) };
      },
      { nodes: parts.map((part) => part.node) },
    );
    await noteMoves(
      field,
      multiple,
      labels.some((label, at) => label !== values[at]),
    );
    if (await field.isAlreadySet()) return;

    for (const part of multiple ? parts : wanted) {
      const isChosen = (await field.engine.read(part.node)).checked === true;
      if (isChosen !== wanted.includes(part) && !part.disabled)
        await actor.mouse.click(field.part(part.node, part.name));
    }
  },
};

async function noteMoves({ moves, traits }: Field, multiple: boolean, loosely: boolean): Promise<void> {
  const { node, role } = traits.parts[0] as WidgetPart;
  const pick = await moves.at(node, { do: 'pick', each: true, loosely }, 'peers');
  if (multiple) await moves.addAt(node, { do: 'clear', value: role === 'option' ? 'selected' : 'checked' }, 'peers');
  moves.add(pick, ...(/^(option|tab)$/.test(role) ? [] : [{ ...pick, do: 'ticks' as const, each: undefined }]));
}
