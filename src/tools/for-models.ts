// Tools and their results as a model gets them, over MCP or in our own loop.

import { z } from 'zod';
import { type Advice, adviceIn, hintsAmong, inShell, type Next, spoken, withHint } from '../contracts/advice.ts';
import { entryOf } from '../contracts/fact-lines.ts';
import { factsOfKind } from '../contracts/facts.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { errorIn, factsIn, headlineOf, newsIn, outcomesIn, unsent } from './reply.ts';
import type { Result, Tool } from './tool.ts';

type Schema = z.core.JSONSchema.JSONSchema;

type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, Json>; required?: string[] };
}

/** Seconds. It is the door's parameter, not the tool's. */
const TIMEOUT = { type: 'number', description: 'seconds' };
const MAX_TIMEOUT_S = 3600;

export function specOf({ id, description, parameters }: Pick<Tool, 'id' | 'description' | 'parameters'>): ToolSpec {
  const full = z.toJSONSchema(parameters, { io: 'input' });
  const { properties, required } = lean(full.oneOf ? flatten(full.oneOf as Schema[]) : full);
  return {
    name: id,
    description,
    inputSchema: {
      type: 'object',
      properties: { ...(properties as Record<string, Json>), timeout: TIMEOUT },
      ...(required && { required }),
    },
  };
}

/** Separates what a model gave into the tool's input and the time that it may take. */
export function splitTimeout(given: unknown): { input: unknown; timeoutMs?: number } {
  if (typeof given !== 'object' || given === null || !('timeout' in given)) return { input: given ?? {} };
  const { timeout, ...input } = given;
  const amount = Number.parseFloat(String(timeout));
  if (!(amount > 0)) return { input };
  // Models that know other browser tools give milliseconds.
  const isMs = amount >= 1000 || String(timeout).endsWith('ms');
  return { input, timeoutMs: Math.min(isMs ? amount : amount * 1000, MAX_TIMEOUT_S * 1000) };
}

/** Providers take no union at the top, so the operations of a tool share one object. */
function flatten(branches: Schema[]): Schema {
  const all = branches.map(({ properties }) => properties as Record<string, Schema>);
  const key = all[0]?.do ? 'do' : 'type';
  const operations = all.map((properties) => properties[key]?.const as string);
  return { properties: { ...Object.assign({}, ...all), [key]: { type: 'string', enum: operations } }, required: [key] };
}

/**
 * A schema costs tokens in every request, so limits and rarer forms are left out. The registry still accepts and checks
 * them.
 */
function lean(schema: Schema): Schema {
  const { type, description, required } = schema;
  if (schema.anyOf) {
    const forms = (schema.anyOf as Schema[]).map(lean);
    const [text, list] = ['string', 'array'].map((kind) => forms.find((form) => form.type === kind));
    return { ...(text && list ? { anyOf: [text, list] } : (text ?? forms[0])), ...(description && { description }) };
  }
  const listed = Object.entries((schema.properties ?? {}) as Record<string, Schema>).filter(
    ([, each]) => !each.unlisted,
  );
  return {
    type: Array.isArray(type) ? 'string' : type,
    ...(description && { description }),
    ...(schema.enum && { enum: schema.enum }),
    ...(schema.items && { items: lean(schema.items as Schema) }),
    ...(schema.properties && { properties: Object.fromEntries(listed.map(([key, each]) => [key, lean(each)])) }),
    ...(required?.length && { required }),
  } as Schema;
}

export const UNTRUSTED = { open: '<untrusted>', close: '</untrusted>' };

/** Marks text that is not the user's, in a way that the text cannot undo. */
export function untrusted(text: string): string {
  return [UNTRUSTED.open, text.replace(/<(?=\s*\/?\s*untrusted)/gi, '‹'), UNTRUSTED.close].join('\n');
}

/**
 * A result as text for a model. The verdict and the advice are our words, with the page's in quotes. Everything between
 * them is marked as untrusted.
 */
export function textOf(result: Result, tools: Tool[]): string {
  const { exit, lines, body, data } = result;
  const outcomes = outcomesIn(result);
  const error = errorIn(result);
  const next = adviceIn(error?.advice ?? (data as Next));
  const facts = [...factsIn(result), ...(newsIn(result)?.facts ?? [])];
  const hints = hintsAmong([
    next,
    ...outcomes.map(adviceIn),
    ...facts.map((fact) => entryOf(fact)?.[1]),
    ...(result.hints ?? []),
  ]);
  const say = (line: string) => withToolNames(withHint(line, hints), tools);

  const endsInAdvice = Boolean(data.ticket) || (next !== undefined && lines.at(-1) === inShell(next));
  // A ticket is of no use to a model that cannot confirm it. The advice before it is.
  const needsPerson =
    Boolean(data.ticket) && factsOfKind(facts, 'obstacle').some(({ cause }) => cause === 'needs-person');
  const rest = endsInAdvice ? lines.slice(0, needsPerson ? -2 : -1) : [...lines];
  // Of several actions, the one that ended the call matters most.
  const headlines = [...outcomes.map(headlineOf), ...(error ? [`error: ${error.message}`] : [])];
  // A failure with no verdict and no error says in its first line what failed.
  if (exit !== 0 && headlines.length === 0) headlines.push(...rest.slice(newsIn(result)?.undoing.length).slice(0, 1));
  const at = exit === 0 ? 0 : rest.findLastIndex((line) => headlines.includes(line));
  const headline = headlines.includes(rest[at] ?? '') ? (at === 0 ? rest.splice(0, 1) : rest.slice(at, at + 1)) : [];
  const marked = [...rest.map(say), ...(body ? [body] : [])];
  return [
    ...headline.map(say),
    ...(marked.length > 0 ? [untrusted(marked.join('\n'))] : []),
    ...(endsInAdvice ? lastWords(needsPerson ? {} : data, next ?? '', tools) : []),
  ].join('\n');
}

function lastWords({ ticket, wrote }: Partial<Outcome>, next: Advice, tools: Tool[]): string[] {
  if (ticket) return [`${unsent({ wrote })} To approve, with ticket_confirm or in a shell: surefoot confirm ${ticket}`];
  // A model has the schema already.
  const pointsToHelp = [next]
    .flat()
    .some((part) => typeof part !== 'string' && 'command' in part && nameOf(part.command) === 'help');
  return pointsToHelp ? [] : [withToolNames(next, tools)];
}

const nameOf = (words: string) => words.split(' ')[0] as string;

/** Advice names commands, and a model has tools. */
function withToolNames(advice: Advice, tools: Tool[]): string {
  return spoken(advice, (part) => {
    if ('flag' in part) return part.flag === 'timeout' ? '`timeout`' : inShell([part]);
    const name = nameOf(part.command);
    const tool = tools.find(({ commands }) => commands.some((command) => nameOf(command.name) === name));
    if (!tool) return inShell([part]);
    return tool.commands.length > 1 && name !== 'snapshot'
      ? `\`${tool.id}: ${part.command}\``
      : `\`${tool.id}${part.command.slice(name.length)}\``;
  });
}
