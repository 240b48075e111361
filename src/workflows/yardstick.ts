// How the sample's write went. A row's write that goes otherwise is not verified, whatever the page says.
import { z } from 'zod';
import type { WriteTrace } from '../driver/proof/trace.ts';
import type { Demands } from '../driver/proof/write-case.ts';
import { originOf, showUrl } from '../values/urls.ts';
import type { Reason } from './reason.ts';
import { fitsRoute } from './routes.ts';
import { fillIn, piecesOf, type Values } from './template.ts';

export const yardstickSchema = z.strictObject({
  method: z.string(),
  /** Routes, as routes.ts writes them. */
  to: z.string(),
  status: z.int().optional(),
  ledTo: z.string(),
  proof: z.enum(['stored', 'accepted', 'none']),
  /** It changed a record that was there. */
  edits: z.boolean().optional(),
  /** The steps before it only lead to the record's form and fill that in. */
  inForm: z.boolean().optional(),
  /** Templates: the page that showed the record, and the texts of its row there. */
  seenAt: z.string().optional(),
  listed: z.array(z.string()).optional(),
  /** How that page showed it, for an exported test: by these texts in a row or elsewhere, or in the form's fields. */
  seenAs: z.strictObject({ in: z.enum(['row', 'text', 'fields']), texts: z.array(z.string()).optional() }).optional(),
});
export type Yardstick = z.infer<typeof yardstickSchema>;

/** Why a row whose steps went through is in doubt all the same. */
export interface Doubt {
  evidence: string[];
  reason?: Reason;
  /** Finding its record would settle it. */
  lost?: boolean;
}

/**
 * The page that should show this row's record. There is none if its address needs a value that the row leaves empty.
 */
export function seenAtFor({ seenAt }: Yardstick, values: Values, opened: string): string | undefined {
  if (seenAt === undefined || piecesOf(seenAt).some((name, at) => at % 2 === 1 && !values[name])) return undefined;
  return URL.canParse(fillIn(seenAt, values), opened) ? new URL(fillIn(seenAt, values), opened).href : undefined;
}

export function demandsOf(sample: Yardstick, values: Values, opened: string): Demands {
  return { thorough: sample.proof === 'stored', likelyAt: seenAtFor(sample, values, opened) };
}

const FAR_DOWN = 'if it is far down a long list, give the step a "lookAt" that searches for it';

const pathOf = (url: string) => showUrl(url.replace(/\?[^#]*/g, ''), `${originOf(url)}/`);

export function deviationFrom(sample: Yardstick, write: WriteTrace | undefined, values: Values): Doubt | undefined {
  const sent = `${sample.method} ${sample.to}`;
  const unlike = (row: string, its: string): Doubt => ({
    evidence: [`unlike the sample: ${row}, and the sample's ${its}`],
    reason: { kind: 'unlike-sample' },
  });
  if (!write) return unlike('it sent no write', `was ${sent}`);
  if (write.method !== sample.method || !fitsRoute(sample.to, write.url, values))
    return unlike(`its write was ${write.method} ${pathOf(write.url)}`, `was ${sent}`);
  // A write with no proper answer leads nowhere, and only a second look can have verified it.
  if (write.wasInDoubt) return undefined;
  if (write.status !== sample.status)
    return unlike(`its write was answered ${write.status}`, `was answered ${sample.status}`);
  if (!fitsRoute(sample.ledTo, write.ledTo, values))
    return unlike(`it led to ${pathOf(write.ledTo)}`, `led to ${sample.ledTo}`);
  if (sample.proof === 'stored' && write.proof !== 'stored' && !write.changesNothing)
    return {
      evidence: [...unlike('its record was not seen stored', 'was').evidence, FAR_DOWN],
      reason: { kind: 'not-seen-stored' },
      lost: true,
    };
  return undefined;
}
