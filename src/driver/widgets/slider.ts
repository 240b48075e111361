import type { FieldState } from '../../contracts/widgets.ts';
import { quote } from '../../text/text.ts';
import { numberIn } from '../../values/numbers.ts';
import type { Adapter, Field } from './field.ts';

const MAX_PRESSES = 1000;
/** Keys that come faster than the page draws can overrun a framework's limit on nested updates. */
const PRESSES_PER_FRAME = 4;

/** A slider that says nothing of itself usually has its value written beside it. */
function positionOf({ position, beside }: FieldState): number | undefined {
  const [number] = beside.flatMap((text) => numberIn(text) ?? []);
  return position ?? (number === undefined ? undefined : Number(number));
}

/** Moved with the arrow keys, which land on a step exactly, as a drag seldom does. */
export const slider: Adapter = {
  fits: ({ role, text, markup, parts }) =>
    /^(slider|separator)$/.test(role) || (!text && parts.length === 0 && /slider/.test(markup)),

  async set(field: Field, [value = '']) {
    const { actor, traits } = field;
    const wanted = Number(numberIn(value) ?? Number.NaN);
    const { min = '', max = '' } = traits;
    if (Number.isNaN(wanted) || (min && wanted < Number(min)) || (max && wanted > Number(max))) {
      field.refuse(
        `takes a number${min && max ? ` from ${min} to ${max}` : ''}, not ${quote(value, 40)}`,
        'Give a value that it can take.',
      );
    }
    const position = async () =>
      positionOf(await field.read()) ??
      field.refuse('does not tell its value', 'Click it, and use `press ArrowRight` or `drag`.');
    const isAt = (now: number, goal: number) => Math.abs(now - goal) < 1e-9;
    const start = await position();
    if ((await field.read()).position === undefined) field.moves.giveUp('its slider does not tell its value');
    else await field.moves.addAt(traits.node, { do: 'slide' });
    field.expect(String(wanted), (reading) => ({
      holds: isAt(positionOf(reading) ?? Number.NaN, wanted),
      actual: String(positionOf(reading)),
    }));
    if (await field.isAlreadySet()) return;

    field.assertWritable();
    await field.focus();
    const press = async (key: string, times: number) => {
      for (let done = 0; done < times; done++) await actor.keyboard.press(key);
      await field.engine.nextFrame();
      return position();
    };
    const [more, less] = traits.movesVertically
      ? (['ArrowDown', 'ArrowUp'] as const)
      : (['ArrowRight', 'ArrowLeft'] as const);
    const [forth, back] = wanted > start ? [more, less] : [less, more];
    let now = await press(forth, 1);
    const stride = now - start;
    if (stride === 0) field.refuse('does not move with the arrow keys', 'Use `drag`.');
    const steps = (wanted - start) / stride;
    if (Math.abs(steps - Math.round(steps)) > 1e-6 || Math.abs(steps) > MAX_PRESSES) {
      await press(back, 1);
      field.refuse(
        `moves from ${start} in steps of ${Number(Math.abs(stride).toPrecision(10))}, and cannot reach ${wanted}`,
        'Give a value that it can take.',
      );
    }
    for (let before = start; !isAt(now, wanted) && now !== before; ) {
      const left = Math.round((wanted - now) / stride);
      before = now;
      now = await press(left > 0 ? forth : back, Math.min(Math.abs(left), PRESSES_PER_FRAME));
    }
  },
};
