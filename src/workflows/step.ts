// A workflow's step: an action whose texts are templates.
import { z } from 'zod';
import { messageOf, usageError } from '../contracts/errors.ts';
import { MOVES, type Move } from '../contracts/moves.ts';
import { EXPECTATIONS } from '../driver/expectations/index.ts';
import { Secrets } from '../guardrails/secrets.ts';
import { quote, tidy } from '../text/text.ts';
import { actionSchema, type GivenAction, isWebAddress, prepare } from '../tools/browser/action.ts';
import { yesOrNo } from '../values/booleans.ts';
import { isForm } from './forms.ts';
import type { Parameter } from './rows.ts';
import {
  fillIn,
  fillInAddress,
  fillInTarget,
  hasBrokenPlaceholder,
  hasPlaceholder,
  literal,
  placeholder,
  placeholdersIn,
  type Values,
} from './template.ts';
import { itemsOf } from './values.ts';
import { yardstickSchema } from './yardstick.ts';

const moveSchema = z.strictObject({
  do: z.enum(MOVES),
  on: z.string().optional(),
  near: z.string().optional(),
  value: z.string().optional(),
  each: z.boolean().optional(),
  path: z.boolean().optional(),
  loosely: z.boolean().optional(),
  turners: z.array(z.string()).optional(),
}) satisfies z.ZodType<Move>;

export const stepSchema = actionSchema.extend({
  if: z.string().optional(),
  /** With `check`: the yes or no that says which way. */
  checked: z.string().optional(),
  sample: yardstickSchema.optional(),
  /** For an exported test: `on` by the standard's roles and names, where those differ, and how its widget was set. */
  locator: z.string().optional(),
  moves: z.array(moveSchema).max(50).optional(),
  // A row may give the whole address, which is then checked with that row.
  lookAt: z
    .string()
    .max(2000)
    .refine((text) => text.startsWith('{{') || isWebAddress(text), 'must be a path, or an http or https address')
    .optional(),
});
export type Step = z.infer<typeof stepSchema>;

/** What a text is to its step. `shown` is what the page should show. */
type Role = 'target' | 'value' | 'shown' | 'address';
type Rewrite = Record<Role, (text: string) => string>;

const saysNo = (text: string) => text.trim() === '' || yesOrNo(text) === 'no';
export const REF = /^\s*(?:@|ref=)?(e\d+)\s*(>>.*)?$/s;
const EXPECTED: Record<string, Role> = {
  url: 'address',
  ...Object.fromEntries(
    EXPECTATIONS.filter(({ operands }) => String(operands) === 'TARGET').map(({ key }) => [key, 'target']),
  ),
};

export const setsField = (step: Step): boolean =>
  /^(fill|select|check|uncheck)$/.test(step.do) && !('submit' in step && step.submit) && step.secret === undefined;

/** It takes something from the page into the report. */
export const takesValue = ({ do: name }: Pick<Step, 'do'>): boolean => name === 'read' || name === 'download';

export const namesRead = (steps: Step[]): string[] =>
  steps.flatMap((step) => (step.do === 'read' ? ([step.value].flat()[0] ?? []) : []));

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
    via: step.via && [step.via].flat().map(rewrite.target),
    lookAt: step.lookAt && rewrite.address(step.lookAt),
    value: [step.value ?? []].flat().map((text) => rewrite[step.do === 'open' ? 'address' : 'value'](text)),
    expect: mapExpected(step, (specs, kind) => specs.map((spec) => expected(spec, kind))),
  };
}

function mapExpected({ expect = {} }: Step, change: (specs: unknown[], kind: string) => unknown[]): Step['expect'] {
  const { stored, ...onPage } = expect;
  const entries = Object.entries(onPage).map(([kind, specs]) => [kind, change([specs ?? []].flat(), kind)]);
  return { ...Object.fromEntries(entries), ...(stored === true && { stored }) };
}

