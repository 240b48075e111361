import { quote } from '../../text/text.ts';
import { isSameValue } from '../../values/same-value.ts';
import { type Adapter, Field } from './field.ts';
import { replaceText } from './text.ts';

/** A grid cell that turns into a field on a click or a double click. */
export const cell: Adapter = {
  fits: ({ inCell, text, opens, role, parts }, verb) =>
    verb === 'fill' && inCell && !text && !opens && parts.length === 0 && !/button|link|checkbox|radio/.test(role),

  async set(field: Field, [value = '']) {
    const { engine, actor, traits, moves } = field;
    field.expect(quote(value, 200), ({ shown }) => ({
      holds: isSameValue(value, shown.join(' '), traits),
      actual: quote(shown.join(' '), 200),
    }));
    const shows = await moves.at(traits.node, { do: 'shows' });
    moves.add(shows);
    if (await field.isAlreadySet()) return;
    field.assertWritable();

    const editor = async () => {
      await actor.settle();
      const focused = await engine.focused();
      const inner = focused && (await Field.of(actor, { ...focused, frame: field.found.frame }));
      return inner?.traits.text && inner.traits.visible && inner.traits.node === focused?.node ? inner : undefined;
    };
    const focusedBefore = (await engine.focused())?.node;
    const isNew = (found: Field | undefined): found is Field =>
      found !== undefined && found.traits.node !== focusedBefore;
    const before = String((await field.read()).shown);
    moves.add({ ...shows, do: 'click' });
    await actor.mouse.click(field.found);
    let opened = await editor();
    // A cell that answers a click by changing would change twice more under a double click.
    if (!isNew(opened) && (actor.hasWritten || String((await field.read()).shown) !== before)) return;
    if (!isNew(opened)) {
      moves.list = [shows, { ...shows, do: 'dblclick' }];
      await actor.mouse.click(field.part(traits.node), { counts: [1, 2] });
      opened = await editor();
    }
    if (!isNew(opened))
      field.refuse('opened no editor on a double click', 'It may be read-only; look for an Edit button.');

    const commit = traits.inForm || opened.traits.multiline ? 'Tab' : 'Enter';
    moves.add({ do: 'fill', on: 'input:focus, textarea:focus' }, { do: 'press', value: commit });
    await replaceText(opened, value);
    await engine.markClosed();
    await actor.keyboard.press(commit);
    // Tab goes on to edit the next cell.
    const next = await editor();
    if (!next?.traits.inCell || next.traits.node === opened.traits.node) return;
    moves.add({ do: 'press', value: 'Escape' });
    if (!(await next.cancel('cell')) || (await editor())) await engine.blur(next.traits.node);
  },
};
