// The values at the top of a test. Those by which its record is known differ in each run, so that it can run again,
// and so that an earlier run's record does not pass for its own.
import { isDistinctive } from '../../driver/requests/matching.ts';
import { freeTextsOf, namesIn } from '../free-texts.ts';
import type { Parameter } from '../rows.ts';
import { expectedBy, type Step } from '../step.ts';
import type { Values } from '../template.ts';
import { itemsOf, readValue } from '../values.ts';
import { array, block, call, concatenation, key, stringLiteral } from './code.ts';
import type { Context } from './context.ts';

const EMAIL = /^([^@\s]+)(@[^@\s]+)$/;

export function uniqueAmong(steps: Step[], parameters: Context['parameters'], values: Values): Set<string> {
  const isFreeText = (name: string) =>
    parameters[name]?.type === 'text' && /\p{L}/u.test(values[name] ?? '') && isDistinctive(values[name] ?? '');
  const unique = new Set<string>();
  for (const { step, free: typed } of freeTextsOf(steps)) {
    const { sample } = step;
    const free = typed.filter(isFreeText);
    const shown = namesIn([sample?.seenAs?.texts, sample?.listed, step.lookAt, expectedBy(step)]);
    const keys = free.filter((name) => shown.includes(name) || EMAIL.test(values[name] ?? ''));
    const longest = free.toSorted((a, b) => (values[b]?.length ?? 0) - (values[a]?.length ?? 0)).slice(0, 1);
    for (const name of keys.length > 0 ? keys : longest) unique.add(name);
  }
  return unique;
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
