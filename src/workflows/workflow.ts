// A workflow, as it is stored and edited.
import { z } from 'zod';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import { actionSchema, type GivenAction } from '../tools/browser/action.ts';
import { fillIn, fillInTarget, isForm, PARAMETER_NAME, placesIn } from './template.ts';

const MAX_STEPS = 200;
/** The second words of `surefoot batch`. */
const RESERVED = /^(doubts|decide)$/;
const NO = /^(|no?|false|0|off|nein|non|否)$/i;

const step = actionSchema.extend({
  /** The step is left out for a row in which this comes to nothing, no, false or 0. */
  if: z.string().optional(),
});
const steps = z.array(step).min(1).max(MAX_STEPS);

export const workflowSchema = z
  .strictObject({
    description: z.string().optional(),
    /** The origins that it acts on. A batch's approval covers these and no others. */
    sites: z.array(z.url({ error: 'must be an origin, such as https://example.com' })).default([]),
    parameters: z
      .record(
        z.string().regex(PARAMETER_NAME),
        z.strictObject({
          type: z.enum(['text', 'number', 'date']).default('text'),
          sample: z.string().optional(),
          columns: z.array(z.string()).optional(),
        }),
      )
      .default({}),
    steps,
    /** Steps that only read. The row exists if the last one's expectations hold. */
    lookup: z.strictObject({ steps, mayPost: z.boolean().optional() }).optional(),
  })
  .check(({ value, issues }) => {
    const complain = (path: PropertyKey[], message: string) =>
      issues.push({ code: 'custom', input: value, path, message });
    for (const [path, list] of [
      [['steps'], value.steps],
      [['lookup', 'steps'], value.lookup?.steps ?? []],
    ] as const) {
      if (list[0] && list[0].do !== 'open') complain([...path, 0], 'must be an "open", so that every row starts alike');
      for (const [at, each] of list.entries()) {
        const flaw = flawIn(each, Object.keys(value.parameters));
        if (flaw) complain([...path, at], flaw);
      }
    }
    const last = value.lookup?.steps.at(-1);
    if (last && placesIn(JSON.stringify(last.expect ?? {})).length === 0)
      complain(['lookup'], 'must end in an expectation that holds a parameter');
  });

export type Workflow = z.infer<typeof workflowSchema>;
export type Step = z.infer<typeof step>;

export interface WorkflowStore {
  names(): string[];
  /** Throws if there is none, or it is damaged. */
  read(name: string): Workflow;
  /** Returns where it is kept. One that it replaces is kept beside it. */
  write(name: string, workflow: Workflow): string;
  remove(name: string): void;
  /** The text of a workflow's file, and back. `source` names the text in a complaint. */
  format(workflow: Workflow): string;
  parse(text: string, source: string): Workflow;
}

export const nameSchema = z
  .string()
  .regex(/^[\p{L}\d][\p{L}\d._-]{0,63}$/u, 'takes up to 64 letters, digits, dots, dashes and underscores')
  .refine((name) => !RESERVED.test(name), 'is a word of `surefoot batch`; take another');

/** The same step, with each of its texts rewritten. */
export function rewritten(
  step: Step,
  rewrite: (text: string, role: 'target' | 'value' | 'expected' | 'address') => string,
): Step {
  const each = (given: unknown, role: Parameters<typeof rewrite>[1]): unknown => {
    if (Array.isArray(given)) return given.map((one) => each(one, role));
    if (typeof given !== 'object' || given === null) return typeof given === 'string' ? rewrite(given, role) : given;
    const { on, is } = given as { on: string; is: unknown };
    return { on: rewrite(on, 'target'), is: role === 'target' ? is : each(is, 'value') };
  };
  const roleOf = (kind: string) =>
    /^(noE|e)lement$|^state$|^count$/.test(kind) ? 'target' : kind === 'url' ? 'address' : 'expected';
  const expect = step.expect && Object.entries(step.expect).map(([kind, specs]) => [kind, each(specs, roleOf(kind))]);
  return {
    ...step,
    on: step.on && rewrite(step.on, 'target'),
    to: step.to && rewrite(step.to, 'target'),
    value: each(step.value, step.do === 'open' ? 'address' : 'value') as Step['value'],
    expect: expect && Object.fromEntries(expect),
  };
}

export function textsOf(step: Step): string[] {
  const texts = [step.if ?? ''];
  rewritten(step, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

function flawIn(step: Step, parameters: string[]): string | undefined {
  for (const { name, form } of textsOf(step).flatMap(placesIn)) {
    if (!parameters.includes(name)) return `uses {{${name}}}, which is not among the parameters`;
    if (form !== undefined && !isForm(form))
      return `has no form ${quote(form, 40)}: use url, 1,234.50 or yyyy-MM-dd and their like`;
  }
  let flaw: string | undefined;
  rewritten(step, (text, role) => {
    if (role === 'target' && /^\s*(@|ref=)?e\d+\s*(>>|$)/.test(text))
      flaw = 'has a ref, which means nothing on another day';
    return text;
  });
  return flaw;
}

/** A row's actions, each with the number of its step. An empty cell chooses nothing, and is not expected. */
export function actionsOf(steps: Step[], values: Record<string, string>): { number: number; action: GivenAction }[] {
  return steps.flatMap(({ if: condition, ...step }, at) => {
    if (condition !== undefined && NO.test(fillIn(condition, values).trim())) return [];
    const isBlank = (text: unknown) => {
      const places = typeof text === 'string' ? placesIn(text) : [];
      return places.length > 0 && places.every(({ name }) => !values[name]);
    };
    if (/^(select|upload)$/.test(step.do) && [step.value].flat().every(isBlank)) return [];
    const expect = Object.entries(step.expect ?? {}).map(([kind, specs]) => [
      kind,
      [specs ?? []].flat().filter((spec) => !isBlank(spec)),
    ]);
    const filled = (text: string, role: string) =>
      role === 'target' ? fillInTarget(text, values) : fillIn(text, values);
    return { number: at + 1, action: rewritten({ ...step, expect: Object.fromEntries(expect) }, filled) };
  });
}

/** Refuses values that are missing, or that no parameter takes. */
export function checkValues({ parameters }: Workflow, values: Record<string, string>): void {
  const names = Object.keys(parameters);
  const stray = Object.keys(values).find((name) => !names.includes(name));
  const missing = names.filter((name) => !Object.hasOwn(values, name));
  if (stray === undefined && missing.length === 0) return;
  throw new SurefootError(
    'usage',
    stray === undefined ? `it needs a value for ${missing.join(', ')}` : `it has no parameter ${quote(stray, 60)}`,
    {
      next: names.length > 0 ? `Give ${names.map((name) => `--param ${name}=…`).join(' ')}.` : 'It takes none.',
    },
  );
}

/** The origins that it names, and those that it opens. */
export function sitesOf({ sites, steps }: Workflow): string[] {
  const opened = steps.flatMap((step) =>
    step.do === 'open' ? (/^https?:\/\/[^/?#{}]+(?=[/?#]|$)/.exec(String(step.value))?.[0] ?? []) : [],
  );
  return [...new Set([...sites, ...opened].filter((site) => URL.canParse(site)).map((site) => new URL(site).origin))];
}
