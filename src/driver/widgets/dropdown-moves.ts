// A dropdown's moves, arranged so that they fit any values: take away what is chosen, and then pick each.
import type { Move } from '../../contracts/moves.ts';
import type { Field } from './field.ts';
import { forEachValue } from './moves.ts';
import type { OptionList } from './option-list.ts';

/** The move that takes all choices away: by the buttons of their chips, or else by their ticks in the open list. */
export async function emptyingOf({ engine, moves }: Field, list: OptionList): Promise<Move | undefined> {
  const [chip] = await engine.chips(list.trigger.node);
  if (chip) return moves.at(chip.remove, { do: 'clear' }, 'peers');
  const ticked = (await list.look()).find(({ selected }) => selected);
  return ticked && moves.at(ticked.node, { do: 'clear', value: 'selected' }, 'peers');
}

export function inOrder(
  { opening, picking, closing }: OptionList['took'],
  emptying: Move | undefined,
  staysOpen: boolean,
): Move[] {
  const [byChips, byTicks] = !emptying ? [[], []] : emptying.value ? [[], [emptying]] : [[emptying], []];
  if (!staysOpen) return [...byChips, ...forEachValue([...opening, ...picking]), ...closing];
  return [...byChips, ...opening, ...byTicks, ...forEachValue(picking), ...closing];
}

/** Where the widget shows its values, if it does. */
export async function signsOf(field: Field, list: OptionList, values: string[]): Promise<Move[]> {
  const { moves, traits } = field;
  const { value, shown, chosen = shown } = await field.read();
  if (value && values.length === 1 && value === values[0] && traits.tag === 'input')
    return [await moves.at(traits.node, { do: 'holds' })];
  const { path, loosely } = list.took.picking.at(-1) ?? {};
  const labels = values.flatMap((each) => (path ? each.split(/\s*>\s*/) : each));
  const text = chosen.filter((each) => traits.tag !== 'input' || each !== value).join(' ');
  if (!labels.every((label) => text.toLowerCase().includes(label.toLowerCase()))) return [];
  return [await moves.at(list.trigger.node, { do: 'shows', path, loosely }, traits.standIn ? 'element' : 'shell')];
}
