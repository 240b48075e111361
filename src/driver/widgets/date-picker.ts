// A date is typed if the field's format is known, and else found in its calendar.
// Reading text back cannot catch a swapped day and month, so a format is never guessed.

import { hasCode } from '../../contracts/errors.ts';
import type { Move } from '../../contracts/moves.ts';
import type { Calendar, FieldState, Traits } from '../../contracts/widgets.ts';
import { says } from '../../lexicon/match.ts';
import { quote } from '../../text/text.ts';
import { type DateFormat, formatIn, parseDate, showsDate, splitRange, writeDate } from '../../values/dates.ts';
import { type Day, isoOf } from '../../values/days.ts';
import { parseTime } from '../../values/times.ts';
import type { Found } from '../locator/locator.ts';
import { dayPicking, monthsTo, pickDay } from './calendar.ts';
import type { Adapter, Field } from './field.ts';
import { closePopup, openPopup, TAB } from './popup.ts';
import { expectText, leave, replaceText, typeInto } from './text.ts';

function looksLikePicker({ markup, placeholder, readOnly, opens, text, role }: Traits): boolean {
  return (
    says(`${markup} ${placeholder}`, 'dateField') ||
    formatIn(placeholder) !== undefined ||
    (readOnly && !opens) ||
    (!text && role === 'button')
  );
}

const MAX_TURNS_WORTH_TAKING = 24;

const isDate = (text: string) => parseDate(text) !== undefined;

export const datePicker: Adapter = {
  fits: (traits, _, values) =>
    !traits.multiline &&
    !(traits.inCell && !traits.text) &&
    looksLikePicker(traits) &&
    values.flatMap(splitRange).every(isDate),

  async set(field: Field, values) {
    const { traits } = field;
    const texts = values.flatMap(splitRange);
    const inputs = traits.parts.filter((part) => part.role === 'textbox');
    const before = await field.read();
    let format = [traits.placeholder, field.found.line.name, ...datesShown(before)].map(formatIn).find(Boolean);
    const days = texts.map((text) => parseDate(text, format));
    const canType = traits.text !== undefined && !traits.readOnly && days.length === 1;
    if (!days.every((day) => typeof day === 'object')) {
      if (!canType)
        field.refuse(`cannot tell the day from the month in ${quote(values.join(' '))}`, 'Write dates as 2031-03-14.');
      return typeAsGiven(field, texts[0] as string);
    }

    field.expect(days.map(isoOf).join(' to '), (reading) => {
      const shown = days.length === 1 && reading.value !== undefined ? [reading.value] : datesShown(reading);
      // A mark from the last submit stays until the next one.
      const holds =
        (!reading.invalid || before.invalid) &&
        shown.length === days.length &&
        days.every((day, at) => showsDate(shown[at] ?? '', day, format));
      return {
        holds,
        actual:
          quote(shown.join(' to ')) + (reading.invalid ? `, ${before.invalid ? 'still ' : ''}marked invalid` : ''),
      };
    });
    if (!datesShown(before).some((text) => parseDate(text, format) === 'ambiguous') && (await field.isAlreadySet()))
      return noteMoves(field, canType ? [] : undefined);

    // A calendar is recognised by its appearing. One that opens on focus is open already, so close it first.
    if (await field.engine.hasFocus(traits.node)) {
      await field.leave();
      await field.actor.settle();
    }
    const trigger = inputs[0] ? field.part(inputs[0].node) : field.found;
    const opening = await openPopup(field, trigger);
    const calendar = () => field.engine.calendar(traits.node);
    const isOpen = async () => (await calendar()) !== undefined;
    const opened = await calendar();
    let picking = opened && (await dayPicking(field, opened));
    let confirming: Move[];
    try {
      if (opened && canType && !format && isFar(days[0] as Day, opened))
        format = await learnFormat(field, opened, trigger);
      // A calendar knows which days are on offer, but a far one is quicker typed.
      if (opened && !(canType && format && Math.abs(monthsTo(days[0] as Day, opened)) > 2))
        for (const day of days) await pickDay(field, day);
      else if (canType) {
        picking = undefined;
        await typeDate(field, days[0] as Day, format, texts[0] as string);
      } else
        field.refuse(
          `${traits.readOnly ? 'is read-only, and ' : ''}opened no calendar`,
          'Look for a button beside it.',
        );
      confirming = await confirm(field);
    } catch (error) {
      if (hasCode(error, 'refused')) await closePopup(field, trigger, isOpen);
      throw error;
    }
    const ending = [...confirming, ...(await closePopup(field, trigger, isOpen, true))];
    if (picking)
      field.moves.add(opening, ...days.map((day) => ({ ...(picking as Move), value: isoOf(day) })), ...ending);
    else if (!canType) field.moves.giveUp('a test could not read which month its calendar shows');
    await noteMoves(field, !picking && canType ? ending : undefined);
  },
};

