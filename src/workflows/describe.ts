import { plain, quote } from '../text/text.ts';
import { kebab } from '../tools/spell.ts';
import type { Step } from './step.ts';
import type { Workflow } from './workflow.ts';
import type { Yardstick } from './yardstick.ts';

function stepLine(
  {
    do: name,
    on,
    to,
    value,
    secret,
    expect: { stored, ...expect } = {},
    lookAt,
    if: condition,
    checked,
    sample,
    locator,
    moves,
    ...switches
  }: Step,
  at: number,
): string {
  const expected = Object.entries(expect).flatMap(([kind, specs]) =>
    [specs ?? []].flat().map((spec) => {
      const parts = typeof spec === 'object' ? Object.values(spec as object) : [spec];
      return `--expect-${kebab(kind)} ${parts.map((part) => quote(String(part), 200)).join(' ')}`;
    }),
  );
  return [
    `  ${at + 1}. ${name}`,
    ...[on, to].flatMap((target) => (target ? plain(target, 300) : [])),
    ...[value ?? []].flat().map((text) => quote(text, 200)),
    ...(secret ? [`--secret ${plain(secret, 300)}`] : []),
    ...Object.entries(switches).flatMap(([key, given]) =>
      [given || []]
        .flat()
        .map((each) =>
          (each as unknown) === true ? `--${kebab(key)}` : `--${kebab(key)} ${plain(String(each), 300)}`,
        ),
    ),
    ...expected,
    ...(stored ? ['--expect-stored'] : []),
    ...(lookAt ? [`--look-at ${quote(lookAt, 200)}`] : []),
    ...(checked ? [`(or uncheck, by ${plain(checked, 300)})`] : []),
    ...(condition ? [`(if ${plain(condition, 300)})`] : []),
  ].join(' ');
}

function sampleLine({ method, to, status, ledTo, proof }: Yardstick): string {
  const answer = status === undefined ? '' : `, answered ${status}`;
  return `     the sample's write: ${plain(`${method} ${to}`, 200)}${answer}, led to ${plain(ledTo, 200)}, proof ${proof}`;
}

export const describeSteps = (steps: Step[]) =>
  steps.flatMap((step, at) => [stepLine(step, at), ...(step.sample ? [sampleLine(step.sample)] : [])]);

export function describeWorkflow({ description, parameters, signIn, steps, lookup }: Workflow): string[] {
  const named = Object.entries(parameters).map(([name, { type }]) => (type === 'text' ? name : `${name} (${type})`));
  return [
    ...(description ? [quote(description, 300)] : []),
    `parameters: ${named.join(', ') || 'none'}`,
    ...(signIn ? [`signs in with: ${signIn}`] : []),
    'steps:',
    ...describeSteps(steps),
    ...(lookup ? ['lookup:', ...describeSteps(lookup.steps)] : []),
  ];
}
