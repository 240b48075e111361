import { advise, command } from '../../contracts/advice.ts';
import type { Verb } from '../pipeline/added-adapter.ts';
import { setWith } from './added.ts';
import { cell } from './cell.ts';
import { choices } from './choices.ts';
import { codeBoxes } from './code-boxes.ts';
import { datalist } from './datalist.ts';
import { datePicker, timePicker } from './date-picker.ts';
import { dropdown } from './dropdown.ts';
import { type Adapter, type Field, quoteAll } from './field.ts';
import { nativePicker } from './native-picker.ts';
import { nativeSelect } from './native-select.ts';
import { segments } from './segments.ts';
import { slider } from './slider.ts';
import { tags } from './tags.ts';
import { text } from './text.ts';
import { isToggle } from './toggle.ts';
import { tree } from './tree.ts';

/** The first that fits is used, so the particular come before the general. */
const ADAPTERS: Adapter[] = [
  nativeSelect,
  nativePicker,
  datalist,
  segments,
  codeBoxes,
  slider,
  tree,
  tags,
  choices,
  datePicker,
  timePicker,
  cell,
  text,
  dropdown,
];

export async function setValue(field: Field, verb: Verb, values: string[]): Promise<void> {
  const { traits, actor } = field;
  const query = {
    traits,
    verb,
    values,
    deadline: actor.page.deadline,
    note: (text: string) => void actor.notes.add(text),
  };
  if (traits.type === 'file') field.refuse('takes files', 'Use `upload`.');
  // No password or stored secret is shown to a plugin.
  const added = traits.password || traits.storedSecret ? undefined : await actor.hooks.findAdapter?.(query);
  if (added) return setWith(added, field, values);
  const adapter = ADAPTERS.find((each) => each.fits(traits, verb, values));
  if (adapter) return adapter.set(field, values);
  if (isToggle(traits)) field.refuse('is on or off, and takes no text', 'Use `check` or `uncheck`.');
  if (traits.parts.length > 1)
    field.refuse(`holds several fields: ${quoteAll(traits.parts.map((part) => part.name))}`, 'Target one of them.');
  field.refuse('is not a field', advise`Run ${command('snapshot')} to find the field, or use \`click\`.`);
}
