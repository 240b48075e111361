import { hasCode } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { parseDate } from '../../values/dates.ts';
import { isoOf } from '../../values/days.ts';
import { parseTime } from '../../values/times.ts';
import type { Adapter, Field } from './field.ts';
import { leave } from './text.ts';

const EXAMPLES: Record<string, string> = {
  date: '2031-03-14',
  time: '16:45',
  'datetime-local': '2031-03-14T16:45',
  month: '2031-03',
  week: '2031-W11',
  color: '#1a2b3c',
  range: '40',
};

/** Inputs whose picker is the browser's own. */
export const nativePicker: Adapter = {
  fits: ({ type }) => Object.hasOwn(EXAMPLES, type),

  async set(field: Field, [given = '']) {
    const { engine, traits } = field;
    const { type, min, max } = traits;
    const asked = inputForm(type, given.trim());
    const value = await engine.normalise(traits.node, asked);
    if (type === 'range' && (asked === '' || Number(value) !== Number(asked))) {
      field.refuse(
        `goes from ${min} to ${max} in steps of ${traits.step ?? 1}, and cannot be ${quote(given, 40)}`,
        'Give a value that it can take.',
      );
    }
    if ((asked !== '' && value === '') || (type === 'color' && value !== asked.toLowerCase())) {
      field.refuse(
        `cannot read ${quote(given, 40)}${parseDate(given) === 'ambiguous' ? ', whose day and month could be either way round' : ''}`,
        `Write it as ${EXAMPLES[type]}.`,
      );
    }
    if (type !== 'range' && value && ((min && value < min) || (max && value > max))) {
      field.refuse(`takes only ${min ?? ''}..${max ?? ''}, not ${quote(given, 40)}`, 'Give a value in that range.');
    }
    if (value !== given) field.moves.add({ do: 'fill', value });
    field.expect(quote(value), (reading) => ({ holds: reading.value === value, actual: quote(reading.value ?? '') }));
    if (await field.isAlreadySet()) return;

    field.assertWritable();
    await field.focus();
    if (type === 'range') return slideTo(field, value);
    await engine.setValue(traits.node, value);
    await field.releaseKey();
    await leave(field);
  },
};

function inputForm(type: string, text: string): string {
  const date = type === 'date' ? parseDate(text) : undefined;
  if (typeof date === 'object') return isoOf(date);
  const time = type === 'time' && /m$|^\d:/i.test(text) ? parseTime(text) : undefined;
  return time ? [time.hour, time.minute].map((part) => String(part).padStart(2, '0')).join(':') : text;
}

/** Moves a focused range input, and lets go of it as a person does: an application may take the value only then. */
async function slideTo(field: Field, value: string): Promise<void> {
  const { engine, actor, traits } = field;
  const direction = Number(value) > Number(await field.value()) ? 1 : -1;
  const press = async (stepping: -1 | 0 | 1) => {
    await engine.slideOnKey(traits.node, value, stepping);
    await actor.keyboard.press(direction > 0 ? 'ArrowUp' : 'ArrowDown');
    await actor.settle();
  };
  const hasSteps = traits.step?.toLowerCase() !== 'any';
  if (hasSteps) await press(direction);
  // The page handles the keys itself, so it probably handles the pointer too, and a click would move the thumb.
  if (hasSteps && (await field.value()) !== value) return press(0);
  if (!hasSteps) await press(0);
  if (actor.hasWritten || !traits.visible) return;

  // Nothing shows whether the page has heard the key, and some listen only to the pointer.
  await engine.pinThumb(traits.node, true);
  try {
    await actor.mouse.click(field.part(traits.node));
  } catch (error) {
    if (!hasCode(error, 'refused')) throw error;
  }
  await engine.pinThumb(traits.node, false);
  if ((await field.value()) !== value) await press(0);
}