/** Notes what the field holds, in its own form. With `afterTyping`, a test sets it by typing that. */
async function noteMoves(field: Field, afterTyping: Move[] | undefined): Promise<void> {
  const { moves, traits } = field;
  const value = await field.value();
  if (afterTyping) moves.add({ do: 'fill', value }, TAB, ...afterTyping.filter((move) => move !== TAB));
  moves.add(...(value ? [await moves.at(traits.node, { do: 'holds', value })] : []));
}

/** A time picker is typed into, and may want its OK pressed. */
export const timePicker: Adapter = {
  fits: (traits, _, [value = '']) =>
    traits.text === 'input' && !traits.readOnly && /picker/.test(traits.markup) && parseTime(value) !== undefined,
  async set(field, [value = '']) {
    field.moves.add(await openPopup(field, field.found));
    await typeAsGiven(field, value);
  },
};

/** Too many turns away, in a calendar with no way to jump by years. */
function isFar(day: Day, calendar: Calendar): boolean {
  const stride = Math.max(1, ...calendar.turners.map(({ months }) => Math.abs(months)));
  return calendar.selects.length === 0 && Math.abs(monthsTo(day, calendar)) / stride > MAX_TURNS_WORTH_TAKING;
}

/** Picks a day that cannot be taken for a month, and reads how the field writes it. If that tells nothing, the calendar is opened again. */
async function learnFormat(
  field: Field,
  { months: [shown] }: Calendar,
  trigger: Found,
): Promise<DateFormat | undefined> {
  const at = shown?.days.findIndex(({ disabled }, index) => index >= 12 && !disabled) ?? -1;
  if (!shown || at < 0) return undefined;
  await pickDay(field, { year: shown.year, month: shown.month, day: at + 1 });
  const format = formatIn((await field.value()) ?? '');
  if (!format && !(await field.engine.calendar(field.traits.node))) await openPopup(field, trigger);
  return format;
}

function datesShown({ shown }: FieldState): string[] {
  return shown.flatMap(splitRange).filter((text) => isDate(text) || /^\d{1,2}[-/.]\d{1,2}[-/.]\d\d$/.test(text));
}

async function typeAsGiven(field: Field, text: string): Promise<void> {
  await field.engine.markClosed();
  expectText(field, text);
  const how = await typeInto(field, text);
  field.moves.add({ do: how ?? 'fill' }, ...(await confirm(field)), TAB);
  await leave(field);
}

async function typeDate(field: Field, day: Day, format: DateFormat | undefined, given: string): Promise<void> {
  await field.focus();
  await replaceText(field, format ? writeDate(day, format) : given);
  await field.actor.settle();
  await confirm(field);
  await leave(field);
  await field.actor.settle();
}

async function confirm(field: Field): Promise<Move[]> {
  const button = await field.engine.confirmButton();
  if (!button) return [];
  const { standard } = await field.engine.meaning(button);
  await field.actor.mouse.click(field.part(button));
  await field.actor.settle();
  return [{ do: 'click', on: standard }];
}
