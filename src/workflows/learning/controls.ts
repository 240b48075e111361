// Finds the sample values that were not typed: a yes or no that set a checkbox, and a list that chose several options.
import { usageError } from '../../contracts/errors.ts';
import { quote, tidy } from '../../text/text.ts';
import { wordsOf } from '../../text/words.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { yesOrNo } from '../../values/booleans.ts';
import type { Values } from '../template.ts';
import { itemsOf, listOf, readList } from '../values.ts';

export interface Control {
  name: string;
  type: 'boolean' | 'list';
  /** As values.ts writes it. */
  sample: string;
}

const valuesOf = ({ action }: Recorded) => [action.value ?? []].flat();
export const meaningOf = ({ action, meanings }: Recorded) => meanings[action.on ?? ''];

export function isToggle(recorded: Recorded): boolean {
  const { role = '' } = meaningOf(recorded) ?? {};
  const name = recorded.action.do;
  return /^(un)?check$/.test(name) ? !role.endsWith('radio') : name === 'click' && /^(checkbox|switch)$/.test(role);
}

/** Whether the action may have left the box at this answer. A click may have left it either way. */
const mayLeave = ({ action }: Recorded, answer: string) => action.do !== (answer === 'yes' ? 'uncheck' : 'check');

function isNamed(recorded: Recorded, name: string): boolean {
  const [label, own] = [meaningOf(recorded)?.name ?? '', name].map((text) => ` ${wordsOf(text).join(' ')} `);
  return label?.trim() !== '' && (label?.includes(own ?? '') || own?.includes(label ?? '')) === true;
}

/** Maps each recorded action to the yes or no, or the list, that it set. */
export function controlsIn(recorded: Recorded[], samples: Values): Map<Recorded, Control> {
  const controls = new Map<Recorded, Control>();
  for (const [name, sample] of Object.entries(samples)) {
    for (const each of recorded.filter((each) => takesList(each, sample)))
      controls.set(each, { name, type: 'list', sample: listOf(valuesOf(each)) });
  }

  const isTyped = (sample: string) => recorded.some((each) => valuesOf(each).includes(sample));
  const toggles = recorded.filter(isToggle);
  const answers = Object.entries(samples).flatMap(([name, text]) => {
    const sample = yesOrNo(text);
    const named = toggles.filter((each) => isNamed(each, name));
    // A digit or a letter may as well be a record's id.
    const isAnswer = !isTyped(text) && (named.length > 0 || (toggles.length > 0 && text.length > 1));
    return sample && isAnswer ? { name, sample, named } : [];
  });
  for (const { name, sample, named } of answers.toSorted((a, b) => b.named.length - a.named.length)) {
    const free = (named.length > 0 ? named : toggles).filter((each) => !controls.has(each) && mayLeave(each, sample));
    if (free.length !== 1) throw noOneBox(name, sample, free);
    controls.set(free[0] as Recorded, { name, type: 'boolean', sample });
  }
  return controls;
}

function takesList(recorded: Recorded, sample: string): boolean {
  const chosen = valuesOf(recorded);
  const { do: name } = recorded.action;
  if (!(chosen.length > 1 ? /^(select|upload)$/.test(name) : name === 'select' && meaningOf(recorded)?.multiple))
    return false;
  const items = chosen.length === 1 && chosen[0] === sample ? [sample] : itemsOf(readList(sample));
  return items.length === chosen.length && items.every((item) => chosen.map(tidy).includes(tidy(item)));
}

function noOneBox(name: string, answer: string, boxes: Recorded[]): Error {
  const verb = answer === 'yes' ? 'check' : 'uncheck';
  if (boxes.length === 0)
    return usageError(
      `${name} is ${answer}, and no step does ${verb} its box`,
      `Do the row again, and ${verb} the box.`,
    );
  const labels = boxes.map((each) => quote(meaningOf(each)?.name ?? '', 60)).join(' or ');
  return usageError(`${name} could be the box ${labels}`, "Name the parameter after the box's label.");
}
