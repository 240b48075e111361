import { quote } from '../../contracts/text.ts';
import type { Reading, Traits } from '../../contracts/widgets.ts';
import { charactersOf } from '../input/keyboard.ts';
import type { Adapter, Field } from './field.ts';
import { isSameValue, linesOf, numberIn } from './values.ts';

const MAX_KEYS = 400;

export const text: Adapter = {
  fits: (traits, verb) => verb === 'fill' && traits.text !== undefined && !(traits.readOnly && traits.opens),

  async set(field, [value = '']) {
    const { traits } = field;
    expectText(field, value);
    await typeInto(field, value);
    if (traits.numeric) await leave(field);
  },
};

export function expectText(field: Field, value: string): void {
  const { traits } = field;
  field.expect(traits.secret ? 'the given secret' : quote(value, 200), (reading) => {
    const holds = holdsText(traits, reading, value);
    if (traits.secret) return { holds, actual: holds ? 'the given secret' : 'something else' };
    return {
      holds,
      actual: quote(traits.text === 'proxy' ? (holds ? value : reading.shown.join('\n')) : (reading.value ?? ''), 200),
    };
  });
}

function holdsText(traits: Traits, { value = '', shown }: Reading, wanted: string): boolean {
  if (traits.secret) return value === wanted;
  if (traits.text !== 'proxy') return isSameValue(wanted, value, traits);
  // The drawn text follows a gutter of line numbers.
  const lines = linesOf(wanted);
  const gutter = shown.slice(0, shown.length - lines.length);
  return gutter.every((line) => /^\d+$/.test(line)) && shown.slice(gutter.length).join('\n') === lines.join('\n');
}

/** Replaces the field's text, and leaves the caret in it. The read-back must be set. */
export async function typeInto(field: Field, value: string): Promise<void> {
  const { step, traits } = field;
  field.assertWritable();
  if (!traits.multiline && /[\r\n]/.test(value))
    field.refuse('holds one line, and the text has a line break', 'Leave it out; --submit presses Enter.');
  const text =
    traits.type === 'number' && value !== ''
      ? (numberIn(value) ?? (Number.isFinite(Number(value)) ? value : undefined))
      : value;
  if (text === undefined)
    field.refuse(`takes a number, and ${quote(value, 40)} is not one`, 'Give one such as 1250.5.');

  // The browser's own number input keeps what it is given, and complains. A library's silently clamps it.
  const number = traits.role === 'spinbutton' && traits.type !== 'number' ? Number(numberIn(text)) : Number.NaN;
  if (number < Number(traits.min) || number > Number(traits.max)) {
    field.refuse(`takes only ${traits.min ?? ''}..${traits.max ?? ''}, not ${number}`, 'Give a value in that range.');
  }

  await field.focus();
  const before = await field.value();
  if (before === text && traits.text !== 'proxy') return void step.notes.add('it was so already');
  await (before === '' && traits.text === 'input' ? enterText(field, text) : replaceText(field, text));
  await step.letDraw();
  if (traits.text !== 'input' || text.length > MAX_KEYS || step.hasWritten || (await isSetOrGone(field, text))) return;

  // A scanner's or a tag field clears itself once it has used the text, which must then not be entered again.
  const [word] = text.match(/[\p{L}\p{N}]+/u) ?? [];
  if (word && (await field.engine.sight(word)).anew)
    return void step.notes.add('the page took the text out of the field');

  step.notes.add('the field did not take the text at once, so it was typed key by key');
  await clear(field);
  await step.keyboard.type(text);
}

async function isSetOrGone(field: Field, text: string): Promise<boolean> {
  if ((await field.value()) === text) return true;
  // Keys go where the focus is, and a field that hands it on when it is full has had its text.
  return !(await field.engine.hasFocus(field.traits.node)) || (await field.isSet());
}

/** Types over all that the focused field holds. */
export async function replaceText(field: Pick<Field, 'step' | 'traits'>, text: string): Promise<void> {
  const { keyboard } = field.step;
  await keyboard.selectAll();
  await (text === '' ? keyboard.press('Backspace') : enterText(field, text));
}

async function enterText({ step: { keyboard }, traits }: Pick<Field, 'step' | 'traits'>, text: string): Promise<void> {
  // The last character is a real key. That wakes code which listens only for keys, and shows up a mask that missed the rest.
  const last =
    traits.text === 'editor' || traits.text === 'proxy'
      ? ''
      : (charactersOf(text.slice(-32)).at(-1) ?? '').replace('\n', '');
  if (text.length > last.length) await keyboard.insert(text.slice(0, text.length - last.length));
  await keyboard.type(last);
}

/** A mask that is driven by keys may delete one character at a time, whatever is selected. */
async function clear(field: Field): Promise<void> {
  await field.step.keyboard.selectAll();
  for (let before: string | undefined, presses = 0; presses < MAX_KEYS; presses++) {
    await field.step.keyboard.press('Backspace');
    const value = await field.value();
    if (!value || value === before) return;
    before = value;
  }
}

/** A field that has handed the focus on has been left already. */
export async function leave(field: Field): Promise<void> {
  if (await field.engine.hasFocus(field.traits.node)) await field.leave();
}
