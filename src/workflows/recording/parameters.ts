// Each value that the person entered becomes a parameter, named after its field.
import type { Recorded } from '../../tools/browser/action.ts';
import { formatIn, parseDate } from '../../values/dates.ts';
import { isoOf } from '../../values/days.ts';
import { meaningOf } from '../learning/controls.ts';
import { type LearnedStep, learn, parametersOf } from '../learning/learn.ts';
import { freeName, isOwnValue } from '../learning/recorded.ts';
import { MIN_PART_CHARS, Samples } from '../learning/samples.ts';
import { inFrameOf, within } from '../learning/wording.ts';
import type { Parameter } from '../rows.ts';
import { placeholdersOf, type Step } from '../step.ts';
import { hasPlaceholder, literal, placeholder, type Values } from '../template.ts';
import { listOf } from '../values.ts';
import type { Act } from './act.ts';

interface Entered {
  name: string;
  /** The place of the step that entered it. */
  at: number;
  label: string;
  sample: string;
  type?: 'boolean' | 'list' | undefined;
  /** The form in which its field takes a date. */
  template?: string | undefined;
  /** It was typed as text, and so may show in later targets, addresses and expectations. */
  isText: boolean;
  isSearch: boolean;
}

/** `recorded` has one entry for each act, and starts with an `open`. */
export function withParameters(
  acts: Act[],
  recorded: Recorded[],
): { learned: LearnedStep[]; parameters: Record<string, Parameter>; samples: Values } {
  const entered = named(acts.flatMap((act, at) => enteredBy(act, recorded, at) ?? []));
  // A list is bound below. Left in, it could be taken for the sample of another field.
  const isList = (at: number) => entered.some((each) => each.at === at && each.type === 'list');
  const given = recorded.map((each, at) => (isList(at) ? { ...each, action: { ...each.action, value: [] } } : each));
  const samples = samplesOf(entered);
  const whole = learn(given, samples);
  const learned = whole.map((each, at) => {
    // What stands in a step before the value was entered is only like it by chance.
    const known = samplesOf(entered.filter((value) => value.at <= at));
    const isEarly = placeholdersOf(each.step).some(({ name }) => name in samples && !(name in known));
    const { step, ...rest } = isEarly ? (learn(given, known)[at] as LearnedStep) : each;
    const own = entered.find((value) => value.at === at);
    return { ...rest, step: withRowsTexts(own ? bound(step, own, acts[at] as Act, rest.recorded) : step) };
  });
  const parameters = entered.map((each) => [each.name, parameterOf(each, learned)]);
  return { learned, parameters: { ...Object.fromEntries(parameters), ...parametersOf({}, learned) }, samples };
}

/** Beside the row's own values, a value that is no parameter was typed in a step that has been left out. */
function withRowsTexts(step: Step): Step {
  const texts = ([step.expect?.text ?? []].flat() as string[]).filter(hasPlaceholder);
  return texts.length > 0 ? { ...step, expect: { ...step.expect, text: texts.length > 1 ? texts : texts[0] } } : step;
}

function enteredBy(act: Act, recorded: Recorded[], at: number): Omit<Entered, 'name'> | undefined {
  const { control, action, deed, multiple, effect } = act;
  const { name = '', row, alone } = act.subject?.meaning ?? {};
  const values = [recorded[at]?.action.value ?? []].flat();
  const base = { at, label: control?.label ?? name, isText: false, isSearch: effect === 'navigation' };
  // A box in a list picks a record, and is no column of the table.
  if (control?.kind === 'toggle')
    return row === 'row' || !alone
      ? undefined
      : { ...base, type: 'boolean', sample: action.do === 'check' ? 'yes' : 'no' };
  if (control?.kind === 'radio') {
    const label = control.group?.legend ?? control.group?.name ?? '';
    return name && (alone || control.group?.legend) ? { ...base, label, sample: name } : undefined;
  }
  if (deed.kind === 'dialog')
    return values[1] ? { ...base, label: deed.message, sample: values[1], isText: true } : undefined;
  const [value = ''] = values;
  if (!/^(fill|select|upload)$/.test(action.do) || !isOwnValue(value, recorded, at)) return undefined;
  if (multiple || values.length > 1) return { ...base, type: 'list', sample: listOf(values) };
  return { ...base, sample: value, isText: action.do !== 'upload', ...(action.do === 'fill' && dateIn(value, act)) };
}

