// From the steps that went through once to steps that can be run for any row.

import { SurefootError } from '../../contracts/errors.ts';
import { type Point, showPoint } from '../../contracts/rects.ts';
import { parseTarget } from '../../contracts/target.ts';
import { quote } from '../../text/text.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { isDate } from '../../values/days.ts';
import { isNumber } from '../../values/numbers.ts';
import type { Parameter } from '../rows.ts';
import { placeholdersOf, REF, rewritten, type Step, takesValue } from '../step.ts';
import { placeholder, type Values } from '../template.ts';
import { readValue } from '../values.ts';
import type { StepCaution } from './cautions.ts';
import { type Control, controlsIn, meaningOf } from './controls.ts';
import { forExport } from './for-export.ts';
import { Samples } from './samples.ts';
import { type SecretParameter, withSecretParameters } from './secrets.ts';
import { inFrameOf, type Wording, wordingOf } from './wording.ts';
import { yardstickOf } from './yardsticks.ts';

/** What was done, the step that was made of it, and what may be wrong with that. */
export interface LearnedStep {
  recorded: Recorded;
  step: Step;
  cautions: StepCaution[];
  /** The yes or no, or the list, that it took. */
  control?: Control | undefined;
  /** The parameters that stand for its secrets, and so have no sample. */
  secrets?: string[];
}

