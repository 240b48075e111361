import { z } from 'zod';
import type { AuditEntry } from '../../../contracts/ports.ts';
import { type Export, rowsOf } from './file.ts';

const text = z.string().optional();
const step = z.looseObject({ action: z.string(), origin: z.string(), element: text, risk: text, approval: text });
const entrySchema = z.looseObject({
  version: z.literal(1),
  time: z.iso.datetime(),
  tool: z.string(),
  exit: z.number(),
  ms: z.number(),
  steps: z.array(step),
});

export const auditIn = (found: Export): AuditEntry[] =>
  rowsOf(found, 'audit', 'entries', entrySchema).map(({ value }) => value);
