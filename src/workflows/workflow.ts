// A workflow, as it is stored and edited.
import { z } from 'zod';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';
import type { GivenAction } from '../tools/browser/action.ts';
import { PARAMETER_TYPES, type Parameter } from './rows.ts';
import { actionOf, expectedBy, flawIn, placeholdersOf, type Step, stepSchema } from './step.ts';
import { hasPlaceholder, PARAMETER_NAME, placeholder, renamePlaceholders, type Values } from './template.ts';
import { readValue } from './values.ts';
import type { Yardstick } from './yardstick.ts';

export const MAX_STEPS = 200;
/** The second words of `surefoot batch`. */
const RESERVED = /^(doubts|decide)$/;

export const nameSchema = z
  .string()
  .regex(/^[\p{L}\d][\p{L}\d._-]{0,63}$/u, 'takes up to 64 letters, digits, dots, dashes and underscores')
  .refine((name) => !RESERVED.test(name), 'is a word of `surefoot batch`; take another');

/** Leaves room for a suffix within a name. */
export const MAX_STEM_CHARS = 50;

export function unusedName(stem: string, taken: string[]): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}-${count}`;
  return name;
}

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
    /** Its sample wrote nothing, so a row that is done twice does no harm. */
    onlyReads: z.boolean().optional(),
    /** The workflow that is run when the site asks to sign in. */
    signIn: nameSchema.optional(),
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

/**
 * Makes a boolean of each text parameter that is used only in conditions, so that an unknown word is not taken for a
 * yes.
 */
export function withAnswers(workflow: Workflow): Workflow {
  const { parameters, steps } = workflow;
  const asText = steps.flatMap((step) => placeholdersOf({ ...step, if: undefined, checked: undefined }));
  const decides = (name: string) =>
    steps.some((step) => step.if === placeholder(name) || step.checked === placeholder(name)) &&
    !asText.some((each) => each.name === name);
  const typed = Object.entries(parameters).map(([name, terms]) => [
    name,
    terms.type === 'text' && decides(name) ? { ...terms, type: 'boolean' } : terms,
  ]);
  return { ...workflow, parameters: Object.fromEntries(typed) };
}

export function asksForRow(lookup: Step[]): boolean {
  const last = lookup.at(-1);
  return last !== undefined && last.if === undefined && expectedBy(last).some(hasPlaceholder);
}

export interface Numbered {
  /** The step's place in the workflow, from 1. */
  number: number;
  action: GivenAction;
  /** It opens an address that holds a value of the row's. */
  opensRow: boolean;
  sample?: Yardstick | undefined;
  /** It only tells whether its field holds the value. */
  compares?: boolean;
}

export function actionsOf({ steps, parameters }: Pick<Workflow, 'steps' | 'parameters'>, values: Values): Numbered[] {
  return steps.flatMap((step, at) => {
    const action = actionOf(step, values, parameters);
    const opensRow = step.do === 'open' && hasPlaceholder(String(step.value));
    return action ? { number: at + 1, action, opensRow, sample: step.sample } : [];
  });
}

const EXAMPLES: Partial<Record<Parameter['type'], string>> = {
  number: 'a number, written as 1234.5',
  date: 'a date, written as 2031-03-14',
  datetime: 'a date and a time, written as 2031-03-14T09:30',
  boolean: 'yes or no',
};

/** Gives each value as values.ts writes it. Refuses those that are missing, that no parameter takes, or not of their type. */
export function readValues(workflow: Workflow, values: Values, { forLookup = false }): Values {
  const { parameters, lookup } = withAnswers(workflow);
  const names = Object.keys(parameters);
  const used = new Set(lookup?.steps.flatMap(placeholdersOf).map(({ name }) => name) ?? names);
  const needed = forLookup ? names.filter((name) => used.has(name)) : names;
  const refuse = (why: string) =>
    new SurefootError('usage', why, {
      next: needed.length > 0 ? `Give ${needed.map((name) => `--param ${name}=…`).join(' ')}.` : 'It takes none.',
    });
  const read = Object.entries(values).map(([name, text]) => {
    if (!names.includes(name)) throw refuse(`it has no parameter ${quote(name, 60)}`);
    const { type } = parameters[name] as Parameter;
    const value = readValue(type, text);
    if (value === undefined) throw refuse(`${name} takes ${EXAMPLES[type]}`);
    return [name, value];
  });
  const missing = needed.filter((name) => !Object.hasOwn(values, name));
  if (missing.length > 0) throw refuse(`it needs a value for ${missing.join(', ')}`);
  return Object.fromEntries(read);
}

/** The origins that it names, and those that it opens. */
export function sitesOf({ sites, steps }: Workflow): string[] {
  const opened = steps.flatMap((step) =>
    step.do === 'open' ? (/^https?:\/\/[^/?#{}]+(?=[/?#]|$)/.exec(String(step.value))?.[0] ?? []) : [],
  );
  return [...new Set([...sites, ...opened].filter((site) => URL.canParse(site)).map((site) => new URL(site).origin))];
}

/**
 * Edits parameters, keyed by their present names. A renamed one is renamed in the steps too, and still matches its old
 * column.
 */
export function withParameters(workflow: Workflow, edits: Record<string, Parameter & { name: string }>): Workflow {
  const parameters = Object.fromEntries(
    Object.entries(edits).map(([old, { name, ...terms }]) => [
      name,
      old === name || Object.values(edits).some((each) => each.name === old)
        ? terms
        : { ...terms, columns: [...new Set([...(terms.columns ?? []), old])] },
    ]),
  );
  if (Object.keys(parameters).length < Object.keys(edits).length)
    throw new SurefootError('usage', 'two parameters have the same name');
  const renamed = <T>(part: T): T =>
    JSON.parse(JSON.stringify(part), (_, value) =>
      typeof value === 'string' ? renamePlaceholders(value, (name) => edits[name]?.name ?? name) : value,
    );
  const { steps, lookup } = workflow;
  return { ...workflow, parameters, steps: renamed(steps), lookup: lookup && renamed(lookup) };
}
