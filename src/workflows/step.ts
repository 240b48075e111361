// A workflow's step: an action whose texts are templates.
import { z } from 'zod';
import { messageOf } from '../contracts/errors.ts';
import { quote, tidy } from '../contracts/text.ts';
import { Secrets } from '../guardrails/secrets.ts';
import { actionSchema, type GivenAction, prepare } from '../tools/browser/action.ts';
import { isForm } from './forms.ts';
import { fillIn, fillInAddress, fillInTarget, hasBrokenPlace, hasPlace, placesIn, type Values } from './template.ts';

export const stepSchema = actionSchema.extend({ if: z.string().optional() });
export type Step = z.infer<typeof stepSchema>;

/** What a text is to its step. `shown` is what the page should show. */
type Role = 'target' | 'value' | 'shown' | 'address';
type Rewrite = Record<Role, (text: string) => string>;

const NO = /^(|no?|false|0|off|nein|non|否)$/i;
export const REF = /^\s*(?:@|ref=)?(e\d+)\s*(>>.*)?$/s;
const EXPECTED: Record<string, Role> = { url: 'address', element: 'target', noElement: 'target' };

/** The same step, with each of its texts rewritten. */
export function rewritten(step: Step, rewrite: Rewrite): Step {
  const expected = (spec: unknown, kind: string) => {
    if (typeof spec === 'string') return rewrite[EXPECTED[kind] ?? 'shown'](spec);
    const { on, is } = spec as { on: string; is: unknown };
    return { on: rewrite.target(on), is: kind === 'value' ? rewrite.shown(String(is)) : is };
  };
  return {
    ...step,
    on: step.on && rewrite.target(step.on),
    to: step.to && rewrite.target(step.to),
    value: [step.value ?? []].flat().map((text) => rewrite[step.do === 'open' ? 'address' : 'value'](text)),
    expect: mapExpected(step, (specs, kind) => specs.map((spec) => expected(spec, kind))),
  };
}

function mapExpected({ expect = {} }: Step, change: (specs: unknown[], kind: string) => unknown[]): Step['expect'] {
  const entries = Object.entries(expect).map(([kind, specs]) => [kind, change([specs ?? []].flat(), kind)]);
  return Object.fromEntries(entries);
}

function textsOf(step: Step): Record<Role, string[]> {
  const texts: Record<Role, string[]> = { target: [], value: [step.if ?? ''], shown: [], address: [] };
  const noting = (role: Role) => (text: string) => {
    texts[role].push(text);
    return text;
  };
  rewritten(step, {
    target: noting('target'),
    value: noting('value'),
    shown: noting('shown'),
    address: noting('address'),
  });
  return texts;
}

export const placesOf = (step: Step) => Object.values(textsOf(step)).flat().flatMap(placesIn);

/** The templates of its expectations. */
export const expectedBy = ({ expect }: Step) =>
  Object.values(textsOf({ do: 'click', expect }))
    .flat()
    .filter(Boolean);

/** The step for one row, unless the row leaves it out. An empty cell chooses nothing, and is not expected. */
export function actionOf({ if: condition, ...step }: Step, values: Values): GivenAction | undefined {
  if (condition !== undefined && NO.test(fillIn(condition, values).trim())) return undefined;
  const isBlank = (text: unknown) =>
    typeof text === 'string' && hasPlace(text) && placesIn(text).every(({ name }) => !tidy(values[name] ?? ''));

  const isChoice = /^(select|upload|type)$/.test(step.do) && step.value !== undefined;
  const value = isChoice ? [step.value ?? []].flat().filter((text) => !isBlank(text)) : step.value;
  if ((isChoice && value?.length === 0) || (step.do === 'check' && isBlank(step.on))) return undefined;

  const expect = mapExpected(step, (specs) => specs.filter((spec) => !isBlank(spec)));
  return rewritten(
    { ...step, value, expect },
    {
      target: (text) => fillInTarget(text, values),
      address: (text) => fillInAddress(text, values),
      value: (text) => fillIn(text, values),
      shown: (text) => fillIn(text, values),
    },
  );
}

/** Why no row could do this step, if that is so. */
export function flawIn(step: Step, parameters: string[]): string | undefined {
  const byRole = textsOf(step);
  const texts = Object.values(byRole).flat();
  const broken = texts.find(hasBrokenPlace);
  if (broken) return `has a place that is not closed in ${quote(broken, 60)}; two plain braces are written {{{{`;
  for (const { name, form } of placesOf(step)) {
    if (!parameters.includes(name)) return `uses ${quote(name, 60)}, which is not among the parameters`;
    if (form !== undefined && !isForm(form))
      return `has no form ${quote(form, 40)}: use url, 1,234.00 or yyyy-MM-dd and their like`;
  }
  if (byRole.target.some((target) => REF.test(target))) return 'has a ref, which means nothing on another day';
  return refusalOf(step, parameters);
}

/** Tries the step with made-up values. An address or a key that a row gives can only be checked with that row. */
function refusalOf(step: Step, parameters: string[]): string | undefined {
  if (/^(open|press|scroll|dialog)$/.test(step.do) && [step.value ?? []].flat().some(hasPlace)) return undefined;
  const values = Object.fromEntries(parameters.map((name) => [name, 'x']));
  const secrets = new Secrets(step.secret === undefined ? {} : { [step.secret]: { value: 'x', origins: [] } });
  try {
    prepare(actionOf({ ...step, if: undefined }, values) as GivenAction, secrets);
    return undefined;
  } catch (error) {
    return `cannot be done: ${messageOf(error)}`;
  }
}
