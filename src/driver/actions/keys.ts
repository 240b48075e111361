import { quote } from '../../contracts/text.ts';
import { parseChord } from '../input/keys.ts';
import { type Found, nameOf } from '../locator.ts';
import type { Page } from '../page.ts';
import { Field } from '../widgets/field.ts';
import type { ActionKind } from './kind.ts';

/** The element that has the focus, in whichever frame. */
export async function focusedIn(page: Page): Promise<Found | undefined> {
  let [frame] = await page.look();
  for (;;) {
    const focused = await frame.engine.focused();
    const child = focused && frame.children.get(focused.node);
    if (!child) return focused && { ...focused, frame };
    frame = child;
  }
}

export const press: ActionKind = {
  name: 'press',
  help: 'Press a key or a chord, such as Enter or Control+A, where the focus is',
  operands: ['KEY'],
  plan({ value }) {
    const chord = parseChord(value);
    const { key } = chord.key;
    return {
      async perform(step) {
        const focused = await focusedIn(step.page);
        const traits = await focused?.frame.engine.traits(focused.node);
        if (focused) step.about(focused, key === 'Enter' ? 'enter' : key === ' ' && !traits?.text ? 'press' : 'edit');
        const name =
          traits?.secret && key.length === 1
            ? 'a key'
            : key === ' '
              ? 'Space'
              : key.length > 1
                ? [...chord.modifiers, key].join('+')
                : quote(value);
        step.summary = `pressed ${name}${focused ? ` in ${nameOf(focused)}` : ''}`;
        await step.keyboard.press(chord);
      },
    };
  },
};

export const type: ActionKind = {
  name: 'type',
  help: 'Type key by key, after what a field holds. To set a value, use fill',
  operands: ['TARGET', 'TEXT'],
  plan: ({ on, value }) => ({
    async perform(step) {
      const use = /[\r\n]/.test(value) ? 'enter' : 'edit';
      const field = await Field.of(step, await step.subject(on, use), use);
      step.summary = `typed into ${field.name}`;
      field.assertWritable();
      const hadFocus = (await field.engine.focused())?.node === field.traits.node;
      await field.focus();
      // Focus alone leaves the caret at the start.
      if (!hadFocus && field.traits.text)
        await step.keyboard.press(field.traits.multiline ? 'Control+End' : 'End', ['moveToEndOfDocument']);
      await step.keyboard.type(value);
    },
  }),
};
