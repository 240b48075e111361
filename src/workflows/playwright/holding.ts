// The assertions that a step's field holds the step's value.
import type { Move } from '../../contracts/moves.ts';
import type { Step } from '../step.ts';
import { call, expecting, options, polling } from './code.ts';
import type { FieldCode } from './field.ts';

export function holdingLines({ do: name, moves = [] }: Step, field: FieldCode): string[] {
  const { locator, value, checked } = field;
  if (/^(un)?check$/.test(name))
    return [expecting(locator, 'toBeChecked', checked === 'true' ? '' : `{ checked: ${checked} }`)];
  const signs = moves.flatMap((move) => signLines(move, field));
  if (signs.length > 0) return signs;
  const isTyped = name === 'fill' && !moves.some((move) => /^(select|pick)$/.test(move.do));
  if (isTyped) return [expecting(locator, 'toHaveValue', value)];
  return field.forEach([polling(call('shownBy', locator), 'toContain', value)]);
}

function signLines(move: Move, field: FieldCode): string[] {
  const [element, value] = [field.at(move), field.valueFor(move)];
  switch (move.do) {
    case 'holds':
      return [expecting(element, 'toHaveValue', move.loosely ? call('masked', value) : value)];
    case 'slide':
      return [expecting(element, 'toHaveAttribute', "'aria-valuenow'", value)];
    case 'ticks':
      return field.forEach([expecting(field.option(move, value), 'toBeChecked')]);
    // A part of a date may be shown without its leading zero.
    case 'keys':
      return [expecting(element, 'toContainText', `${value}.replace(/^0/, '')`)];
    case 'shows': {
      // The text of a closed list must not count.
      const reading = options({ useInnerText: true, ignoreCase: move.loosely });
      return field.forEach(field.forLevels(move, (label) => expecting(element, 'toContainText', label, reading)));
    }
    default:
      return [];
  }
}
