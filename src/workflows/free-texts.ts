// Which of a workflow's parameters may take any value. One that finds a record or an option must keep its own.
import { saysOnly } from '../lexicon/match.ts';
import { type Step, setsField } from './step.ts';
import { placeholdersIn } from './template.ts';

export const namesIn = (templates: (string | string[] | undefined)[]) =>
  templates.flatMap((each) => each ?? []).flatMap((text) => placeholdersIn(text).map(({ name }) => name));

const writes = (step: Step): boolean => step.sample !== undefined || step.expect?.stored === true;

/** It takes any text, where a widget takes only what it offers. */
export const typesText = ({ do: name, moves }: Step): boolean =>
  /^(fill|type|paste)$/.test(name) &&
  (moves?.some((move) => /^(fill|type|paste)$/.test(move.do) && move.value === undefined) ?? true);

const isSearch = ({ on = '' }: Step) => /searchbox/.test(on) || saysOnly(/"(.*?)"/.exec(on)?.[1] ?? '', 'search');

/** The steps that fill in the form which the step at `at` sends. */
export function fieldsBefore(steps: Step[], at: number): Step[] {
  const before = steps.slice(0, at);
  return before.slice(before.findLastIndex((step) => !setsField(step) && !typesText(step)) + 1);
}

/** Each step that writes, with the parameters that were only typed into its form. */
export function freeTextsOf(steps: Step[]): { step: Step; free: string[] }[] {
  const found = [];
  const choosing = new Set<string>();
  let typed: string[] = [];
  for (const [at, step] of steps.entries()) {
    const types = typesText(step) && !isSearch(step);
    for (const name of namesIn([step.on, step.to, types ? undefined : step.value])) choosing.add(name);
    // What was typed before the form of a record was opened is a search for that record.
    if (step.sample?.edits && !setsField(step)) typed = namesIn(fieldsBefore(steps, at).map(({ value }) => value));
    if (types) typed.push(...namesIn([step.value]));
    if (!writes(step)) continue;
    found.push({ step, free: typed.filter((name) => !choosing.has(name)) });
    typed = [];
  }
  return found;
}
