// A plugin's tools, adapters and providers as plain data, which is all that the main thread sees of it.
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../contracts/errors.ts';
import { PACKAGE_ROOT } from '../system/package.ts';
import { specOf } from '../tools/for-models.ts';
import { checkJson, type Validated } from './manifest.ts';

/** The bundle that is built from thread.ts. */
export const THREAD_SCRIPT = join(PACKAGE_ROOT, 'dist', 'plugin-thread.mjs');

/** In a description, a function appears as `function:` and its source. */
const code = z.string({ error: 'must be a function' }).startsWith('function:', 'must be a function');
export const sourceIn = (described: string) => described.slice('function:'.length);

const name = z.string().min(1).max(64);

const parameters = z.looseObject({ type: z.literal('object') }).superRefine((schema, context) => {
  try {
    if (Object.hasOwn(Object(schema.properties), 'timeout'))
      context.addIssue('cannot have a "timeout", which every tool has already');
    // A schema that cannot be converted for a model would break the whole list of tools.
    specOf({ id: '', description: '', parameters: compileParameters(schema) });
  } catch (error) {
    context.addIssue(`is no JSON Schema that can be used: ${messageOf(error)}`);
  }
});

const tool = z.object({
  id: name
    .regex(/^[a-z][a-z\d]*_[a-zA-Z]\w*$/, 'must be a domain, an underscore and a method, such as seo_check')
    .refine((id) => !/^(coding|mcp|plugin|skill)_|^give_up$/.test(id), "is in a domain that is Surefoot's own"),
  description: z.string().min(1).max(1024),
  parameters,
  risk: z.enum(['read', 'act', 'dangerous']),
  timeoutMs: z.number().min(100).max(3_600_000).optional(),
  run: code,
});

export const descriptionSchema = z
  .strictObject(
    {
      tools: z
        .array(tool)
        .max(50)
        .refine((tools) => new Set(tools.map(({ id }) => id)).size === tools.length, 'must differ in their ids')
        .default([]),
      adapters: z
        .array(z.object({ name, fits: code, set: code, readBack: code }))
        .max(20)
        .default([]),
      providers: z
        .array(z.object({ name, provide: code }))
        .max(20)
        .default([]),
    },
    { error: ({ code }) => (code === 'invalid_type' ? 'must export a plugin as its default' : undefined) },
  )
  .refine((mounts) => Object.values(mounts).flat().length > 0, 'mounts no tool, adapter or provider');

export type PluginDescription = z.infer<typeof descriptionSchema>;

/** Like our own tools, the result refuses unknown keys, unless the schema allows them. */
export function compileParameters(schema: object): z.ZodType {
  return z.fromJSONSchema({ additionalProperties: false, ...schema });
}

/** A program that loads an entry and prints what it mounts. It runs the plugin's code, so it belongs in a sandbox. */
export function describingArgv(entry: string): [string, ...string[]] {
  return [process.execPath, THREAD_SCRIPT, entry];
}

/** Parses the output of `describingArgv`. Only its last line counts, since the plugin may print too. */
export function checkDescription(output: string): Validated<PluginDescription> {
  return checkJson(descriptionSchema, output.trimEnd().split('\n').at(-1) ?? '');
}
