// What a person should know of a workflow before it runs for a thousand rows.

import { ANY_STAND_IN } from '../../secrecy/stand-ins.ts';
import { quote } from '../../text/text.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { showUrl } from '../../values/urls.ts';
import { expectedBy, placeholdersOf } from '../step.ts';
import { hasPlaceholder, placeholdersIn, type Values } from '../template.ts';
import { meaningOf } from './controls.ts';
import { type LearnedStep, readsOnly } from './learn.ts';
import { MIN_PART_CHARS } from './samples.ts';

/** `sent` has the actions that failed too. */
export function aboutSteps(learnedSteps: LearnedStep[], sent: Recorded[]): string[] {
  const own = learnedSteps.flatMap(({ recorded, step, warnings }, at) => {
    const before = sent[sent.indexOf(recorded) - 1];
    const said = [...warnings];
    if (before && step.do !== 'open' && before.after !== recorded.url)
      said.push(`began at ${showUrl(recorded.url)}, to which no step led. Tab commands and scripts are not saved`);
    if (new RegExp(ANY_STAND_IN).test(JSON.stringify(step)))
      said.push("has a secret's value in a text, where it cannot be used");
    return said.map((warning) => `step ${at + 1} ${warning}`);
  });
  const failed = sent
    .filter(({ failed, effect }) => failed && effect !== 'field')
    .map(({ action: { do: name, on }, meanings }) => {
      const subject = on ? ` on ${quote(meanings[on]?.name || on, 60)}` : '';
      return `the ${name}${subject} is left out, since it did not go through. If it is needed, do the row again`;
    });
  return [...own, ...failed];
}

export function aboutSamples(learnedSteps: LearnedStep[], samples: Values): string[] {
  const placeholders = learnedSteps.flatMap(({ step }) => placeholdersOf(step));
  return Object.entries(samples).flatMap(([name, sample]) => {
    const fields = fieldsOf(name, learnedSteps).map((field) => quote(field, 60));
    if (fields.length > 1)
      return `${name} goes into each of ${fields.join(' and ')}, since the sample was in each. If a row's may differ, do it again with values that differ`;
    if (learnedSteps.some(({ control }) => control?.name === name)) return [];
    if (sample.length < MIN_PART_CHARS)
      return `the sample of ${name} is too short to be found inside a text, and may stand elsewhere by chance. Check the steps`;
    const isGrouped = placeholders.some((each) => each.name === name && each.form?.includes('234'));
    return isGrouped && Math.abs(Number(sample)) < 1000
      ? `the sample of ${name} is below 1,000, so how the site groups thousands is a guess`
      : [];
  });
}

/**
 * The fields that receive a parameter in the same form. Search boxes do not count, and a date and its time are
 * different forms.
 */
function fieldsOf(name: string, learnedSteps: LearnedStep[]): string[] {
  const fields = learnedSteps.flatMap(({ step, recorded }) => {
    const own = [step.value ?? []]
      .flat()
      .flatMap(placeholdersIn)
      .find((each) => each.name === name);
    if (!own || !/^(fill|type|select)$/.test(step.do) || recorded.effect === 'navigation') return [];
    return { label: meaningOf(recorded)?.name || (step.on ?? ''), isTime: /^[Hh]/.test(own.form ?? '') };
  });
  const parts = [true, false].map((isTime) => fields.flatMap((each) => (each.isTime === isTime ? each.label : [])));
  return parts.map((labels) => [...new Set(labels)]).find((labels) => labels.length > 1) ?? [];
}

export function aboutProof(learnedSteps: LearnedStep[], samples: Values): string[] {
  const effects = learnedSteps.map(({ recorded }) => recorded.effect);
  const lastChange = effects.findLastIndex((effect) => effect === 'write' || effect === 'page');
  if (readsOnly(learnedSteps)) return [];
  return effects.flatMap((effect, at) => {
    if (effect !== 'write' && at !== lastChange) return [];
    if (learnedSteps[at]?.step.expect?.stored) return [];
    const expected = learnedSteps.slice(at).flatMap(({ step }) => expectedBy(step));
    if (expected.length === 0)
      return `step ${at + 1} writes, and no expectation proves it, so no row can be verified. Add one for the saved record`;
    if (Object.keys(samples).length === 0 || expected.some(hasPlaceholder)) return [];
    return `step ${at + 1} writes, and what is expected holds no parameter. A message proves little: expect the saved record`;
  });
}
