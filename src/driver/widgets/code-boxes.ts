import type { WidgetPart } from '../../contracts/widgets.ts';
import { quote } from '../../text/text.ts';
import type { Adapter, Field } from './field.ts';

/** One box for each character of a code. A single character is for the one box that was named. */
export const codeBoxes: Adapter = {
  fits: ({ parts, text }, _, [value = '']) =>
    parts.length > 1 && parts.every((part) => part.single) && !(text && value.length < 2),

  async set(field: Field, [value = '']) {
    const { actor, traits } = field;
    const { parts } = traits;
    const characters = [...value.replace(/[\s-]/g, '')];
    if (characters.length !== parts.length)
      field.refuse(
        `has ${parts.length} boxes, and the code has ${characters.length} characters`,
        'Give the whole code.',
      );
    const show = (code: string) => (traits.secret ? 'a secret code' : quote(code));
    field.expect(
      show(characters.join('')),
      (_, readings) => {
        const code = readings.map((reading) => reading.value).join('');
        return { holds: code.toLowerCase() === characters.join('').toLowerCase(), actual: show(code) };
      },
      { nodes: parts.map((part) => part.node) },
    );
    await field.moves.addAt((parts[0] as WidgetPart).node, { do: 'spell' }, 'peers');
    if (await field.isAlreadySet()) return;

    field.assertWritable();
    for (const [at, part] of parts.entries()) {
      await field.focus(field.part(part.node));
      await actor.keyboard.selectAll();
      await actor.keyboard.type(characters[at] as string);
    }
  },
};