const KEYED = /^role=\w+(\[name="[^"]*"\])?\[in="\{\{[^"]+\}\}"\]( >> role=\w+)*$/;

/** What the recorder leaves of a stored secret's value. */
export const STAND_IN = /^‹secret (.+)›$/;

export function learn(sent: Recorded[], samplesGiven: Values): LearnedStep[] {
  const recorded = withOpening(sent);
  const { given, secrets } = withSecretParameters(recorded, samplesGiven);
  const controls = controlsIn(recorded, given);
  const taken = [...controls.values()];
  const texts = Object.fromEntries(Object.entries(given).filter(([name]) => !taken.some((each) => each.name === name)));
  const lists = taken.flatMap(({ name, type, sample }) => (type === 'list' ? [[name, sample]] : []));
  const samples = new Samples(texts, Object.fromEntries(lists));
  const used = new Set<string>();
  const learnedSteps = recorded.map((each) => {
    const learned = learnStep(each, samples, used);
    const control = controls.get(each);
    const whole = control ? withControl(learned, control) : learned;
    for (const { name } of placeholdersOf(whole.step)) used.add(name);
    return withSecrets(whole, secrets);
  });
  return learnedSteps.map((learned, at) => {
    const sample = yardstickOf(learnedSteps, at, samples, texts);
    return sample ? { ...learned, step: { ...learned.step, sample } } : learned;
  });
}

function withControl(learned: LearnedStep, control: Control): LearnedStep {
  const { step } = learned;
  if (control.type === 'list') return { ...learned, control, step: { ...step, value: placeholder(control.name) } };
  // The sample's expected state does not apply to other rows. The step's read-back checks the box instead.
  const expect = { ...step.expect, state: undefined };
  return {
    ...learned,
    control,
    step: lean({ ...step, do: 'check', checked: placeholder(control.name), expect }) as Step,
  };
}

function withSecrets(learned: LearnedStep, all: SecretParameter[]): LearnedStep {
  const own = all.filter(({ name }) => placeholdersOf(learned.step).some((each) => each.name === name));
  const cautions = own.map(
    ({ name, kind }): StepCaution => ({ kind: 'secret-parameter', secret: kind, parameter: name }),
  );
  return { ...learned, secrets: own.map(({ name }) => name), cautions: [...learned.cautions, ...cautions] };
}

function withOpening(recorded: Recorded[]): Recorded[] {
  const [first] = recorded;
  if (!first || first.action.do === 'open') return recorded;
  return [{ ...first, action: { do: 'open', value: first.url }, effect: 'navigation', after: first.url }, ...recorded];
}

function learnStep(recorded: Recorded, samples: Samples, earlier: Set<string>): LearnedStep {
  const { action, meanings } = recorded;
  const cautions: StepCaution[] = [];
  const wordings = new Map<string, Wording>();

  /** A point is stored as an offset in its element, which may lie elsewhere on another day. */
  function target(source: string): string {
    const meaning = meanings[source];
    if (meaning?.selector && meaning.offset)
      return withOffset(inFrameOf(meaning, samples, meaning.selector), meaning.offset);
    const found = element(source);
    const offset = meaning?.offset ?? (meaning && parseTarget(source).offset);
    return offset && found !== samples.inTarget(source) ? withOffset(found, offset) : found;
  }

  function element(source: string): string {
    const [, ref, rest] = REF.exec(source) ?? [];
    const isSubject = [action.on, action.to, action.via].flat().includes(source);
    // What an expectation names without a ref may be any number of elements, and is the caller's own choice.
    if (!isSubject && !ref) return samples.inTarget(source);

    const meaning = meanings[isSubject ? source : `@${ref}`];
    // The text being read is also its element's name, and differs in every row, so it cannot be the target.
    if (action.do === 'read' && isSubject && !meaning?.field) {
      if (!ref) return samples.inTarget(source);
      throw new SurefootError('refused', `${quote(source, 80)} is known only by the text that was read`, {
        cause: 'target-unnamed',
        next: 'Read it with a target that is no ref and fits every row, such as a CSS selector, and save again.',
      });
    }
    // Keep the caller's target if it picks the record by a sample value: it may leave out a name on purpose, which
    // differs by row.
    if (!ref && KEYED.test(samples.inTarget(source))) return samples.inTarget(source);
    const wording = meaning && wordingOf(meaning, samples, earlier);
    if (!ref && !wording?.isUnique) {
      cautions.push({ kind: 'target-as-given', target: source });
      return samples.inTarget(source);
    }
    if (!wording) {
      throw new SurefootError('refused', `${quote(source, 80)} has no name by which to find it again`, {
        cause: 'target-unnamed',
        next: 'Do that step with a target that is no ref, and save again.',
      });
    }
    if (!wording.isUnique) cautions.push({ kind: 'target-ambiguous' });
    else if (wording.isUnkeyed && samples.any) cautions.push({ kind: 'record-unchosen' });
    wordings.set(source, wording);
    return isSubject || !rest ? wording.target : `${wording.target} ${samples.inTarget(rest)}`;
  }

  // A tab for every row would pile up.
  const step = rewritten({ ...action, newTab: undefined } as Step, {
    target,
    value: (text) => samples.inValue(text),
    shown: (text) => samples.listShownAs(text) ?? samples.inShown(text),
    address: (text) => samples.inAddress(text),
  });
  if (action.do === 'read') step.value = [step.value ?? []].flat().with(0, [action.value].flat()[0] ?? '');
  const isTyped = /^(fill|type)$/.test(action.do) && action.secret === undefined;
  const isPassword = isTyped && action.value === undefined;
  const secret = isPassword ? 'password' : isTyped && STAND_IN.exec(String(action.value))?.[1];
  if (isPassword) cautions.push({ kind: 'password', secret: 'password' });
  const whole = lean(secret ? { ...step, do: 'fill', value: undefined, secret } : step) as Step;
  const extras = forExport(whole, meaningOf(recorded), wordings.get(action.on ?? ''), samples);
  return { recorded, cautions, step: { ...whole, ...extras } };
}

const withOffset = (target: string, offset: Point) => `${target} >> at=${showPoint(offset)}`;

/** Without what is empty or off, and without lists of one. */
function lean(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 1 ? value : value[0];
  if (typeof value !== 'object' || value === null) return value === false ? undefined : value;
  const entries = Object.entries(value).flatMap(([key, each]) => (lean(each) === undefined ? [] : [[key, lean(each)]]));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function parametersOf(samples: Values, learnedSteps: LearnedStep[]): Record<string, Parameter> {
  const secrets = learnedSteps.flatMap(({ secrets = [] }) => secrets.map((name) => [name, { type: 'text' }]));
  const given = Object.entries(samples).map(([name, sample]) => [name, parameterOf(name, sample, learnedSteps)]);
  return Object.fromEntries([...given, ...secrets]);
}

/** Its type shows in the field that took it, or in the form in which the site wrote it. */
function parameterOf(name: string, sample: string, learnedSteps: LearnedStep[]): Parameter {
  const control = learnedSteps.find((learned) => learned.control?.name === name)?.control;
  const fields = learnedSteps.flatMap(({ recorded, control: own }) =>
    own?.name === name || [recorded.action.value].flat().includes(sample) ? (meaningOf(recorded) ?? []) : [],
  );
  const moment = readValue('datetime', sample);
  const isAmount =
    fields.some(({ role }) => /^(spinbutton|slider)$/.test(role)) ||
    learnedSteps.some(({ step }) =>
      placeholdersOf(step).some((each) => each.name === name && each.form?.includes('234')),
    );
  const labels = fields
    .map((field) => field.name)
    .filter((label) => label && label.toLowerCase() !== name.toLowerCase());
  return {
    type:
      control?.type ??
      (moment ? 'datetime' : isDate(sample) ? 'date' : isAmount && isNumber(sample) ? 'number' : 'text'),
    sample: control?.sample ?? moment ?? sample,
    ...(labels.length > 0 && { columns: [...new Set(labels)] }),
  };
}

/** It ends by taking something from the page, and has sent no write. */
export function readsOnly(learnedSteps: LearnedStep[]): boolean {
  const last = learnedSteps.at(-1);
  return (
    last !== undefined && takesValue(last.step) && learnedSteps.every(({ recorded }) => recorded.effect !== 'write')
  );
}

export function sitesIn(learnedSteps: LearnedStep[]): string[] {
  const origins = learnedSteps.flatMap(({ recorded: { action, origin } }) => (action.do === 'open' ? [] : origin));
  return [...new Set(origins)].filter((origin) => /^https?:/.test(origin));
}
