// Walking an open calendar to a day.

import type { Move } from '../../contracts/moves.ts';
import type { Calendar } from '../../contracts/widgets.ts';
import { monthIn } from '../../lexicon/months.ts';
import { type Day, isoOf } from '../../values/days.ts';
import type { Field } from './field.ts';

const MAX_TURNS = 300;

export function monthsTo({ year, month }: Day, { months: [first] }: Calendar): number {
  return first ? (year - first.year) * 12 + month - first.month : 0;
}

/** The move that picks a day from any month. There is none unless a test can read the month, and it turns both ways. */
export async function dayPicking({ engine }: Field, { months, turners }: Calendar): Promise<Move | undefined> {
  const day = months[0]?.days[14];
  const buttons = [-1, 1].flatMap((by) => turners.find((turner) => turner.months === by)?.node ?? []);
  if (!day || buttons.length < 2) return undefined;
  const [days, ...places] = await Promise.all([
    engine.place(day.node, 'days'),
    ...buttons.map((node) => engine.place(node, 'element')),
  ]);
  return days && { do: 'pick-day', ...days, turners: places.flatMap((place) => place?.on ?? []) };
}

export async function pickDay(field: Field, day: Day): Promise<void> {
  const { engine, actor, traits } = field;
  const unavailable = (why: string) =>
    field.refuse(`does not offer ${isoOf(day)}: ${why}`, 'Give a date that its calendar allows.');
  let previous: number | undefined;
  for (let turns = 0; turns < MAX_TURNS; turns++) {
    const calendar = (await engine.calendar(traits.node)) ?? unavailable('its calendar closed');
    const cell = calendar.months.find(({ year, month }) => year === day.year && month === day.month)?.days[day.day - 1];
    if (cell?.disabled) unavailable('that day is disabled');
    if (cell) {
      await actor.mouse.click(field.part(cell.node, String(day.day)));
      return actor.settle();
    }
    if (turns < 2 && (await jump(field, calendar, day))) continue;
    const distance = monthsTo(day, calendar);
    const fitting = calendar.turners.filter(
      ({ months }) => months * distance > 0 && Math.abs(months) <= Math.abs(distance) + 5,
    );
    const turner = fitting.sort((a, b) => Math.abs(b.months) - Math.abs(a.months))[0];
    if (!turner || distance === previous)
      return unavailable(
        calendar.turners.length + calendar.selects.length > 0
          ? 'its calendar does not go that far'
          : 'its calendar shows no way there',
      );
    previous = distance;
    await actor.mouse.click(field.part(turner.node));
    await engine.nextFrame();
    const turned = await engine.calendar(traits.node);
    if (!turned || monthsTo(day, turned) === distance || turned.months.length !== calendar.months.length)
      await actor.settle();
  }
  unavailable('it is too many months away');
}

/** Sets one of the calendar's own dropdowns, if that brings it nearer. One at a time, since each may redraw the other. */
async function jump({ engine, actor, traits }: Field, { selects }: Calendar, { year, month }: Day): Promise<boolean> {
  for (const select of selects) {
    const { options } = await engine.options(select);
    const wanted = options.find(
      ({ lines: [label = ''], disabled }) =>
        !disabled && (label === String(year) || monthIn(label, traits.language) === month),
    );
    if (!wanted || wanted.selected) continue;
    await actor.passGate();
    await engine.setOptions(select, [wanted.node]);
    await actor.settle();
    return true;
  }
  return false;
}
