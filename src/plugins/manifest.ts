// plugin.json.
import { z } from 'zod';
import { messageOf } from '../contracts/errors.ts';
import { complaintAbout } from '../tools/parameters.ts';

export const MANIFEST = 'plugin.json';

/** A validation error, with the keys that lead to the wrong value. */
export interface Flaw {
  at: (string | number)[];
  message: string;
}

export type Validated<T> = { value: T; flaws?: undefined } | { value?: undefined; flaws: Flaw[] };

const name = z
  .string()
  .max(100)
  .regex(
    /^(@[a-z\d][a-z\d._-]*\/)?[a-z\d][a-z\d._-]*$/,
    'must be a package name, such as seo-plugin or @acme/seo-plugin',
  );

export const manifestSchema = z.object({
  /** The version of this manifest's format, and of api.ts. */
  format: z.literal(1, 'must be 1; a later format needs a later Surefoot'),
  name,
  version: z.string().regex(/^\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/, 'must be a literal version, such as 1.0.0'),
  description: z.string().min(1).max(1024),
  dependsOn: z.array(name).max(50).default([]),
  entry: z
    .string()
    .max(500)
    .regex(
      /^(\.\/)?([\w@][\w@.-]*\/)*[\w@][\w@.-]*\.m?js$/,
      'must be a built .js or .mjs file inside the plugin, such as dist/index.js',
    ),
});

export type Manifest = z.infer<typeof manifestSchema>;

export const checkManifest = (json: string) => checkJson(manifestSchema, json);

export function checkJson<T>(schema: z.ZodType<T>, json: string): Validated<T> {
  let given: unknown;
  try {
    given = JSON.parse(json);
  } catch (error) {
    return { flaws: [{ at: [], message: `it is not JSON: ${messageOf(error).replace(/, .*valid JSON$/s, '')}` }] };
  }
  const { data, error } = schema.safeParse(given, { error: complaintAbout });
  if (!error) return { value: data };
  return {
    flaws: error.issues.map(({ path, message }) => ({
      at: path as Flaw['at'],
      message: `${z.core.toDotPath(path) || 'it'} ${message}`,
    })),
  };
}
