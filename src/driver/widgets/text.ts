import { advise, flag } from '../../contracts/advice.ts';
import type { Move } from '../../contracts/moves.ts';
import type { FieldState, Traits } from '../../contracts/widgets.ts';
import { quote } from '../../text/text.ts';
import { numberIn } from '../../values/numbers.ts';
import { isDrawnExactly, isSameValue, linesOf } from '../../values/same-value.ts';
import { charactersOf } from '../input/keyboard.ts';
import type { Adapter, Field } from './field.ts';
import { closePopup, TAB } from './popup.ts';

const MAX_KEYS = 400;
/** What sets off an editor's indenting, or its closing of brackets and quotes. */
const TRIGGERS_AUTOFORMAT = /[\n([{<"'`]|^\s/;
const STARTS_AS_DATE = /^\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b/;

export const text: Adapter = {
  fits: (traits, verb) => verb === 'fill' && traits.text !== undefined && !(traits.readOnly && traits.opens),

  async set(field, [value = '']) {
    const { traits, engine } = field;
    const mayOpenCalendar = !traits.multiline && (value === '' || STARTS_AS_DATE.test(value));
    if (mayOpenCalendar) await engine.markClosed();
    expectText(field, value);
    const how = await typeInto(field, value);
    if (traits.text === 'proxy') await readByCopying(field, value);
    const closing = mayOpenCalendar ? await closeCalendar(field) : [];
    if (traits.numeric) await leave(field);
    const moves = movesFor(traits, how, closing);
    if (moves) field.moves.add(...moves);
  },
};

/** A plain field has none. */
function movesFor(traits: Traits, how: 'paste' | 'type' | undefined, closing: Move[]): Move[] | undefined {
  if (traits.code) return [{ do: 'paste' }];
  const entering: Move = { do: how ?? 'fill' };
  if (traits.text === 'editor') return [entering, { do: 'shows' }];
  if (traits.numeric && traits.type !== 'number') return [entering, ...closing, TAB];
  if (how === 'type' && !traits.secret) return [entering, ...closing, { do: 'holds', loosely: true }];
  return how || closing.length > 0 ? [entering, ...closing] : undefined;
}

/** An editor draws only the lines in view, in any order, and wraps them. Asked to copy, it gives all of its text as it is. */
async function readByCopying(field: Field, value: string): Promise<void> {
  const { actor, engine, progress } = field;
  await actor.settle();
  if (await field.isSet()) return;
  await actor.keyboard.selectAll();
  await actor.awaitRender();
  const held = await engine.copy();
  await actor.keyboard.press('ArrowRight');
  if (held === undefined) return;
  const lines = (text: string) => text.replace(/\r\n/g, '\n').trimEnd();
  const reading = {
    holds: lines(held) === lines(value),
    actual: quote(lines(held) === lines(value) ? value : held, 200),
  };
  progress.readBack = { expected: quote(value, 200), read: async () => reading };
}

/** Closes a calendar that typing has opened, since it would cover the controls below. */
async function closeCalendar(field: Field): Promise<Move[]> {
  const isOpen = async () => (await field.engine.calendar(field.traits.node)) !== undefined;
  await field.actor.settle();
  if (!(await isOpen())) return [];
  field.progress.openedPopup = true;
  return closePopup(field, field.found, isOpen, true);
}

export function expectText(field: Field, value: string): void {
  const { traits } = field;
  field.expect(
    traits.secret ? 'the given secret' : quote(value, 200),
    (reading) => {
      const holds = holdsText(traits, reading, value);
      if (traits.secret) return { holds, actual: holds ? 'the given secret' : 'something else' };
      return {
        holds,
        actual: quote(traits.text === 'proxy' ? (holds ? value : drawnText(reading)) : (reading.value ?? ''), 200),
      };
    },
    { ownValue: traits.text === 'input' },
  );
}

/** Without the gutter's numbers, which would push the text itself out of a reply. */
function drawnText({ drawn = '' }: FieldState): string {
  return drawn
    .replace(/\u00a0/g, ' ')
    .replace(/^(\s*\d+\n)+/, '')
    .trimEnd();
}

function holdsText(traits: Traits, { value = '', shown, drawn = '' }: FieldState, wanted: string): boolean {
  if (traits.password) return value === wanted;
  if (traits.text !== 'proxy') return isSameValue(wanted, value, traits);
  // The drawn text follows a gutter of line numbers.
  const lines = linesOf(wanted);
  const gutter = shown.slice(0, shown.length - lines.length);
  return (
    gutter.every((line) => /^\d+$/.test(line)) &&
    shown.slice(gutter.length).join('\n') === lines.join('\n') &&
    isDrawnExactly(wanted, drawn)
  );
}

/** Replaces the field's text, and leaves the caret in it. The read-back must be set. Says so if inserting it would not do. */
export async function typeInto(field: Field, value: string): Promise<'paste' | 'type' | undefined> {
  const { actor, traits } = field;
  field.assertWritable();
  if (!traits.multiline && /[\r\n]/.test(value))
    field.refuse(
      'holds one line, and the text has a line break',
      advise`Leave it out; ${flag('submit')} presses Enter.`,
    );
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
  if (before === text && traits.text !== 'proxy') return void actor.notes.add('it was so already');
  if (traits.code && TRIGGERS_AUTOFORMAT.test(text) && (await pasteOver(field, text))) return 'paste';
  await (before === '' && traits.text === 'input' ? enterText(field, text) : replaceText(field, text));
  // The browser's own number input has no mask that would want keys, and leaving it lets the page draw.
  if (traits.type === 'number' && (await field.value()) === text) return;
  await actor.awaitRender();
  if (traits.keepsSpace && !traits.code && (await wasRespaced(field, text)))
    return (await pasteOver(field, text)) ? 'paste' : undefined;
  if (traits.text !== 'input' || text.length > MAX_KEYS || actor.hasWritten) return;
  if ((await field.value()) === text) return;
  // Keys go where the focus is, and a field that hands it on when it is full has had its text.
  if (!(await field.engine.hasFocus(traits.node))) return;
  // It has the text in a form of its own, and such a mask may miss what comes without keys.
  if (await field.isSet()) return 'type';

  // A barcode or tag field clears itself once it has used the text, which must then not be entered again.
  const [word] = text.match(/[\p{L}\p{N}]+/u) ?? [];
  if (word && (await field.engine.searchText(word)).anew)
    return void actor.notes.add('the page took the text out of the field');

  actor.notes.add('the field did not take the text at once, so it was typed key by key');
  await clear(field);
  await actor.keyboard.type(text);
  return 'type';
}

/** An editor reworks what is typed or inserted, and takes a paste as it is. Says whether the paste was taken. */
async function pasteOver(field: Field, text: string): Promise<boolean> {
  const { engine, actor } = field;
  const content = async () => {
    const { drawn, value } = await field.read();
    return drawn ?? value;
  };
  const before = await content();
  await actor.keyboard.selectAll();
  await actor.passGate();
  if (!(await engine.paste(text))) return false;
  await actor.settle();
  // A page that forbids pasting cancels the event just as one that takes it does.
  return (await content()) !== before || actor.hasWritten || (await field.isSet());
}

/** Whether the field has the text, with white space of its own. */
async function wasRespaced({ engine, traits }: Field, text: string): Promise<boolean> {
  const value = (await engine.value(traits.node)) ?? '';
  return isSameValue(text, value, { multiline: true }) && !isSameValue(text, value, traits);
}

/** Types over all that the focused field holds. */
export async function replaceText(field: Pick<Field, 'actor' | 'traits'>, text: string): Promise<void> {
  const { keyboard } = field.actor;
  await keyboard.selectAll();
  await (text === '' ? keyboard.press('Backspace') : enterText(field, text));
}

async function enterText(
  { actor: { keyboard }, traits }: Pick<Field, 'actor' | 'traits'>,
  text: string,
): Promise<void> {
  // The last character is sent as a real key, for code that listens only to keys, and to expose a mask that missed the
  // rest.
  const last =
    traits.text === 'editor' || traits.text === 'proxy'
      ? ''
      : (charactersOf(text.slice(-32)).at(-1) ?? '').replace('\n', '');
  if (text.length > last.length) await keyboard.insert(text.slice(0, text.length - last.length));
  await keyboard.type(last);
}

/** A mask that is driven by keys may delete one character at a time, whatever is selected. */
async function clear(field: Field): Promise<void> {
  await field.actor.keyboard.selectAll();
  for (let before: string | undefined, presses = 0; presses < MAX_KEYS; presses++) {
    await field.actor.keyboard.press('Backspace');
    const value = await field.value();
    if (!value || value === before) return;
    before = value;
  }
}

/** A field that has handed the focus on has been left already. */
export async function leave(field: Field): Promise<void> {
  if (await field.engine.hasFocus(field.traits.node)) await field.leave();
}
