// A dropdown or a date picker takes several presses and keys. One action that gives its field the final value replaces
// them, and works for any other value too.
import type { Control, Input } from '../../contracts/interactions.ts';
import { type Interaction, inputOf, revealed, type Setting, worldOf } from '../../driver/demonstration/interaction.ts';
import { parseDate, splitRange } from '../../values/dates.ts';
import { parseTime } from '../../values/times.ts';
import type { Act } from './act.ts';

/** The act for the widget that the interaction at `from` begins to work, and how many interactions it stands for. */
export function widgetActAt(all: Interaction[], from: number): { act?: Act; length: number } | undefined {
  const controls = inputOf(all[from] as Interaction)?.controls ?? [];
  const runs = controls.flatMap(({ control, place }) =>
    place !== 'popup' && /^(field|list|dropdown)$/.test(control.kind) ? runOn(control, all.slice(from)) : [],
  );
  const [only, another] = runs.flatMap(({ control, run }) => actOf(control, run) ?? []);
  // One calendar has set both ends of a range.
  if (another) return undefined;
  const opensNext = (run: Interaction[]) => {
    const next = all[from + run.length];
    return run.some((each) => next && revealed(each, next));
  };
  const looked = runs.find(({ control, run }) => onlyLooks(control, run) && !opensNext(run));
  return only ?? (looked && { length: looked.run.length });
}

const placeIn = (input: Input | undefined, { node }: Control) =>
  input?.controls.find(({ control }) => control.node === node)?.place;

const settingIn = ({ settings }: Interaction, { node }: Control) => settings.find((each) => each.control.node === node);

const goesOn = (each: Interaction) =>
  (each.effect === 'write' && inputOf(each)?.kind !== 'edit') || each.after.split('#')[0] !== each.url.split('#')[0];

/** The interactions from the first on that are on the control, up to one that writes or leaves the page. */
function runOn(control: Control, interactions: Interaction[]): { control: Control; run: Interaction[] } {
  const run: Interaction[] = [];
  for (const each of interactions) {
    const input = inputOf(each);
    const isSubmit = goesOn(each) && (input?.facts.submits || placeIn(input, control) === 'beside');
    if (worldOf(each) !== worldOf(interactions[0] as Interaction) || !placeIn(input, control) || isSubmit) break;
    run.push(each);
    if (goesOn(each)) break;
  }
  return { control, run };
}

/** Its list was opened and closed again. */
function onlyLooks(control: Control, run: Interaction[]): boolean {
  const isLook = (each: Interaction) => {
    const input = inputOf(each) as Input;
    const isOwn = placeIn(input, control) === 'on' && input.key !== 'Enter';
    return each.settings.length === 0 && !goesOn(each) && (isOwn || input.mayBeIdle || input.key === 'Escape');
  };
  return control.kind !== 'field' && run.length > 0 && run.every(isLook);
}

/** Whether the value is not simply what was typed: the page has set it, in answer to a press or a key. */
function wasPicked({ control, value, entered }: Setting, input: Input, before: Interaction | undefined): boolean {
  if (value.chosen.length > 0) return true;
  // A field may only have tidied what was typed, on being left.
  const leaves = placeIn(input, control) === 'beside' || (input.key === 'Enter' && control.kind === 'field');
  if (leaves && before && inputOf(before)?.kind === 'edit') return false;
  return value.text !== '' && (input.kind !== 'edit' || entered === undefined);
}

function actOf(control: Control, whole: Interaction[]): { act: Act; length: number } | undefined {
  const at = whole.findLastIndex((each) => settingIn(each, control));
  const last = whole[at];
  const [input, setting] = [last && inputOf(last), last && settingIn(last, control)];
  if (!last || !input || !setting) return undefined;
  const isEmptied = control.kind === 'list' && control.old.chosen.length > 0;
  if (!isEmptied && !wasPicked(setting, input, whole[at - 1])) return undefined;
  const action = actionOf(control, setting, input, last);
  if (!action) return undefined;

  // What closes its popup belongs to it, but Enter goes on to submit the form.
  const closes = (each: Interaction) => {
    const later = inputOf(each) as Input;
    const isBeside = placeIn(later, control) === 'beside' && !later.mayBeIdle;
    return !goesOn(each) && later.key !== 'Enter' && !isBeside;
  };
  const rest = whole.slice(at + 1).findIndex((each) => !closes(each));
  const run = whole.slice(0, rest < 0 ? whole.length : at + 1 + rest);
  const day = /(?<!\d)\d{1,2}(?!\d)/.exec(input.subject.meaning.name)?.[0];
  const act: Act = {
    ...(run.findLast(({ effect }) => effect === 'write') ?? { ...last, effect: 'field', proposal: {} }),
    url: (run[0] as Interaction).url,
    after: (run.at(-1) as Interaction).after,
    action,
    subject: control,
    control,
    multiple: setting.value.multiple && action.do === 'select' && setting.value.chosen.length > 0,
    day: day === undefined ? undefined : Number(day),
  };
  return { act, length: run.length };
}

const isMoment = (text: string) => splitRange(text).every((end) => parseDate(end) ?? parseTime(end));

function actionOf(control: Control, { value }: Setting, input: Input, last: Interaction): Act['action'] | undefined {
  const { text, chosen } = value;
  const [shown = text] = chosen;
  if (control.kind !== 'list' && chosen.length < 2 && isMoment(shown)) return { do: 'fill', value: [shown] };
  if (chosen.length > 0 || control.kind === 'list') return { do: 'select', value: chosen.length > 0 ? chosen : [''] };
  if (control.secret || goesOn(last)) return undefined;
  const isOption = placeIn(input, control) === 'popup' && input.subject.meaning.name.includes(text);
  if (isOption || (control.kind === 'dropdown' && control.takesTyping)) return { do: 'select', value: [text] };
  return /^(slider|spinbutton)$/.test(control.meaning.role) ? { do: 'fill', value: [text] } : undefined;
}
