// A workflow, as it is stored and edited.
import { z } from 'zod';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import type { GivenAction } from '../tools/browser/action.ts';
import { isDate, isNumber } from './forms.ts';
import { PARAMETER_TYPES, type Parameter } from './rows.ts';
import { actionOf, expectedBy, flawIn, placesOf, type Step, stepSchema } from './step.ts';
import { hasPlace, PARAMETER_NAME, renamePlaces, type Values } from './template.ts';

const MAX_STEPS = 200;
/** The second words of `surefoot batch`. */
const RESERVED = /^(doubts|decide)$/;

const steps = z.array(stepSchema).min(1).max(MAX_STEPS);
const parameter = z.strictObject({
  type: z.enum(PARAMETER_TYPES).default('text'),
  sample: z.union([z.string(), z.number().transform(String)]).optional(),
  columns: z.array(z.string()).optional(),
});

export const workflowSchema = z
  .strictObject({
    description: z.string().optional(),
    /** The origins that it acts on. A batch's approval covers these and no others. */
    sites: z
      .array(z.url({ protocol: /^https?$/, error: 'must be an origin, such as https://example.com' }))
      .default([]),
    parameters: z.record(z.string().regex(PARAMETER_NAME), parameter).default({}),
    steps,
    /** Steps that only read. The row exists if the last one's expectations hold. */
    lookup: z.strictObject({ steps, mayPost: z.boolean().optional() }).optional(),
  })
  .check(({ value, issues }) => {
    const complain = (message: string, ...path: PropertyKey[]) =>
      issues.push({ code: 'custom', input: value, path, message });
    const checkSteps = (list: Step[], ...path: string[]) => {
      for (const [at, step] of list.entries()) {
        const isBadStart = at === 0 && (step.do !== 'open' || step.if !== undefined);
        const flaw = isBadStart
          ? 'must be an "open" with no "if", so that every row starts alike'
          : flawIn(step, Object.keys(value.parameters));
        if (flaw) complain(flaw, ...path, at);
      }
    };
    checkSteps(value.steps, 'steps');
    if (!value.lookup) return;
    checkSteps(value.lookup.steps, 'lookup', 'steps');
    if (!asksForRow(value.lookup.steps))
      complain('must end in a step with no "if", and an expectation that holds a parameter', 'lookup');
  });

export type Workflow = z.infer<typeof workflowSchema>;

export const nameSchema = z
  .string()
  .regex(/^[\p{L}\d][\p{L}\d._-]{0,63}$/u, 'takes up to 64 letters, digits, dots, dashes and underscores')
  .refine((name) => !RESERVED.test(name), 'is a word of `surefoot batch`; take another');

export function asksForRow(lookup: Step[]): boolean {
  const last = lookup.at(-1);
  return last !== undefined && last.if === undefined && expectedBy(last).some(hasPlace);
}

export interface Numbered {
  /** The step's place in the workflow, from 1. */
  number: number;
  action: GivenAction;
  /** It opens an address that holds a value of the row's. */
  opensRow: boolean;
}

export function actionsOf(steps: Step[], values: Values): Numbered[] {
  return steps.flatMap((step, at) => {
    const action = actionOf(step, values);
    return action ? { number: at + 1, action, opensRow: step.do === 'open' && hasPlace(String(step.value)) } : [];
  });
}

/** Refuses values that are missing, that no parameter takes, or that are not of their type. */
export function checkValues({ parameters, lookup }: Workflow, values: Values, { forLookup = false }): void {
  const names = Object.keys(parameters);
  const used = new Set(lookup?.steps.flatMap(placesOf).map(({ name }) => name));
  const needed = forLookup ? names.filter((name) => used.has(name)) : names;
  const refuse = (why: string) =>
    new SurefootError('usage', why, {
      next: needed.length > 0 ? `Give ${needed.map((name) => `--param ${name}=…`).join(' ')}.` : 'It takes none.',
    });
  for (const [name, value] of Object.entries(values)) {
    if (!names.includes(name)) throw refuse(`it has no parameter ${quote(name, 60)}`);
    const type = value && parameters[name]?.type;
    if (type === 'number' && !isNumber(value)) throw refuse(`${name} takes a number, written as 1234.5`);
    if (type === 'date' && !isDate(value)) throw refuse(`${name} takes a date, written as 2031-03-14`);
  }
  const missing = needed.filter((name) => !Object.hasOwn(values, name));
  if (missing.length > 0) throw refuse(`it needs a value for ${missing.join(', ')}`);
}

/** The origins that it names, and those that it opens. */
export function sitesOf({ sites, steps }: Workflow): string[] {
  const opened = steps.flatMap((step) =>
    step.do === 'open' ? (/^https?:\/\/[^/?#{}]+(?=[/?#]|$)/.exec(String(step.value))?.[0] ?? []) : [],
  );
  return [...new Set([...sites, ...opened].filter((site) => URL.canParse(site)).map((site) => new URL(site).origin))];
}

/** Gives it other terms for its parameters, by their present names. Its steps follow a change of name. */
export function withParameters(workflow: Workflow, edits: Record<string, Parameter & { name: string }>): Workflow {
  const parameters = Object.fromEntries(Object.values(edits).map(({ name, ...terms }) => [name, terms]));
  if (Object.keys(parameters).length < Object.keys(edits).length)
    throw new SurefootError('usage', 'two parameters have the same name');
  const renamed = <T>(part: T): T =>
    JSON.parse(JSON.stringify(part), (_, value) =>
      typeof value === 'string' ? renamePlaces(value, (name) => edits[name]?.name ?? name) : value,
    );
  const { steps, lookup } = workflow;
  return { ...workflow, parameters, steps: renamed(steps), lookup: lookup && renamed(lookup) };
}