/** A date is a parameter of its own type only if it is certain which number is the day. */
function dateIn(text: string, { control, day }: Act): Pick<Entered, 'sample' | 'template'> | undefined {
  const [first, second] = text.match(/\d+/g)?.map(Number) ?? [];
  const order = first === second ? undefined : first === day ? '31/12/2000' : second === day ? '12/31/2000' : undefined;
  const format = formatIn(text) ?? formatIn(control?.placeholder ?? '') ?? formatIn(order ?? '');
  const date = parseDate(text, format);
  if (typeof date !== 'object' || (!format && !/\p{L}/u.test(text))) return undefined;
  const sample = isoOf(date);
  if (!control?.takesTyping || sample === text) return { sample };
  const [a = '', separator = '/', b = ''] = /^(\d+)(\D)(\d+)/.exec(text)?.slice(1) ?? [];
  const width = a.length === 1 || b.length === 1 ? 1 : 2;
  const parts = format?.order.map((part) => ({ year: 'yyyy', month: 'M'.repeat(width), day: 'd'.repeat(width) })[part]);
  const template = parts ? placeholder('date', parts.join(separator)) : new Samples({ date: sample }).inValue(text);
  return /^\{\{date\|[^}]+\}\}$/.test(template) ? { sample, template } : undefined;
}

/** A value that is searched for and also entered is one parameter. Two fields that held the same value are two. */
function named(all: Omit<Entered, 'name'>[]): Entered[] {
  const entered: Entered[] = [];
  for (const each of all.toSorted((a, b) => Number(a.isSearch) - Number(b.isSearch))) {
    const same = entered.find(
      ({ sample, label, type }) =>
        sample === each.sample && !type && (each.isSearch || (label && label === each.label)),
    );
    entered.push({ ...each, name: same?.name ?? freeName(each.label, entered) });
  }
  return entered.sort((a, b) => a.at - b.at);
}

/** The values to look for in every text. A short one stands in too many by chance. */
function samplesOf(entered: Entered[]): Values {
  const texts = entered.filter(({ isText, sample }) => isText && sample.length >= MIN_PART_CHARS);
  const distinct = texts.filter((each) => texts.find(({ sample }) => sample === each.sample) === each);
  return Object.fromEntries(distinct.map(({ name, sample }) => [name, sample]));
}

function bound(step: Step, { name, type, template, sample }: Entered, { control }: Act, recorded: Recorded): Step {
  const own = template?.replace('date', name) ?? placeholder(name);
  if (type === 'boolean') return { ...step, do: 'check', checked: own };
  if (step.do === 'dialog') return { ...step, value: ['accept', own] };
  // A date with a time has been given its field's form already.
  const isBound = placeholdersOf({ do: 'fill', value: step.value }).some((each) => each.name === name);
  if (control?.kind !== 'radio') return isBound && /\d:\d/.test(sample) ? step : { ...step, value: own };
  const { legend } = control.group ?? {};
  const target = `role=${control.meaning.role}[name="${own}"]${within(legend ? [literal(legend)] : [])}`;
  return { ...step, on: inFrameOf(meaningOf(recorded) ?? control.meaning, new Samples({}), target) };
}

function parameterOf({ name, at, label, sample, type }: Entered, learned: LearnedStep[]): Parameter {
  const { [name]: guessed } = parametersOf({ [name]: sample }, learned.slice(at, at + 1));
  const columns = label && label.toLowerCase() !== name ? { columns: [label] } : {};
  return { type: type ?? guessed?.type ?? 'text', sample: type ? sample : guessed?.sample, ...columns };
}
