// Selecting text and pasting it, which leave the user's clipboard alone.
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote, tidy } from '../../text/text.ts';
import { nameOf } from '../locator/locator.ts';
import { NotYet } from '../tab/page.ts';
import { Field } from '../widgets/field.ts';
import { enter, prepareToAppend } from './keys.ts';
import type { ActionKind } from './kind.ts';

export const selectText: ActionKind = {
  name: 'select-text',
  help: "Select an element's text, or the words of it that you give",
  operands: ['TARGET', '[TEXT]'],
  plan: ({ on, value }) => ({
    looks: true,
    async resolve(actor) {
      const found = await actor.locate(on);
      const field = await Field.of(actor, found);
      const { engine } = field;
      const node = field.traits.text === 'input' ? field.traits.node : found.node;
      if (field.traits.secret) field.refuse('holds a secret', 'Use `fill` to replace it.');
      const places = await engine.selectText(node, value, false);
      if (places === 0)
        throw new NotYet(`${nameOf(found)} has no text${value && ` ${quote(value, 80)}`}`, {
          next: advise`Run ${command('snapshot')} to see what it says.`,
        });
      if (places > 1)
        throw new SurefootError('refused', `${nameOf(found)} has ${quote(value, 80)} in ${places} places`, {
          next: 'Give more of the words around it, or a smaller element.',
        });
      return {
        summary: `selected text in ${nameOf(found)}`,
        found,
        async send() {
          await field.reach(found);
          await actor.passGate();
          await engine.selectText(node, value, true);
          // Toolbars for a selection wait for the key or the button that made it to come up.
          await field.releaseKey();
          const read = async (page: typeof actor.page) => {
            const selected = tidy(await page.engineOf(found.frame).selection());
            const holds = selected !== '' && (!value || selected.toLowerCase() === tidy(value).toLowerCase());
            return { holds, actual: holds ? 'the selection' : quote(selected, 120) };
          };
          return { readBack: { expected: 'the selection', read }, readsBackOnce: true };
        },
      };
    },
  }),
};

export const paste: ActionKind = {
  name: 'paste',
  help: 'Paste text into a field, an editor or a grid. To paste what a page has copied, press Control+V',
  operands: ['TARGET', 'TEXT'],
  plan: ({ on, value }) => ({
    async resolve(actor) {
      const field = await Field.of(actor, await actor.locate(on));
      await prepareToAppend(field, value);
      return {
        summary: `pasted into ${field.name}`,
        found: field.found,
        entry: await field.entryOf(field.traits.password ? 'secret' : 'text', value.trim()),
        async send() {
          await (field.traits.text ? enter(field) : actor.mouse.click(field.found));
          // The browser's own part of a paste follows only a trusted event.
          if (!(await field.engine.paste(value)) && field.traits.text) await actor.keyboard.insert(value);
        },
        use: field.traits.text ? 'edit' : 'press',
      };
    },
  }),
};
