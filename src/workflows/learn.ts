// From the steps that went through once to steps that can be run for any row.
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import type { Recorded } from '../tools/browser/action.ts';
import { isDate, isNumber } from './forms.ts';
import type { Parameter } from './rows.ts';
import { Samples } from './samples.ts';
import { placesOf, REF, rewritten, type Step } from './step.ts';
import type { Values } from './template.ts';
import { wordingOf } from './wording.ts';

/** What was done, the step that was made of it, and what may be wrong with that. */
export interface Lesson {
  recorded: Recorded;
  step: Step;
  warnings: string[];
}

/** What the recorder leaves of a stored secret's value. */
export const STAND_IN = /^‹secret (.+)›$/;

export function learn(recorded: Recorded[], given: Values): Lesson[] {
  const samples = new Samples(given);
  const used = new Set<string>();
  return withOpening(recorded).map((each) => {
    const lesson = lessonOf(each, samples, used);
    for (const { name } of placesOf(lesson.step)) used.add(name);
    return lesson;
  });
}

function withOpening(recorded: Recorded[]): Recorded[] {
  const [first] = recorded;
  if (!first || first.action.do === 'open') return recorded;
  return [{ ...first, action: { do: 'open', value: first.url }, effect: 'navigation', after: first.url }, ...recorded];
}

function lessonOf(recorded: Recorded, samples: Samples, earlier: Set<string>): Lesson {
  const { action, meanings } = recorded;
  const warnings: string[] = [];

  function target(source: string): string {
    const [, ref, rest] = REF.exec(source) ?? [];
    const isSubject = source === action.on || source === action.to;
    // What an expectation names without a ref may be any number of elements, and is the caller's own choice.
    if (!isSubject && !ref) return samples.inTarget(source);

    const meaning = meanings[isSubject ? source : `@${ref}`];
    const wording = meaning && wordingOf(meaning, samples, earlier);
    if (!ref && !wording?.isUnique) {
      warnings.push(`keeps the target ${quote(source, 80)} as you gave it: no words tell its element from the others`);
      return samples.inTarget(source);
    }
    if (!wording) {
      throw new SurefootError('refused', `${quote(source, 80)} has no name by which to find it again`, {
        next: 'Do that step with a target that is no ref, and save again.',
      });
    }
    if (!wording.isUnique) warnings.push('has a target that is one of several alike. Narrow it in the file');
    else if (wording.isUnkeyed && samples.any)
      warnings.push('acts in a record that no parameter chooses, so a row may change the wrong one. Check its target');
    return isSubject || !rest ? wording.target : `${wording.target} ${samples.inTarget(rest)}`;
  }

  // A tab for every row would pile up.
  const step = rewritten({ ...action, newTab: undefined } as Step, {
    target,
    value: (text) => samples.inValue(text),
    shown: (text) => samples.inShown(text),
    address: (text) => samples.inAddress(text),
  });
  const isTyped = /^(fill|type)$/.test(action.do) && action.secret === undefined;
  const isPassword = isTyped && action.value === undefined;
  const secret = isPassword ? 'password' : isTyped && STAND_IN.exec(String(action.value))?.[1];
  if (isPassword)
    warnings.push('filled a password, which is not saved. Store it with `surefoot secret set password ORIGIN`');
  return { recorded, warnings, step: lean(secret ? { ...step, do: 'fill', value: undefined, secret } : step) as Step };
}

/** Without what is empty or off, and without lists of one. */
function lean(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 1 ? value : value[0];
  if (typeof value !== 'object' || value === null) return value === false ? undefined : value;
  const entries = Object.entries(value).flatMap(([key, each]) => (lean(each) === undefined ? [] : [[key, lean(each)]]));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Its type shows in the field that took it, or in the form in which the site wrote it. */
export function parameterOf(name: string, sample: string, lessons: Lesson[]): Parameter {
  const fields = lessons.flatMap(({ recorded: { action, meanings } }) =>
    [action.value].flat().includes(sample) ? (meanings[action.on ?? ''] ?? []) : [],
  );
  const isAmount =
    fields.some(({ role }) => /^(spinbutton|slider)$/.test(role)) ||
    lessons.some(({ step }) => placesOf(step).some((each) => each.name === name && each.form?.includes('234')));
  const labels = fields
    .map((field) => field.name)
    .filter((label) => label && label.toLowerCase() !== name.toLowerCase());
  return {
    type: isDate(sample) ? 'date' : isAmount && isNumber(sample) ? 'number' : 'text',
    sample,
    ...(labels.length > 0 && { columns: [...new Set(labels)] }),
  };
}

export function sitesIn(lessons: Lesson[]): string[] {
  const origins = lessons.flatMap(({ recorded: { action, origin } }) => (action.do === 'open' ? [] : origin));
  return [...new Set(origins)].filter((origin) => /^https?:/.test(origin));
}
