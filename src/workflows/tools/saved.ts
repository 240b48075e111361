// A saved workflow as a tool of its own, with typed parameters. All that it does is call `workflow_run`.
import { z } from 'zod';
import { digestOf } from '../../text/digest.ts';
import { plain, quote } from '../../text/text.ts';
import { defineTool, type Tool } from '../../tools/tool.ts';
import type { Parameter } from '../rows.ts';
import { namesRead } from '../step.ts';
import { listOf, readValue } from '../values.ts';
import { sitesOf, type Workflow, withAnswers } from '../workflow.ts';
import { RUN_MS } from './run.ts';

export const SAVED_PREFIX = 'workflow_run_';

/** Providers take 64 ASCII characters, and an MCP client puts the server's name in front. */
const PLAIN_NAME = /^[\w-]{1,32}$/;
const PLAIN_KEY = /^[A-Za-z]\w*$/;

const TYPES: Record<Parameter['type'], { schema: object; form?: string; wanted: string }> = {
  text: { schema: { type: 'string' }, wanted: 'a text' },
  number: { schema: { type: 'number' }, wanted: 'a number, such as 1234.5; give one of over 15 digits as a text' },
  date: { schema: { type: 'string' }, form: 'YYYY-MM-DD', wanted: 'a date, written as 2031-03-14' },
  datetime: {
    schema: { type: 'string' },
    form: 'YYYY-MM-DDTHH:MM',
    wanted: 'a date and a time with no zone, written as 2031-03-14T09:30',
  },
  boolean: { schema: { type: 'boolean' }, wanted: 'true or false' },
  list: { schema: { type: 'array', items: { type: 'string' } }, wanted: 'a list of texts' },
};

export async function savedTool(name: string, workflow: Workflow): Promise<Tool> {
  const id = await idOf(name);
  const keys = keysOf(Object.keys(workflow.parameters));
  const fields = Object.entries(withAnswers(workflow).parameters).map(([parameter, terms]) => {
    const key = keys.get(parameter) as string;
    return [key, fieldOf(terms, key === parameter ? undefined : parameter)] as const;
  });
  return defineTool({
    id,
    description: descriptionOf(name, workflow),
    parameters: z.strictObject(Object.fromEntries(fields)),
    pack: 'saved',
    risk: 'act',
    permissions: ['browser', 'files'],
    timeoutMs: () => RUN_MS,
    commands: [],
    execute(values, { call }) {
      const params = Object.fromEntries([...keys].map(([parameter, key]) => [parameter, values[key]]));
      return call({ tool: 'workflow_run', input: { name, params } }, async (result) => result);
    },
  });
}

function descriptionOf(name: string, workflow: Workflow): string {
  const sites = sitesOf(workflow).join(', ');
  const purpose = workflow.description ? `: ${plain(workflow.description, 300).replace(/\.$/, '')}` : '';
  const read = namesRead(workflow.steps);
  return [
    `Do the saved workflow ${name}${sites && ` on ${sites}`}${purpose}.`,
    ...(read.length > 0 ? [`It answers with ${plain(read.join(', '), 200)}.`] : []),
    ...(workflow.onlyReads ? [] : ['Not again after unknown.']),
  ].join(' ');
}

const asciiOf = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\W+/g, '_')
    .replace(/^_+|_+$/g, '');

/** A name that has to be respelt gets a digest, so that an id never passes to another workflow. */
async function idOf(name: string): Promise<string> {
  if (PLAIN_NAME.test(name)) return SAVED_PREFIX + name;
  const digest = (await digestOf([name])).slice(0, 8);
  return SAVED_PREFIX + [asciiOf(name).slice(0, 24), digest].filter(Boolean).join('_');
}

/** The key of each parameter. Providers take only plain ones, and `timeout` is the door's. */
function keysOf(names: string[]): Map<string, string> {
  const isUsable = (name: string) => PLAIN_KEY.test(name) && name !== 'timeout';
  const taken = new Set(['timeout', ...names.filter(isUsable)]);
  const respell = (name: string) => {
    const stem = /[A-Za-z]\w{0,59}/.exec(asciiOf(name))?.[0] ?? 'value';
    let key = stem;
    for (let count = 2; taken.has(key); count++) key = `${stem}_${count}`;
    taken.add(key);
    return key;
  };
  return new Map(names.map((name) => [name, isUsable(name) ? name : respell(name)]));
}

/** A model is shown one type. What else clearly means a value of it is taken too, and null is an empty value. */
function fieldOf({ type, columns = [] }: Parameter, realName: string | undefined): z.ZodType<string> {
  const { schema, form, wanted } = TYPES[type];
  const label = realName ?? columns[0];
  const description = [label && quote(label, 60), form].filter(Boolean).join(', ');
  return z
    .unknown()
    .meta({ ...schema, ...(description && { description }) })
    .transform((given, { issues }) => {
      const value = canonicalOf(type, given);
      if (value !== undefined) return value;
      issues.push({ code: 'custom', input: given, message: given === undefined ? 'is missing' : `must be ${wanted}` });
      return z.NEVER;
    });
}

function canonicalOf(type: Parameter['type'], given: unknown): string | undefined {
  if (given === null) return '';
  if (typeof given === 'boolean') return type === 'boolean' ? readValue(type, String(given)) : undefined;
  if (Array.isArray(given)) {
    const items = given.map(textOf);
    return type === 'list' && items.every((item) => item !== undefined) ? readValue(type, listOf(items)) : undefined;
  }
  const text = textOf(given);
  return text && readValue(type, text);
}

/** A number beyond the safe ones has lost digits on its way here. */
function textOf(given: unknown): string | undefined {
  if (typeof given === 'number') return Math.abs(given) <= Number.MAX_SAFE_INTEGER ? String(given) : undefined;
  return typeof given === 'string' ? given : undefined;
}
