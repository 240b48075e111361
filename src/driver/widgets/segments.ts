import type { WidgetPart } from '../../contracts/widgets.ts';
import { quote } from '../../text/text.ts';
import { parseDate } from '../../values/dates.ts';
import { parseTime } from '../../values/times.ts';
import type { Adapter, Field } from './field.ts';
import { TAB } from './popup.ts';

const UNITS = ['year', 'month', 'day', 'hour', 'minute', 'second'] as const;
const HALF_OF_DAY = /period|meridiem|am\/pm/i;

/** A date or a time whose parts are typed one by one. */
export const segments: Adapter = {
  fits: ({ parts }) => parts.length > 1 && parts.every((part) => part.segment),

  async set(field: Field, [value = '']) {
    const { actor, traits } = field;
    const { parts } = traits;
    const texts = textsFor(parts, value);
    if (!texts)
      field.refuse(
        `has the parts ${parts.map((part) => quote(part.name, 20)).join(', ')}, which ${quote(value, 40)} does not fill`,
        'Write a date as 2031-03-14, and a time as 16:45.',
      );
    field.expect(
      quote(texts.join(' ')),
      (_, readings) => {
        const shown = readings.map((reading) => reading.shown.join(''));
        const fits = (text: string, at: number) =>
          /\d/.test(text) ? Number(shown[at]) === Number(text) : shown[at]?.toUpperCase().startsWith(text);
        const invalid = readings.some((reading) => reading.invalid);
        return {
          holds: !invalid && texts.every(fits),
          actual: quote(shown.join(' ')) + (invalid ? ', marked invalid' : ''),
        };
      },
      { nodes: parts.map((part) => part.node) },
    );
    // The year comes first, since a day may be cut down to fit a month that is about to change.
    const inOrder = [...parts.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
    const typing = inOrder.map(([at, part]) =>
      field.moves.at(part.node, { do: 'keys', value: texts[at], form: formOf(part, parts) }),
    );
    field.moves.add(...(await Promise.all(typing)), TAB);
    if (await field.isAlreadySet()) return;

    field.assertWritable();
    for (const [at, part] of inOrder) {
      await field.focus(field.part(part.node));
      await field.engine.nextFrame();
      // trap-ok caret: a segment has no caret, and what is typed replaces it.
      await actor.keyboard.type(texts[at] as string);
    }
    await field.engine.focus((parts.at(-1) as WidgetPart).node);
    await field.leave();
  },
};

function unitOf({ name, max }: WidgetPart): (typeof UNITS)[number] | undefined {
  if (HALF_OF_DAY.test(name)) return undefined;
  return UNITS.find((unit) => name.toLowerCase().includes(unit)) ?? (Number(max) > 99 ? 'year' : undefined);
}

function formOf(part: WidgetPart, all: WidgetPart[]): string {
  const hour = all.some(({ name }) => HALF_OF_DAY.test(name)) ? 'hh' : 'HH';
  const unit = unitOf(part);
  return unit ? { year: 'yyyy', month: 'MM', day: 'dd', hour, minute: 'mm', second: 'ss' }[unit] : 'a';
}

function rank(part: WidgetPart): number {
  return UNITS.indexOf(unitOf(part) ?? 'second');
}

/** What to type into each part: by meaning if the value can be read only one way, else in the order given. */
function textsFor(parts: WidgetPart[], value: string): string[] | undefined {
  const date = parseDate(value.replace(/[T\s]\d{1,2}:\d\d.*$/, ''));
  const time = parseTime(value);
  const known: Partial<Record<(typeof UNITS)[number], number>> = { ...(typeof date === 'object' ? date : {}), ...time };
  const halves = parts.some((part) => HALF_OF_DAY.test(part.name));
  if (time && halves) known.hour = time.hour % 12 || 12;
  const texts = parts.map((part) => {
    if (HALF_OF_DAY.test(part.name)) return time && (time.hour < 12 ? 'A' : 'P');
    const unit = unitOf(part);
    return unit && known[unit]?.toString().padStart(2, '0');
  });
  if (texts.every((text) => text !== undefined)) return texts;
  const given = value.match(/\d+/g) ?? [];
  return given.length === parts.length && !/^\d{4}-/.test(value)
    ? given.map((text) => text.padStart(2, '0'))
    : undefined;
}
