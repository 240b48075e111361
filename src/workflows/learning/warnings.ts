// What a person should know of a workflow before it runs for a thousand rows.

import { ANY_STAND_IN } from '../../secrecy/stand-ins.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import { showUrl } from '../../values/urls.ts';
import { expectedBy, placeholdersOf } from '../step.ts';
import { hasPlaceholder, placeholdersIn, type Values } from '../template.ts';
import type { Caution } from './cautions.ts';
import { meaningOf } from './controls.ts';
import { type LearnedStep, readsOnly } from './learn.ts';
import { MIN_PART_CHARS } from './samples.ts';

/** `sent` has the actions that failed too. */
export function aboutSteps(learnedSteps: LearnedStep[], sent: Recorded[]): Caution[] {
  const own = learnedSteps.flatMap(({ recorded, step, cautions }, at) => {
    const before = sent[sent.indexOf(recorded) - 1];
    const said = [...cautions];
    if (before && step.do !== 'open' && before.after !== recorded.url)
      said.push({ kind: 'unreached', url: showUrl(recorded.url) });
    if (new RegExp(ANY_STAND_IN).test(JSON.stringify(step))) said.push({ kind: 'secret-in-text' });
    return said.map((caution) => ({ ...caution, step: at + 1 }));
  });
  const failed = sent
    .filter(({ failed, effect }) => failed && effect !== 'field')
    .map(
      ({ action: { do: action, on }, meanings }): Caution => ({
        kind: 'action-failed',
        action,
        subject: on && (meanings[on]?.name || on),
      }),
    );
  return [...own, ...failed];
}

export function aboutSamples(learnedSteps: LearnedStep[], samples: Values): Caution[] {
  const placeholders = learnedSteps.flatMap(({ step }) => placeholdersOf(step));
  return Object.entries(samples).flatMap(([name, sample]): Caution | [] => {
    const fields = fieldsOf(name, learnedSteps);
    if (fields.length > 1) return { kind: 'sample-shared', parameter: name, fields };
    if (learnedSteps.some(({ control }) => control?.name === name)) return [];
    if (sample.length < MIN_PART_CHARS) return { kind: 'sample-short', parameter: name };
    const isGrouped = placeholders.some((each) => each.name === name && each.form?.includes('234'));
    return isGrouped && Math.abs(Number(sample)) < 1000 ? { kind: 'sample-small', parameter: name } : [];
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

export function aboutProof(learnedSteps: LearnedStep[], samples: Values): Caution[] {
  const effects = learnedSteps.map(({ recorded }) => recorded.effect);
  const lastChange = effects.findLastIndex((effect) => effect === 'write' || effect === 'page');
  if (readsOnly(learnedSteps)) return [];
  return effects.flatMap((effect, at): Caution | [] => {
    if (effect !== 'write' && at !== lastChange) return [];
    if (learnedSteps[at]?.step.expect?.stored) return [];
    const expected = learnedSteps.slice(at).flatMap(({ step }) => expectedBy(step));
    if (expected.length === 0) return { kind: 'unproven', step: at + 1 };
    if (Object.keys(samples).length === 0 || expected.some(hasPlaceholder)) return [];
    return { kind: 'proven-by-message', step: at + 1 };
  });
}
