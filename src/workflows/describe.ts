import { plain, quote } from '../contracts/text.ts';
import { kebab } from '../tools/spell.ts';
import type { Step } from './step.ts';
import type { Workflow } from './workflow.ts';

function stepLine(
  { do: name, on, to, value, secret, expect = {}, if: condition, ...switches }: Step,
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
    ...Object.entries(switches).flatMap(([key, isOn]) => (isOn ? `--${kebab(key)}` : [])),
    ...expected,
    ...(condition ? [`(if ${plain(condition, 300)})`] : []),
  ].join(' ');
}

export const describeSteps = (steps: Step[]) => steps.map(stepLine);

export function describeWorkflow({ description, parameters, steps, lookup }: Workflow): string[] {
  const named = Object.entries(parameters).map(([name, { type }]) => (type === 'text' ? name : `${name} (${type})`));
  return [
    ...(description ? [quote(description, 300)] : []),
    `parameters: ${named.join(', ') || 'none'}`,
    'steps:',
    ...describeSteps(steps),
    ...(lookup ? ['lookup:', ...describeSteps(lookup.steps)] : []),
  ];
}
