// An export's file. All of it is checked before any of it is stored.
import { z } from 'zod';
import { type Cause, messageOf, SurefootError } from '../../../contracts/errors.ts';
import { decodeText } from '../../../text/encoding.ts';
import { explain } from '../../../tools/parameters.ts';

/** Its text must fit into one string. */
const MAX_MB = 500;
const VERSION = 1;

const labelSchema = z.looseObject({ format: z.literal('surefoot-export'), version: z.int().min(1) });
const rowsSchema = z.array(z.object({ key: z.union([z.string(), z.number()]), value: z.unknown() }));
const exportSchema = z.object({
  storage: z.record(z.string(), z.looseObject({ version: z.int().default(VERSION) })),
  databases: z.record(z.string(), z.object({ version: z.int(), stores: z.record(z.string(), rowsSchema) })),
});

export type Export = z.infer<typeof exportSchema>;

const refusal = (cause: Cause, message: string) => new SurefootError('usage', message, { cause });

export const damaged = (why: string): SurefootError => refusal('export-damaged', `the export is damaged: ${why}`);
export const tooNew = (what: string): SurefootError => refusal('export-too-new', `${what} is of a later format`);

export async function readExport(file: File): Promise<Export> {
  if (file.size > MAX_MB * 1e6) {
    throw new SurefootError('usage', `the file is larger than ${MAX_MB} MB`, {
      cause: 'export-too-large',
      about: { megabytes: MAX_MB },
    });
  }
  const label = labelSchema.safeParse(jsonOf(new Uint8Array(await file.arrayBuffer())));
  if (!label.success) throw refusal('not-an-export', 'the file does not say that it is an export');
  if (label.data.version > VERSION) throw tooNew('the export');
  const found = checked(exportSchema, label.data, 'the file');
  const parts = [...Object.entries(found.storage), ...Object.entries(found.databases)];
  for (const [name, { version }] of parts) if (version > VERSION) throw tooNew(name);
  return found;
}

function jsonOf(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch (error) {
    throw refusal('not-an-export', `the file is not JSON: ${messageOf(error)}`);
  }
}

function checked<T>(schema: z.ZodType<T>, value: unknown, name: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw damaged(explain(parsed.error, name));
}

/** The rows of one object store. An export has no database that was never opened. */
export function rowsOf<T>({ databases }: Export, database: string, store: string, schema: z.ZodType<T>) {
  const rows = database in databases ? databases[database]?.stores[store] : [];
  if (!rows) throw damaged(`${database} has no ${store}`);
  return rows.map(({ key, value }) => ({ key: String(key), value: checked(schema, value, `${store} ${key}`) }));
}
