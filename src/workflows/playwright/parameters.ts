// The values at the top of a test. Those by which its record is known differ in each run, so that it can run again,
// and so that an earlier run's record does not pass for its own.
import { isDistinctive } from '../../driver/requests/matching.ts';
import type { Parameter } from '../rows.ts';
import { expectedBy, type Step, setsField } from '../step.ts';
import { placeholdersIn, type Values } from '../template.ts';
import { itemsOf, readValue } from '../values.ts';
import { array, block, call, concatenation, key, stringLiteral } from './code.ts';
import type { Context } from './context.ts';

const EMAIL = /^([^@\s]+)(@[^@\s]+)$/;

const namesIn = (templates: (string | string[] | undefined)[]) =>
  templates.flatMap((each) => each ?? []).flatMap((text) => placeholdersIn(text).map(({ name }) => name));

const writes = (step: Step): boolean => step.sample !== undefined || step.expect?.stored === true;

/** It takes any text, where a widget takes only what it offers. */
export const typesText = ({ do: name, moves }: Step): boolean =>
  /^(fill|type|paste)$/.test(name) &&
  (moves?.some((move) => /^(fill|type|paste)$/.test(move.do) && move.value === undefined) ?? true);

export function uniqueAmong(steps: Step[], parameters: Context['parameters'], values: Values): Set<string> {
  const isFreeText = (name: string) =>
    parameters[name]?.type === 'text' && /\p{L}/u.test(values[name] ?? '') && isDistinctive(values[name] ?? '');
  const [unique, choosing] = [new Set<string>(), new Set<string>()];
  let typed: string[] = [];
  for (const [at, step] of steps.entries()) {
    for (const name of namesIn([step.on, step.to, typesText(step) ? undefined : step.value])) choosing.add(name);
    const { sample } = step;
    // What was typed before the form of a record was opened is a search for that record.
    if (sample?.edits && !setsField(step)) typed = namesIn(fieldsBefore(steps, at).map(({ value }) => value));
    if (typesText(step)) typed.push(...namesIn([step.value]));
    if (!writes(step)) continue;

    const free = typed.filter((name) => isFreeText(name) && !choosing.has(name));
    const shown = namesIn([sample?.seenAs?.texts, sample?.listed, step.lookAt, expectedBy(step)]);
    const keys = free.filter((name) => shown.includes(name) || EMAIL.test(values[name] ?? ''));
    const longest = free.toSorted((a, b) => (values[b]?.length ?? 0) - (values[a]?.length ?? 0)).slice(0, 1);
    for (const name of keys.length > 0 ? keys : longest) unique.add(name);
    typed = [];
  }
  return unique;
}

/** The steps that fill in the form which the step at `at` sends. */
export function fieldsBefore(steps: Step[], at: number): Step[] {
  const before = steps.slice(0, at);
  return before.slice(before.findLastIndex((step) => !setsField(step) && !typesText(step)) + 1);
}

/** The prefix keeps a secret that is called `path` or `user` from the system's own variables. */
export const secretCode = (name: string): string =>
  call('secret', stringLiteral(`SECRET_${name.toUpperCase().replace(/[^\p{L}\d]+/gu, '_')}`));

export function parameterLines({ parameters, values, unique }: Omit<Context, 'warn'>): string[] {
  const lines = Object.entries(parameters).map(([name, { type }]) => {
    const value = values[name];
    // Only a card, a code or a token is saved without its sample.
    const code = value === undefined ? secretCode(name) : unique.has(name) ? uniqueCode(value) : valueCode(type, value);
    return `${key(name)}: ${code},`;
  });
  if (lines.length === 0) return [];
  const run = [
    '// New letters for each run, so that its record is not taken for that of an earlier one.',
    "const run = Array.from({ length: 6 }, () => String.fromCharCode(97 + Math.random() * 26)).join('');",
    '',
  ];
  return [...(unique.size > 0 ? run : []), ...block('const params =', lines, ';')];
}

function valueCode(type: Parameter['type'], value: string): string {
  if (type === 'boolean') return String(readValue(type, value) === 'yes');
  return type === 'list' ? array(itemsOf(readValue(type, value) ?? '').map(stringLiteral)) : stringLiteral(value);
}

/** It keeps the value's shape: an address stays one, and a code gets no space and no small letter. */
function uniqueCode(value: string): string {
  const [, user, domain = ''] = EMAIL.exec(value) ?? [];
  if (user) return concatenation([`${user}.`, { code: 'run' }, domain]);
  const code = /\p{Lu}/u.test(value) && !/\p{Ll}/u.test(value) ? 'run.toUpperCase()' : 'run';
  return concatenation([value.trimEnd(), /\s/.test(value) ? ' ' : '', { code }]);
}