function textsOf(step: Step): Record<Role, string[]> {
  const texts: Record<Role, string[]> = {
    target: [],
    value: [step.if ?? '', step.checked ?? ''],
    shown: [],
    address: [],
  };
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

export const placeholdersOf = (step: Step) => Object.values(textsOf(step)).flat().flatMap(placeholdersIn);

/** The templates of its expectations. */
export const expectedBy = ({ expect }: Step) =>
  Object.values(textsOf({ do: 'click', expect }))
    .flat()
    .filter(Boolean);

/**
 * The step for one row, unless the row leaves it out. An empty cell chooses nothing, and is not expected. An empty list
 * takes every choice away.
 */
export function actionOf(
  { if: condition, checked, sample, locator, moves, ...given }: Step,
  row: Values,
  parameters: Record<string, Parameter> = {},
): GivenAction | undefined {
  const lists = Object.keys(row).filter((name) => parameters[name]?.type === 'list');
  const values = { ...row, ...Object.fromEntries(lists.map((name) => [name, itemsOf(row[name] ?? '').join(', ')])) };
  const isNo = (template: string | undefined) => template !== undefined && saysNo(fillIn(template, values));
  if (isNo(condition)) return undefined;
  const step = isNo(checked) ? { ...given, do: 'uncheck' } : given;
  /** A list that stands alone gives each of its items. */
  const spread = <T>(text: T): (T | string)[] => {
    const name = lists.find((each) => text === placeholder(each));
    return name === undefined ? [text] : itemsOf(row[name] ?? '').map(literal);
  };
  const isBlank = (text: unknown) =>
    typeof text === 'string' &&
    hasPlaceholder(text) &&
    placeholdersIn(text).every(({ name }) => !tidy(values[name] ?? ''));

  const isChoice = /^(select|upload|type)$/.test(step.do) && step.value !== undefined;
  const texts = [step.value ?? []].flat();
  const chosen = (step.do === 'type' ? texts : texts.flatMap(spread)).filter((text) => !isBlank(text));
  const clears = isChoice && step.do === 'select' && texts.flatMap(spread).length === 0;
  const value = !isChoice ? step.value : clears ? '' : chosen;
  if ((isChoice && chosen.length === 0 && !clears) || (step.do === 'check' && isBlank(step.on))) return undefined;

  const expect = mapExpected(step, (specs, kind) =>
    (kind in EXPECTED ? specs : [...new Set(specs)].flatMap(spread)).filter((spec) => !isBlank(spec)),
  );
  const action = rewritten(
    { ...step, value, expect, lookAt: isBlankAddress(step.lookAt, values) ? undefined : step.lookAt },
    {
      target: (text) => fillInTarget(text, values),
      address: (text) => fillInAddress(text, values),
      value: (text) => fillIn(text, values),
      shown: (text) => fillIn(text, values),
    },
  );
  if (action.lookAt !== undefined && !isWebAddress(action.lookAt))
    throw usageError(`${quote(action.lookAt, 80)} cannot be looked at`, 'Give a path, or an http or https address.');
  return action;
}

const isBlankAddress = (template: string | undefined, values: Values) => !tidy(fillIn(template ?? '', values));

/** Why no row could do this step, if that is so. */
export function flawIn(step: Step, parameters: string[]): string | undefined {
  const byRole = textsOf(step);
  const texts = Object.values(byRole).flat();
  const broken = texts.find(hasBrokenPlaceholder);
  if (broken) return `has a place that is not closed in ${quote(broken, 60)}; two plain braces are written {{{{`;
  for (const { name, form } of placeholdersOf(step)) {
    if (!parameters.includes(name)) return `uses ${quote(name, 60)}, which is not among the parameters`;
    if (form !== undefined && !isForm(form))
      return `has no form ${quote(form, 40)}: use url, 1,234.00 or yyyy-MM-dd and their like`;
  }
  if (step.checked !== undefined && step.do !== 'check') return 'has "checked", which only a "check" takes';
  if (byRole.target.some((target) => REF.test(target))) return 'has a ref, which means nothing on another day';
  return refusalOf(step, parameters);
}

/** Tries the step with made-up values. An address or a key that a row gives can only be checked with that row. */
function refusalOf(step: Step, parameters: string[]): string | undefined {
  if (/^(open|press|scroll|dialog)$/.test(step.do) && [step.value ?? []].flat().some(hasPlaceholder)) return undefined;
  const values = Object.fromEntries(parameters.map((name) => [name, 'x']));
  const secrets = new Secrets(step.secret === undefined ? {} : { [step.secret]: { value: 'x', origins: [] } });
  try {
    prepare(actionOf({ ...step, if: undefined, lookAt: undefined }, values) as GivenAction, secrets);
    return undefined;
  } catch (error) {
    return `cannot be done: ${messageOf(error)}`;
  }
}
