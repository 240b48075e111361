import type { Fact } from '../../contracts/facts.ts';
import { quote } from '../../text/text.ts';
import { parseChord } from '../input/keys.ts';
import { type Found, nameOf } from '../locator/locator.ts';
import type { Page } from '../tab/page.ts';
import { Field } from '../widgets/field.ts';
import type { ActionKind } from './kind.ts';
import { announceTyping, assertNoStoredSecret } from './secret.ts';

/** The element that has the focus, in whichever frame. */
async function focusedIn(page: Page): Promise<Found | undefined> {
  let [frame] = await page.look();
  for (;;) {
    const focused = await frame.engine.focused();
    const child = focused && frame.children.get(focused.node);
    if (!child) return focused && { ...focused, frame };
    frame = child;
  }
}

async function focusFacts(page: Page, before: Found | undefined): Promise<Fact[]> {
  const now = await page.retry(() => focusedIn(page));
  if (!now || before?.frame.world.ended) return [];
  const moved = now.node !== before?.node || now.frame.world !== before.frame.world;
  return moved ? [{ kind: 'remark', text: `the focus is on ${page.format(now.frame, now.line)}` }] : [];
}

/** Focus alone would leave the caret at the start. */
export async function enter(field: Field): Promise<void> {
  const { node, text, multiline } = field.traits;
  const hadFocus = await field.engine.hasFocus(node);
  await field.focus();
  if (!hadFocus && text) await field.actor.keyboard.press(multiline ? 'Control+End' : 'End', ['moveToEndOfDocument']);
}

/** Refuses a field that takes no text or holds a stored secret, and announces `text` before any of it is sent. */
export async function prepareToAppend(field: Field, text: string): Promise<void> {
  field.assertWritable();
  assertNoStoredSecret(field.traits);
  await announceTyping(field, text, 'appends');
}

export const press: ActionKind = {
  name: 'press',
  help: 'Press a key or a chord, such as Enter or ControlOrMeta+A, where the focus is',
  operands: ['KEY'],
  operandFlag: { name: 'on', operand: 'TARGET', help: 'give this element the focus first' },
  plan({ value, optionalOn }) {
    const chord = parseChord(value);
    const { key } = chord.key;
    const spelled = key === ' ' ? 'Space' : key.length > 1 ? [...chord.modifiers, key].join('+') : quote(value);
    return {
      async resolve(actor) {
        const chosen = optionalOn && (await Field.of(actor, await actor.locate(optionalOn)));
        const focused = chosen ? chosen.found : await focusedIn(actor.page);
        const traits = await focused?.frame.engine.traits(focused.node);
        if (!/^(Enter|Tab|Escape)$/.test(key)) assertNoStoredSecret(traits);
        if (focused && traits?.secret && value.length === 1)
          await announceTyping(await Field.of(actor, focused), value, 'appends');
        return {
          summary: `pressed ${traits?.secret && key.length === 1 ? 'a key' : spelled}${focused ? ` in ${nameOf(focused)}` : ''}`,
          found: focused,
          use: key === 'Enter' ? 'enter' : key === ' ' && !traits?.text ? 'press' : 'edit',
          progress: { afterwards: () => focusFacts(actor.page, focused) },
          async send() {
            if (chosen) await enter(chosen);
            await actor.keyboard.press(chord);
          },
        };
      },
    };
  },
};

export const type: ActionKind = {
  name: 'type',
  help: 'Type key by key, after what a field holds. To set a value, use fill',
  operands: ['TARGET', 'TEXT'],
  plan: ({ on, value }) => ({
    async resolve(actor) {
      const field = await Field.of(actor, await actor.locate(on));
      await prepareToAppend(field, value.replace(/[\r\n]+$/, ''));
      return {
        summary: `typed into ${field.name}`,
        found: field.found,
        use: /[\r\n]/.test(value) ? 'enter' : 'edit',
        entry: await field.entryOf(field.traits.password ? 'secret' : 'text', value.trim()),
        async send() {
          await enter(field);
          await actor.keyboard.type(value);
        },
      };
    },
  }),
};
