// A field that makes a tag of whatever is typed and entered, and offers no list.

import { isSameSet } from '../../values/same-value.ts';
import { type Adapter, type Field, quoteAll } from './field.ts';
import { forEachValue } from './moves.ts';
import { replaceText } from './text.ts';

const MARKUP = /(^|[^a-z])(tags?|chips?|tokens?|keywords?)(field|input|box)?([^a-z]|$)/;

export const tags: Adapter = {
  fits: ({ text, opens, markup }, verb) => verb === 'select' && text !== undefined && !opens && MARKUP.test(markup),

  async set(field: Field, values) {
    const { actor, engine, traits, moves } = field;
    const wanted = values.filter(Boolean);
    // What is still in the input has not become a tag.
    const tagsIn = ({ shown, value }: { shown: string[]; value?: string | undefined }) =>
      shown.filter(
        (text) =>
          text !== value &&
          /[\p{L}\p{N}]/u.test(text) &&
          !shown.some((other) => other !== text && text.includes(other) && !wanted.includes(text)),
      );
    field.expect(quoteAll(wanted), (reading) => ({
      holds: isSameSet(tagsIn(reading), wanted),
      actual: quoteAll(tagsIn(reading)),
    }));
    const entering = [await moves.at(traits.node, { do: 'fill' }), { do: 'press', value: 'Enter' } as const];
    moves.add(...forEachValue(entering), await moves.at(traits.node, { do: 'shows' }, 'shell'));
    if (await field.isAlreadySet()) return;
    field.assertWritable();

    for (const value of wanted) {
      if (tagsIn(await field.read()).includes(value)) continue;
      await field.focus();
      await replaceText(field, value);
      await engine.confineEnter();
      await actor.keyboard.press('Enter');
      await actor.settle();
      if (!tagsIn(await field.read()).includes(value)) return;
    }
    const chips = await engine.chips(traits.node);
    if (chips[0]) moves.list?.unshift(await moves.at(chips[0].remove, { do: 'clear' }, 'peers'));
    for (const { text } of chips) {
      const chip = wanted.includes(text)
        ? undefined
        : (await engine.chips(traits.node)).find((each) => each.text === text);
      if (chip) await actor.mouse.click(field.part(chip.remove, text)).then(() => actor.settle());
    }
  },
};
