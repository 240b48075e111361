import { quote } from '../../contracts/text.ts';
import { type Adapter, Field } from './field.ts';
import { replaceText } from './text.ts';
import { isSameValue } from './values.ts';

/** A grid cell that turns into a field on a double click. */
export const cell: Adapter = {
  fits: ({ inCell, text, opens, role, parts }, verb) =>
    verb === 'fill' && inCell && !text && !opens && parts.length === 0 && !/button|link|checkbox|radio/.test(role),

  async set(field: Field, [value = '']) {
    const { engine, step, traits } = field;
    field.expect(quote(value, 200), ({ shown }) => ({
      holds: isSameValue(value, shown.join(' '), traits),
      actual: quote(shown.join(' '), 200),
    }));
    if (await field.isAlreadySet()) return;
    field.assertWritable();

    const editor = async () => {
      await step.settle();
      const focused = await engine.focused();
      const inner = focused && (await Field.of(step, { ...focused, frame: field.found.frame }));
      return inner?.traits.text && inner.traits.visible && inner.traits.node === focused?.node ? inner : undefined;
    };
    const focusedBefore = (await engine.focused())?.node;
    await step.mouse.click(field.found, { count: 2 });
    const opened = await editor();
    if (!opened || opened.traits.node === focusedBefore)
      field.refuse('opened no editor on a double click', 'It may be read-only; look for an Edit button.');

    await replaceText(opened, value);
    await step.keyboard.press(traits.inForm || opened.traits.multiline ? 'Tab' : 'Enter');
    // Tab goes on to edit the next cell.
    const next = await editor();
    if (next?.traits.inCell && next.traits.node !== opened.traits.node) await step.keyboard.press('Escape');
  },
};
